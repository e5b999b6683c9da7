#include "config.h"

#include "output/setup.h"

#include "base/memory.h"
#include "fleet/recorded.h"
#include "output/assumptions.h"
#include "output/cautions.h"
#include "output/energy.h"
#include "output/fleet_files.h"
#include "output/reading.h"

#include <inttypes.h>
#include <stdlib.h>

/* The median error; on real cities it is from a fifth to a quarter. */
#define POOR_FIT 0.4

static void note_period(struct setup *setup, const struct period *period,
                        const struct provenance *provenance)
{
    const char *days = provenance->days;
    const struct demand *demand = period->demand;
    const double first = demand->trips[period->first].time;
    const double last = demand->trips[period->end - 1].time;
    const double outside = (double)(demand->count - period->count);

    record_clause(&setup->notes, "Period", "%s to %s%s%s",
                  say_moment(demand, first).text,
                  midnight_before(last) == midnight_before(first)
                      ? say_clock(last).text
                      : say_moment(demand, last).text,
                  days ? ", " : "", days ? days : "");
    if (provenance->is_bound && period->first > 0)
        record_clause(&setup->notes, "Period",
                      "rides under way as it starts are left out");
    else if (!provenance->is_bound && period->warmup > 0)
        record_clause(&setup->notes, "Period", "after a warm-up of %s",
                      say_duration(period->warmup).text);
    if (outside > 0)
        record_clause(&setup->notes, "Period", "%s outside it",
                      say_many(outside, "trip").text);
    if (demand->tick > 0)
        record_clause(
            &setup->notes, "Period", "times are rounded to %s%s, and %s",
            demand->tick_is_centred ? "the nearest " : "",
            say_duration(demand->tick).text,
            period->spread > 0 ? "were spread over it (--no-spread keeps them)"
                               : "were left so");
    record_number(&setup->facts, "rows_outside_period", outside);
    record_number(&setup->facts, "warmup_s", period->warmup);
    record_number(&setup->facts, "spread_s", period->spread);
}

static void note_recorded_waits(struct setup *setup,
                                const struct period *period)
{
    const struct recorded_waits waits = recorded_waits_in(period);

    if (isnan(waits.mean))
        return;
    setup->recorded_waits = format_text(
        "mean %s, median %s, 90%% within %s", say_duration(waits.mean).text,
        say_duration(waits.median).text, say_duration(waits.p90).text);
    record_quantity(&setup->facts, "recorded_wait_mean_s", DURATION,
                    waits.mean);
    record_quantity(&setup->facts, "recorded_wait_p50_s", DURATION,
                    waits.median);
    record_quantity(&setup->facts, "recorded_wait_p90_s", DURATION, waits.p90);
}

static void note_travel(struct setup *setup, const struct scenario *scenario,
                        const struct grid *grid)
{
    const struct travel *travel = scenario->travel;
    const struct setting_list *speeds = &grid->lists[SETTING_SPEED];
    const struct words given =
        speeds->count > 1 ? say("each speed") : say_speed(speeds->values[0]);
    char *description = travel->model->describe(
        travel, isnan(speeds->values[0]) ? NULL : given.text);
    size_t unrecorded = 0;

    record_text(&setup->notes, "Travel", description);
    free(description);
    if (travel->demand->zones.are_points)
        record_clause(&setup->notes, "Travel",
                      "riders board at the stops themselves");
    if (travel->fit.rides > 0)
        record_clause(
            &setup->notes, "Travel", "median error %.0f%% on %s",
            100 * travel->fit.error,
            say_many((double)travel->fit.rides, "held-out ride").text);
    if (!isnan(travel->unused_roads_error))
        record_clause(&setup->facts, "warning",
                      "--roads is not used, since straight lines predict the "
                      "rides better (median error %.1f%%, not %.1f%%)",
                      100 * travel->fit.error,
                      100 * travel->unused_roads_error);
    if (travel->fit.error > POOR_FIT)
        record_clause(&setup->facts, "warning",
                      "the travel model predicts rides badly (median error "
                      "%.0f%%), so this is only a rough guide",
                      100 * travel->fit.error);
    for (size_t i = scenario->period.first; i < scenario->period.end; i++)
        unrecorded += isnan(travel->demand->trips[i].ride) ? 1 : 0;
    if (unrecorded > 0)
        record_clause(&setup->notes, "Travel",
                      "this also times %s with no duration",
                      say_many((double)unrecorded, "ride").text);

    record_text(&setup->facts, "travel_model", travel->model->name);
    record_setting(&setup->facts, SETTING_SPEED,
                   travel->model->in_metres ? travel->usual_speed : NAN);
    record_number(&setup->facts, "fit_median_error", travel->fit.error);
    record_number(&setup->facts, "fit_median_ratio", travel->fit.ratio);
    record_number(&setup->facts, "off_road_share", travel->off_road_share);
}

