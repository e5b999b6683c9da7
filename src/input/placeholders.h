/* Times that a database writes where it has none. */
#ifndef INPUT_PLACEHOLDERS_H
#define INPUT_PLACEHOLDERS_H

#include "base/calendar.h"
#include "input/table.h"

#define YEAR_2000 946684800.0
#define YEAR_9999 253370764800.0

/* Up to 1970's start in any zone, 2000's, or 9999. 1900's is read as 00:00. */
static inline bool is_null_date(const struct moment *time)
{
    if (time->kind != CALENDAR_TIME)
        return time->seconds == 0 && time->layout & YEAR_FIRST;
    return time->seconds < DAY || time->seconds == YEAR_2000 ||
           time->seconds >= YEAR_9999;
}

/* A made-up day may have such a date, but then so have the row's others. */
static inline bool is_null_beside(const struct moment *time,
                                  const struct moment *other)
{
    return is_null_date(time) && other->kind == CALENDAR_TIME &&
           fabs(time->seconds - other->seconds) > 366.0 * DAY;
}

/* Whether the row's ride belies a null date, or a booking for 00:00. */
bool is_placeholder(struct table *table, int role, const struct moment *time);

#endif
