/* Numbers, durations and times, as people and programs spell them. */
#ifndef INPUT_VALUES_H
#define INPUT_VALUES_H

#include "input/cell.h"

enum date_order { ORDER_UNKNOWN, MONTH_FIRST, DAY_FIRST };

/* What a file has shown of its conventions. The parsers fill it in. */
struct dialect {
    char decimal_mark; /* '.', ',' or 0 */
    enum date_order date_order;
    /* Set by a value that reads two ways, or against the date order. */
    bool unsure_of_number, unsure_of_date, contradicted;
};

/* Each gives NaN for a cell that it cannot read. */
double parse_number(struct cell cell, struct dialect *dialect);
/* Degrees never have thousands, so their mark is always the decimal one. */
double parse_degrees(struct cell cell, struct dialect *dialect);
/* "90", "1h30m" or "00:12:30", in seconds. A plain number counts `unit`s. */
double parse_duration(struct cell cell, double unit, struct dialect *dialect);

enum moment_kind { PLAIN_SECONDS, TIME_OF_DAY, CALENDAR_TIME };

struct moment {
    double seconds;      /* on the wall clock; NaN if unreadable */
    double if_day_first; /* differs only while the order is unknown */
    enum moment_kind kind;
    bool zoned;
    int offset; /* seconds east of UTC, if zoned */
};

struct moment parse_moment(struct cell cell, struct dialect *dialect);

#endif