static void note_fleet(struct setup *setup, const struct setting_list *taxis,
                       const struct provenance *provenance)
{
    const struct words fleet = say_many(taxis->values[0], "taxi");

    if (provenance->fleet_is_derived)
        record_clause(
            &setup->notes, "Assumed",
            "%s, 1.5 times the peak of simultaneous rides (set it with -t)",
            fleet.text);
    else if (taxis->count == 1 && !isnan(taxis->values[0]))
        record_clause(&setup->notes, "Assumed", "%s", fleet.text);
}

static void note_sureness(struct setup *setup, const struct scenario *scenario,
                          const struct grid *grid, bool may_replicate_less)
{
    bool resampled = false;

    for (size_t i = 0; i < grid->lists[SETTING_SCALE].count; i++)
        resampled |= grid->lists[SETTING_SCALE].values[i] != 1;
    if (grid->replications > 1)
        record_clause(&setup->notes, "Intervals",
                      "95%%, from %s%zu replications. They cover what the seed "
                      "draws%s%s, not other days or the model's error",
                      may_replicate_less ? "up to " : "", grid->replications,
                      scenario->roster_count ? "" : ", such as starting places",
                      resampled ? " and the trips that --scale picks" : "");
}

void setup_write(struct setup *setup, const struct scenario *scenario,
                 const struct grid *grid, const struct provenance *provenance)
{
    struct record *facts = &setup->facts;

    *setup = (struct setup){.has_trip_file = provenance->source != NULL};
    note_input(&setup->notes, facts, scenario->demand, provenance->source);
    note_period(setup, &scenario->period, provenance);
    note_recorded_waits(setup, &scenario->period);
    note_travel(setup, scenario, grid);
    note_fleet_files(&setup->notes, scenario, grid);
    warn_of_absent_fleets(setup, scenario, grid);
    note_fleet(setup, &grid->lists[SETTING_TAXIS], provenance);
    note_assumptions(setup, scenario, grid, provenance->is_bound);
    note_plugs(&setup->notes, scenario, grid, provenance->has_daily_shifts);
    note_rules(setup, grid);
    if (scenario->program.path)
        record_text(&setup->notes, "Program",
                    without_folders(scenario->program.path));
    note_sureness(setup, scenario, grid, provenance->may_replicate_less);
    if (!isnan(grid->lists[SETTING_COST_PER_HOUR].values[0]))
        note_closed_hours(setup, scenario);
    record_text(facts, "from", provenance->from);
    record_text(facts, "to", provenance->to);
    record_text(facts, "days", provenance->days);
    record_number(facts, "max_ride_s", provenance->longest_ride);
    record_add(facts, "seed", say("%" PRIu64, provenance->seed).text, false);
    record_number(facts, "replications", (double)grid->replications);
}

double fact_in(const struct setup *setup, const char *key)
{
    const char *text = record_find(&setup->facts, key);

    return text ? strtod(text, NULL) : NAN;
}

void setup_free(struct setup *setup)
{
    free(setup->assumptions);
    free(setup->recorded_waits);
    record_clear(&setup->notes);
    record_clear(&setup->facts);
}
