#include "config.h"

#include "fleet/period.h"

#include "base/order.h"

#define LONGEST_APPROACH (2.0 * HOUR)
#define USUAL_PAUSE (10.0 * MINUTE) /* at either end of a file */
#define STRAY_CALLS 0.05            /* of the busiest hour's */
enum { BUSY_HOUR = 30 };            /* requests */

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

/*
 * "08:00 to 09:00" is an hour, though its requests span a little less: from
 * and to where the file is cut, or else in whole minutes of a calendar.
 */
static bool lasts_an_hour(const struct period *period,
                          struct period_choice choice)
{
    const struct demand *demand = period->demand;
    double first = period_opens(period);
    double last = period_closes(period);

    if (demand->clock == CALENDAR_TIME) {
        first = floor(first / MINUTE) * MINUTE;
        last = ceil(last / MINUTE) * MINUTE;
    }
    if (choice.from > demand->trips[0].time - USUAL_PAUSE)
        first = smaller(choice.from, first);
    if (choice.to < demand->trips[demand->count - 1].time + USUAL_PAUSE)
        last = larger(choice.to, last);
    return last - first >= AUTOMATIC_WARMUP;
}

/* Starting idle in the thick of it would flatter a window of any length. */
static bool follows_busy_hour(const struct period *period)
{
    const struct demand *demand = period->demand;
    const double opens = demand->trips[period->first].time;

    return period->first - demand_find(demand, opens - AUTOMATIC_WARMUP) >=
           BUSY_HOUR;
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
             (lasts_an_hour(&period, choice) || follows_busy_hour(&period)))
        put_hour_before(&period);
    /* Taxis must be able to set off for the first bookings. */
    period.start -= smaller(demand->longest_notice, LONGEST_APPROACH);
    return period;
}

static double next_midnight(double time)
{
    return midnight_before(time) + DAY;
}

double seconds_on_weekdays(const struct period *period, double from, double to)
{
    double seconds = 0;

    while (from < to) {
        const double until = smaller(next_midnight(from), to);

        if (weekday_counts(period, from))
            seconds += until - from;
        from = until;
    }
    return seconds;
}

/* From `time` on. Some days must count, and some not. */
static double first_time_that(const struct period *period, bool counts,
                              double time)
{
    while (weekday_counts(period, time) != counts)
        time = next_midnight(time);
    return time;
}

struct gap gap_after(const struct period *period, double time)
{
    const struct gap none = {INFINITY, INFINITY};
    const double warmup = warmup_of_each_day(period);

    if (period->weekdays == EVERY_WEEKDAY)
        return none;
    if (weekday_counts(period, time + warmup))
        time += warmup;

    const double start = first_time_that(period, false, time);
    if (start > period_closes(period))
        return none;
    return (struct gap){start, first_time_that(period, true, start) - warmup};
}

/* Gives how many there are. A few calls at night do not open an hour. */
static double find_open_hours(const struct demand *demand,
                              bool is_open[HOURS_A_DAY])
{
    double requests[HOURS_A_DAY] = {0};
    double busiest = 0;
    double count = 0;

    for (size_t i = 0; i < demand->count; i++)
        requests[hour_of_day(demand->trips[i].time)]++;
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        busiest = larger(busiest, requests[hour]);
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++) {
        is_open[hour] = requests[hour] > STRAY_CALLS * busiest;
        count += is_open[hour];
    }
    return count;
}

double last_night(const struct period *period)
{
    const struct demand *demand = period->demand;
    const struct trip *trips = demand->trips;
    bool is_open[HOURS_A_DAY];
    const double day = find_open_hours(demand, is_open);
    double open = 0;
    double closed = 0;

    for (uint64_t hour = (uint64_t)(trips[period->first].time / HOUR);
         hour <= (uint64_t)(trips[period->end - 1].time / HOUR); hour++) {
        open += is_open[hour % HOURS_A_DAY];
        closed += !is_open[hour % HOURS_A_DAY];
    }

    const double night = HOURS_A_DAY - day;
    if (trips[demand->count - 1].time - trips[0].time < DAY ||
        night < SHORTEST_NIGHT || open < day - 1)
        return 0;
    return HOUR * floor(clamp(open * night / day - closed, 0, night));
}
