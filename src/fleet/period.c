#include "config.h"

#include "fleet/period.h"

#include "base/order.h"

#define LONGEST_APPROACH (2.0 * HOUR)

static void keep_weekdays(struct period *period)
{
    const struct trip *trips = period->demand->trips;

    while (period->first < period->end &&
           !weekday_counts(period, trips[period->first].time))
        period->first++;
    while (period->first < period->end &&
           !weekday_counts(period, trips[period->end - 1].time))
        period->end--;
    for (size_t i = period->first; i < period->end; i++)
        period->count += weekday_counts(period, trips[i].time);
    period->first_replayed = period->copied_end = period->first;
}

/* The hour before is the file's own as far as that goes back, then a copy. */
static void put_hour_before(struct period *period)
{
    const struct demand *demand = period->demand;
    const size_t copied_end =
        demand_find(demand, demand->trips[0].time + AUTOMATIC_WARMUP);

    period->warmup = AUTOMATIC_WARMUP;
    period->start -= AUTOMATIC_WARMUP;
    period->first_replayed = demand_find(
        demand, demand->trips[period->first].time - AUTOMATIC_WARMUP);
    if (copied_end > period->first)
        period->copied_end = copied_end;
}

static void take_warmup_out(struct period *period, double warmup)
{
    const size_t first_replayed = period->first;
    const double boundary = period->demand->trips[period->first].time + warmup;

    period->warmup = warmup;
    period->counted_from = boundary - period->lead;
    period->first = demand_find(period->demand, boundary);
    period->count = 0;
    keep_weekdays(period);
    period->first_replayed = first_replayed;
}

struct period period_of(const struct demand *demand,
                        struct period_choice choice)
{
    const double spread = choice.spreads ? demand->tick : 0;
    struct period period = {
        .demand = demand,
        .first = demand_find(demand, choice.from),
        .end = demand_find(demand, choice.to),
        .counted_from = INFINITY,
        .spread = spread,
        .lead = demand->tick_is_centred ? spread / 2 : 0,
        .weekdays = choice.weekdays,
        .first_weekday = seconds_to_date(demand->epoch).weekday,
    };

    keep_weekdays(&period);
    if (period.count == 0)
        return period;
    period.start = period_opens(&period);
    if (choice.warmup > 0)
        take_warmup_out(&period, choice.warmup);
    else if (isnan(choice.warmup) &&
             period_closes(&period) - period.start >= AUTOMATIC_WARMUP)
        put_hour_before(&period);
    /* Taxis must be able to set off for the first bookings. */
    period.start -= smaller(demand->longest_notice, LONGEST_APPROACH);
    return period;
}

double seconds_on_weekdays(const struct period *period, double from, double to)
{
    double seconds = 0;

    while (from < to) {
        const double until = smaller(midnight_before(from) + DAY, to);

        if (weekday_counts(period, from))
            seconds += until - from;
        from = until;
    }
    return seconds;
}

double last_night(const struct period *period)
{
    const struct trip *trips = period->demand->trips;
    const double first = trips[period->first].time;
    const double last = trips[period->end - 1].time;
    bool is_open[HOURS_A_DAY] = {false};
    double night = HOURS_A_DAY;
    double hours[2] = {0}; /* in the period: closed, and open */

    for (size_t i = period->first; i < period->end; i++) {
        night -= !is_open[hour_of_day(trips[i].time)];
        is_open[hour_of_day(trips[i].time)] = true;
    }
    if (last - first < DAY || night < SHORTEST_NIGHT)
        return 0;
    for (uint64_t hour = (uint64_t)(first / HOUR);
         hour <= (uint64_t)(last / HOUR); hour++)
        hours[is_open[hour % HOURS_A_DAY]]++;
    return HOUR * floor(clamp(hours[true] * night / (HOURS_A_DAY - night) -
                                  hours[false],
                              0, night));
}
