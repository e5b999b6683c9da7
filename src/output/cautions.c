#include "config.h"

#include "output/cautions.h"

#include "base/memory.h"
#include "fleet/duty.h"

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

    if (!sizing->reached || lacks_places ||
        taxis < MANY_TIMES_THE_PEAK * larger(sizing->peak, 1))
        return NULL;
    return format_text("the peak is only %s at once, so it is covering the "
                       "area within the wait, not the demand, that sets the "
                       "fleet: try a longer --within, or bookings",
                       say_many(sizing->peak, "ride").text);
}
