/* Numbers, durations and times, as people and programs spell them. */
#ifndef INPUT_VALUES_H
#define INPUT_VALUES_H

#include "input/cell.h"

#include <math.h>
#include <stdint.h>

enum date_order { ORDER_UNKNOWN, MONTH_FIRST, DAY_FIRST };

/* What a file has shown of its conventions. The parsers fill it in. */
struct dialect {
    char decimal_mark; /* '.', ',' or 0 */
    enum date_order date_order;
    bool order_is_given; /* by the user, and so holds for dotted dates too */
    /* Set by a value that reads two ways, or against the date order. */
    bool unsure_of_number, unsure_of_date, contradicted;

    char last_date[10]; /* in ISO 8601, kept so as not to work it out again */
    double last_midnight;
};

/* Whether a cell is empty, or says that it has no value, as "NA" does. */
bool is_missing(struct cell cell);

/* Each reads the whole cell, or gives NaN. */
double parse_number(struct cell cell, struct dialect *dialect);
/* Degrees never have thousands, so their mark is always the decimal one. */
double parse_degrees(struct cell cell, struct dialect *dialect);
/*
 * "90", "1h30m", "PT5M" or "0:12:30", in seconds. "90" counts `unit`s, and so
 * does the first part of "12:30" if they are minutes or hours.
 */
double parse_duration(struct cell cell, double unit, struct dialect *dialect);

enum moment_kind { PLAIN_SECONDS, TIME_OF_DAY, CALENDAR_TIME };

/* How a moment was written. Each is a bit, so that a column's can be joined. */
enum {
    YEAR_FIRST = 1 << 0,
    YEAR_LAST = 1 << 1,
    MONTH_BY_NAME = 1 << 2,
    DATE_LAYOUTS = YEAR_FIRST | YEAR_LAST | MONTH_BY_NAME,
    SHORT_YEAR = 1 << 3,
    SINCE_1970 = 1 << 4,
    WITH_TIME = 1 << 5,
    WITH_SECONDS = 1 << 6
};

struct moment {
    double seconds;      /* on the wall clock; NaN if unreadable */
    double if_day_first; /* differs only while the order is unknown */
    enum moment_kind kind;
    int offset; /* seconds east of UTC, if zoned */
    uint8_t layout;
    bool zoned;
};

#define NO_MOMENT ((struct moment){.seconds = NAN, .if_day_first = NAN})

struct moment parse_moment(struct cell cell, struct dialect *dialect);
/* The same where a date is expected, so that 20240516 is one. */
struct moment parse_date(struct cell cell, struct dialect *dialect);
/* By a format of strptime(3), after which a fraction and an offset may come. */
struct moment parse_formatted(struct cell cell, const char *format);
/* A number of seconds: since 1970 if it is large, else from a midnight. */
struct moment moment_of(double seconds);

#endif
