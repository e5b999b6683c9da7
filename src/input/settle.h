/* What the parts of table_settle_columns share. */
#ifndef INPUT_SETTLE_H
#define INPUT_SETTLE_H

#include "input/table.h"

/* A role's first value, as it will be read. */
struct moment first_moment(const struct table *table, int role);

/* settle_times.c: which columns of a trip file give each time and its date. */
bool settle_times(struct table *table);

#endif
