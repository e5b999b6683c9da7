#include "config.h"

#include "output/cautions.h"

#include "base/memory.h"
#include "fleet/duty.h"
#include "policy/rules.h"

/* With no request for this long, a driver could have gone home. */
#define CLOSED_GAP (3.0 * HOUR)
#define MUCH_CLOSED 0.1 /* of the period */
#define MANY_TIMES_THE_PEAK 4

static double closed_share(const struct period *period)
{
    const struct trip *trips = period->demand->trips;
    const double first = trips[period->first].time;
    double closed = 0;

    for (size_t i = period->first + 1; i < period->end; i++)
        if (trips[i].time - trips[i - 1].time >= CLOSED_GAP)
            closed +=
                seconds_on_weekdays(period, trips[i - 1].time, trips[i].time);
    return closed > 0 ? closed / seconds_on_weekdays(
                                     period, first, trips[period->end - 1].time)
                      : 0;
}

void note_closed_hours(struct setup *setup, const struct scenario *scenario)
{
    bool lacks_shifts = scenario->roster_count == 0;

    for (size_t i = 0; i < scenario->roster_count; i++)
        lacks_shifts |= !has_shifts_that_end(&scenario->rosters[i]);
    if (lacks_shifts)
        record_number(&setup->facts, "closed_share",
                      closed_share(&scenario->period));
}

static bool works_in(const struct roster *roster, const struct period *period)
{
    const double last = period_closes(period);

    for (size_t i = 0; i < roster->count; i++)
        if (duty_after(&roster->shifts[i], period, period_opens(period))
                .start <= last)
            return true;
    return false;
}

void warn_of_absent_fleets(struct setup *setup, const struct scenario *scenario,
                           const struct grid *grid)
{
    for (size_t i = 0; i < grid->fleet_count; i++)
        if (!works_in(&scenario->rosters[i], &scenario->period))
            record_clause(&setup->facts, "warning",
                          "by its dates and shifts, no taxi of %s is on duty "
                          "while the requests come",
                          grid->fleets[i].name);
}

char *caution_on_cost(const struct findings *findings)
{
    const double closed = fact_in(findings->setup, "closed_share");

    if (findings->plan || !(closed >= MUCH_CLOSED))
        return NULL;
    return format_text(
        "taxis with no shifts are paid round the clock, though "
        "%.0f%% of the period is long gaps with no request; the "
        "command shifts, or a fleet file with shifts, prices only "
        "working hours",
        floor(100 * closed));
}

static bool is_mostly_booked(const struct sizing *sizing)
{
    const struct result *results = sizing->detail.results;
    const size_t count = sizing->final.replications;

    return metric_mean(results, count, METRIC_BOOKINGS) >
           metric_mean(results, count, METRIC_REQUESTS) / 2;
}

const char *caution_on_sharing(const struct sizing *sizing)
{
    const struct settings *variant = &sizing->detail.variant;

    if (!chosen_rule(variant, SETTING_DISPATCH)->shares_rides ||
        patience_of(variant) <= variant->values[SETTING_WITHIN] ||
        !is_mostly_booked(sizing))
        return NULL;
    return "to share a ride, a booking may be kept waiting for all of "
           "--patience; set that to --within";
}

char *caution_on_size(const struct sizing *sizing)
{
    const struct detail *detail = &sizing->detail;
    const size_t count = sizing->final.replications;
    /* Charging and scarce wheelchair places swell a fleet too. */
    const double taxis = fmin(sizing->final.taxis, sizing->on_petrol);
    const bool lacks_places =
        detail->variant.values[SETTING_ACCESSIBLE] < 1 &&
        metric_mean(detail->results, count, METRIC_WHEELCHAIR_REQUESTS) >
            metric_mean(detail->results, count, METRIC_REQUESTS) *
                (1 - detail->variant.values[SETTING_SHARE]);

    if (sizing->reached && taxis > sizing->peak && caution_on_sharing(sizing))
        return format_text("%s", caution_on_sharing(sizing));
    if (!sizing->reached || lacks_places ||
        taxis < MANY_TIMES_THE_PEAK * larger(sizing->peak, 1))
        return NULL;
    return format_text("the peak is only %s at once, so it is covering the "
                       "area within the wait, not the demand, that sets the "
                       "fleet: try a longer --within%s",
                       say_many(sizing->peak, "ride").text,
                       is_mostly_booked(sizing) ? "" : ", or bookings");
}
