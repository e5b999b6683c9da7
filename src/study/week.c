#include "config.h"

#include "study/week.h"

enum { DAYS_IN_WEEK = 7 };

struct week week_of(const struct scenario *scenario)
{
    const struct period *period = &scenario->period;
    struct week week = {.run_up = period->lead};

    for (size_t i = period->first; i < period->end; i++) {
        const double time = period->demand->trips[i].time;

        if (!trip_counts(period, i))
            continue;
        week.days |= 1U << weekday_at(period, time);
        week.has_requests[hour_of_day(time)] = true;
    }
    if (period->demand->clock != CALENDAR_TIME ||
        count_groups(&scenario->grouping, BY_DAY) < DAYS_IN_WEEK)
        week.days = period->weekdays;
    /* The end of a day that --days leaves out is replayed as a warm-up. */
    if (period->weekdays != EVERY_WEEKDAY)
        week.run_up = larger(week.run_up, smaller(period->warmup, HOUR));
    return week;
}

static bool has_requests_between(const struct week *week, double from,
                                 double to)
{
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++) {
        const double start = (double)hour * HOUR;

        if (week->has_requests[hour] && start + HOUR > from && start < to)
            return true;
    }
    return false;
}

unsigned weekdays_of_shift(const struct week *week, const struct shift *shift)
{
    const unsigned eves =
        (week->days >> 1 | week->days << (DAYS_IN_WEEK - 1)) & EVERY_WEEKDAY;

    if (!has_requests_between(week, 0, shift->end + week->run_up - DAY))
        return week->days;
    return has_requests_between(week, shift->start, DAY) ? week->days | eves
                                                         : eves;
}
