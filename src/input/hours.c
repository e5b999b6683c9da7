#include "config.h"

#include "input/hours.h"

#include "base/calendar.h"
#include "input/cursor.h"

#include <math.h>

struct bare_hour {
    double seconds;
    bool is_packed; /* as 0700 is */
};

/* Gives how many there were, or one more than `most`. */
static int read_digits(struct cursor *cursor, int most, int *value)
{
    int count = 0;

    for (*value = 0; at_digit(cursor) && count <= most; count++)
        *value = 10 * *value + (*cursor->at++ - '0');
    return count;
}

/* 7.30 is half past, but 7.5, 7.50 and 7.25 may count parts of an hour. */
static bool is_minutes(int digits, int value)
{
    return value == 0 ||
           (digits == 2 && value % 5 == 0 && value != 25 && value != 50);
}

static struct bare_hour parse_hour(struct cell cell)
{
    struct cursor cursor = cursor_on(cell);
    int hour = 0;
    int minute = 0;
    const int digits = read_digits(&cursor, 4, &hour);
    bool is_clear = digits >= 1 && digits <= 4;

    if (digits > 2) {
        minute = hour % 100;
        hour /= 100;
    } else if (take(&cursor, ".") || take(&cursor, ",")) {
        const int decimals = read_digits(&cursor, 2, &minute);

        is_clear &= is_minutes(decimals, minute);
    }

    const int seconds = hour * HOUR + minute * MINUTE;
    is_clear &= at_end(&cursor) && minute < 60 && seconds <= DAY;
    return (struct bare_hour){is_clear ? (double)seconds : NAN, digits > 2};
}

void parse_bare_hours(const struct cell ends[2], double seconds[2])
{
    const struct bare_hour start = parse_hour(ends[0]);
    const struct bare_hour end = parse_hour(ends[1]);
    /* Beside 800, 15 may be 0015 that has lost its zeros. */
    const bool is_mixed = start.is_packed != end.is_packed &&
                          start.seconds > 0 && end.seconds > 0;
    /* From 9 to 5 may end in the afternoon. */
    const bool may_lack_pm = !end.is_packed && end.seconds >= HOUR &&
                             end.seconds <= start.seconds &&
                             start.seconds < 13 * HOUR;

    seconds[0] = is_mixed || may_lack_pm ? NAN : start.seconds;
    seconds[1] = is_mixed || may_lack_pm ? NAN : end.seconds;
}
