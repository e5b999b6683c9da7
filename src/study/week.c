#include "config.h"

#include "study/week.h"

/* A week from Monday noon says nothing of Monday morning. */
static void fill_unseen_hours(struct week *week, const struct period *period)
{
    const double end = period_opens(period) + DAYS_A_WEEK * DAY;

    for (int hours = 1; period_closes(period) + hours * HOUR < end; hours++) {
        const double time = period_closes(period) + hours * HOUR;
        unsigned *days = &week->days_with_requests[hour_of_day(time)];

        if (*days)
            *days |= week->days & 1U << weekday_at(period, time);
    }
}

struct week week_of(const struct scenario *scenario)
{
    const struct period *period = &scenario->period;
    const bool shows_a_week =
        period->demand->clock == CALENDAR_TIME &&
        count_groups(&scenario->grouping, BY_DAY) >= DAYS_A_WEEK;
    struct week week = {.run_up = period->lead};

    for (size_t i = period->first; i < period->end; i++) {
        const double time = period->demand->trips[i].time;
        const unsigned days =
            shows_a_week ? 1U << weekday_at(period, time) : period->weekdays;

        if (!trip_counts(period, i))
            continue;
        week.days |= days;
        week.days_with_requests[hour_of_day(time)] |= days;
    }
    fill_unseen_hours(&week, period);
    /* The end of a day that --days leaves out is replayed as a warm-up. */
    if (period->weekdays != EVERY_WEEKDAY)
        week.run_up = larger(week.run_up, smaller(period->warmup, HOUR));
    return week;
}

static unsigned days_busy_between(const struct week *week, double from,
                                  double to)
{
    unsigned days = 0;

    for (size_t hour = 0; hour < HOURS_A_DAY; hour++) {
        const double start = (double)hour * HOUR;

        if (start + HOUR > from && start < to)
            days |= week->days_with_requests[hour];
    }
    return days;
}

static unsigned eves_of(unsigned days)
{
    return (days >> 1 | days << (DAYS_A_WEEK - 1)) & EVERY_WEEKDAY;
}

unsigned weekdays_of_shift(const struct week *week, const struct shift *shift)
{
    const double end = shift->end + week->run_up;
    const unsigned days = days_busy_between(week, shift->start, end) |
                          eves_of(days_busy_between(week, 0, end - DAY));

    return days ? days : week->days;
}
