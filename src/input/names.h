/* How people name columns. */
#ifndef INPUT_NAMES_H
#define INPUT_NAMES_H

#include "input/columns.h"

/* Gives each role that is still wanted the free column that best spells it. */
void match_names(struct columns *columns, enum table_kind kind,
                 const struct column_name names[], size_t count);
bool spells_role(struct cell name, int role);
enum publisher find_publisher(const struct column_name names[], size_t count);

/* After a mark, or at a capital as in "durationMs". */
bool starts_word(struct cell cell, size_t at);

#endif
