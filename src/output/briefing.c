#include "config.h"

#include "output/briefing.h"

#include "base/order.h"
#include "output/reading.h"

#include <inttypes.h>

static void note_period(struct briefing *briefing,
                        const struct scenario *scenario)
{
    const struct demand *demand = scenario->demand;
    const double first = demand->trips[scenario->first].time;
    const double last = demand->trips[scenario->end - 1].time;
    const double outside =
        (double)(demand->count - (scenario->end - scenario->first));

    record_clause(&briefing->notes, "Period", "%s to %s",
                  say_moment(demand, first).text,
                  midnight_before(last) == midnight_before(first)
                      ? say_clock(last).text
                      : say_moment(demand, last).text);
    if (outside > 0)
        record_clause(&briefing->notes, "Period", "%s outside it",
                      say_many(outside, "trip").text);
    if (scenario->warmup > 0)
        record_clause(&briefing->notes, "Period", "the first %s is a warm-up",
                      say_duration(scenario->warmup).text);
    if (demand->tick > 0)
        record_clause(&briefing->notes, "Period",
                      "times are rounded to %s, and %s",
                      say_duration(demand->tick).text,
                      scenario->spread > 0
                          ? "were spread over it (--no-spread keeps them)"
                          : "were left so");
    record_number(&briefing->facts, "rows_outside_period", outside);
    record_number(&briefing->facts, "warmup_s", scenario->warmup);
    record_number(&briefing->facts, "spread_s", scenario->spread);
}

static void note_speed(struct briefing *briefing, const struct space *space,
                       const struct grid *grid)
{
    double slowest = INFINITY;
    double fastest = 0;

    for (size_t hour = 0; hour < HOURS_A_DAY; hour++) {
        slowest = smaller(slowest, space->speeds[hour]);
        fastest = larger(fastest, space->speeds[hour]);
    }
    if (grid->lists[SETTING_SPEED].values[0] > 0)
        record_clause(
            &briefing->notes, "Travel", "%s in a straight line, as given",
            grid->lists[SETTING_SPEED].count > 1
                ? "each speed"
                : say_speed(grid->lists[SETTING_SPEED].values[0]).text);
    else if (!space->speed_is_fitted)
        record_clause(&briefing->notes, "Travel",
                      "%s in a straight line is assumed, as no ride shows a "
                      "speed; set it with --speed",
                      say_speed(space->usual_speed).text);
    else
        record_clause(&briefing->notes, "Travel",
                      "%s in a straight line%s, fitted to the rides",
                      say_speed(space->usual_speed).text,
                      slowest < fastest ? say(" (%.3g to %.3g by hour)",
                                              slowest * 3.6, fastest * 3.6)
                                              .text
                                        : "");
}

static void note_travel(struct briefing *briefing,
                        const struct scenario *scenario,
                        const struct grid *grid)
{
    static const char *const models[] = {"coordinates", "learned zones",
                                         "zone centres", "travel times"};
    const struct space *space = scenario->space;
    const struct words places =
        say_many(space->demand->zones.count,
                 space->kind == SPACE_NETWORK ? "place" : "zone");
    const bool in_metres =
        space->kind == SPACE_COORDINATES || space->kind == SPACE_DRAWN_ZONES;
    size_t unrecorded = 0;

    if (in_metres)
        note_speed(briefing, space, grid);
    else if (space->kind == SPACE_LEARNED_ZONES)
        record_clause(&briefing->notes, "Travel",
                      "learned from the rides between %s", places.text);
    else
        record_clause(&briefing->notes, "Travel", "%s of %s",
                      space->network.is_matrix ? "a matrix"
                                               : "shortest paths on a graph",
                      places.text);
    if (space->network.unroutable > 0)
        record_clause(&briefing->notes, "Travel",
                      "no route for %s (each link is one-way)",
                      say_many((double)space->network.unroutable, "pair").text);
    if (space->fit.rides > 0)
        record_clause(
            &briefing->notes, "Travel", "median error %.0f%%%s",
            100 * space->fit.error,
            in_metres
                ? ""
                : say(" on %s",
                      say_many((double)space->fit.rides, "held-out ride").text)
                      .text);
    for (size_t i = scenario->first; i < scenario->end; i++)
        unrecorded += isnan(space->demand->trips[i].ride) ? 1 : 0;
    if (unrecorded > 0)
        record_clause(&briefing->notes, "Travel",
                      "this also times %s with no duration",
                      say_many((double)unrecorded, "ride").text);

    record_text(&briefing->facts, "travel_model", models[space->kind]);
    record_value(&briefing->facts, &setting_fields[SETTING_SPEED], "",
                 in_metres ? space->usual_speed : NAN);
    record_number(&briefing->facts, "fit_median_error", space->fit.error);
    record_number(&briefing->facts, "fit_median_ratio", space->fit.ratio);
}

