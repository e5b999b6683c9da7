/* Wall-clock arithmetic on seconds since 1970. No time zone is consulted. */
#ifndef BASE_CALENDAR_H
#define BASE_CALENDAR_H

#include <math.h>
#include <stdint.h>

enum { MINUTE = 60, HOUR = 3600, DAY = 86400, HOURS_A_DAY = 24 };

/* NaN if there is no such date. */
double date_to_seconds(int year, int month, int day);

struct date {
    int year, month, day;
    int weekday; /* from Sunday */
};

struct date seconds_to_date(double seconds);

static inline double midnight_before(double time)
{
    return floor(time / DAY) * DAY;
}

/* For times from 0 on. */
static inline unsigned hour_of_day(double time)
{
    return (unsigned)((uint64_t)(int64_t)time / HOUR % HOURS_A_DAY);
}

#endif
