/* What the parts of table_settle_columns share. */
#ifndef INPUT_SETTLE_H
#define INPUT_SETTLE_H

#include "input/table.h"

/* A role's first value, as it will be read. */
struct moment first_moment(const struct table *table, int role);

/* settle_times.c: which columns of a trip file give each time and its date. */
bool settle_times(struct table *table);
/* settle_order.c: two of its steps. The first fills roles that names leave. */
void settle_by_order(struct table *table);
/* Refuses to time rides from their requests, if a pickup seems in sight. */
bool check_for_pickup(struct table *table);

static inline bool is_wanted(const struct columns *columns, int role)
{
    return !has_role(columns, role) && !columns->chosen[role];
}

#endif