/* Settings that vary are shown with the results instead. */
static void note_assumptions(struct briefing *briefing, const struct grid *grid,
                             const struct provenance *provenance)
{
    const struct variant first = grid_variant(grid, 0);
    const double *values = first.values;
    const struct setting_list *lists = grid->lists;
    const char *const label = "Assumed";

    if (provenance->fleet_is_derived)
        record_clause(
            &briefing->notes, label,
            "%s, 1.5 times the peak of simultaneous rides (set it with -t)",
            say_many(values[SETTING_TAXIS], "taxi").text);
    else if (lists[SETTING_TAXIS].count == 1 && values[SETTING_TAXIS] > 0)
        record_clause(&briefing->notes, label, "%s%s%s",
                      say_many(values[SETTING_TAXIS], "taxi").text,
                      provenance->fleet ? " from " : "",
                      provenance->fleet ? provenance->fleet : "");
    if (lists[SETTING_DISPATCH].count == 1)
        record_clause(&briefing->notes, label, "%s dispatch",
                      say_setting(&first, SETTING_DISPATCH).text);
    for (size_t i = 0; i < lists[SETTING_DISPATCH].count &&
                       lists[SETTING_BATCH_INTERVAL].count == 1;
         i++)
        if (strcmp(dispatch_names[(size_t)lists[SETTING_DISPATCH].values[i]],
                   "batch") == 0)
            record_clause(&briefing->notes, label, "a batch every %s",
                          say_setting(&first, SETTING_BATCH_INTERVAL).text);
    if (lists[SETTING_REPOSITION].count == 1)
        record_clause(&briefing->notes, label, "%s",
                      values[SETTING_REPOSITION] == 0
                          ? "repositioning toward demand"
                          : "no repositioning");
    if (lists[SETTING_PATIENCE].count == 1)
        record_clause(&briefing->notes, label, "%s patience",
                      say_setting(&first, SETTING_PATIENCE).text);
    if (lists[SETTING_BOARDING].count == 1 && values[SETTING_BOARDING] > 0)
        record_clause(&briefing->notes, label, "%s to board",
                      say_setting(&first, SETTING_BOARDING).text);
    if (lists[SETTING_SCALE].count == 1 && values[SETTING_SCALE] != 1)
        record_clause(&briefing->notes, label, "demand scaled by %g",
                      values[SETTING_SCALE]);
}

static void note_sureness(struct briefing *briefing,
                          const struct scenario *scenario,
                          const struct grid *grid)
{
    bool resampled = false;

    for (size_t i = 0; i < grid->lists[SETTING_SCALE].count; i++)
        resampled |= grid->lists[SETTING_SCALE].values[i] != 1;
    if (grid->replications > 1)
        record_clause(&briefing->notes, "Intervals",
                      "95%%, from %zu replications. They cover what the seed "
                      "draws%s%s, not other days or the model's error",
                      grid->replications,
                      scenario->roster ? "" : ", such as starting places",
                      resampled ? " and the trips that --scale picks" : "");
}

void briefing_write(struct briefing *briefing, const struct scenario *scenario,
                    const struct grid *grid,
                    const struct provenance *provenance)
{
    struct record *facts = &briefing->facts;

    *briefing = (struct briefing){0};
    note_input(&briefing->notes, facts, scenario->demand, provenance->source);
    note_period(briefing, scenario);
    note_travel(briefing, scenario, grid);
    note_assumptions(briefing, grid, provenance);
    note_sureness(briefing, scenario, grid);
    record_text(facts, "from", provenance->from);
    record_text(facts, "to", provenance->to);
    record_number(facts, "max_ride_s", provenance->longest_ride);
    record_add(facts, "seed", say("%" PRIu64, provenance->seed).text, false);
    record_number(facts, "replications", (double)grid->replications);
}

void briefing_free(struct briefing *briefing)
{
    record_clear(&briefing->notes);
    record_clear(&briefing->facts);
}
