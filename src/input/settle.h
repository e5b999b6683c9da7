/* What the parts of table_settle_columns share. */
#ifndef INPUT_SETTLE_H
#define INPUT_SETTLE_H

#include "input/table.h"

/* A role's first value, as it will be read. */
struct moment first_moment(const struct table *table, int role);

/* settle_times.c: which columns of a trip file give each time and its date. */
bool settle_times(struct table *table);
/* settle_order.c: two of its steps. */
void settle_arrival(struct table *table);
/* Refuses to time rides from their requests if a pickup seems to be in sight.
 */
bool check_for_pickup(struct table *table);

static inline bool is_wanted(const struct columns *columns, int role)
{
    return !has_role(columns, role) && !columns->chosen[role];
}

static inline bool holds_clock_times(const struct column *column)
{
    const struct moment sample = sample_moment(column);

    return !isnan(sample.seconds) && sample.kind != PLAIN_SECONDS;
}

#endif
