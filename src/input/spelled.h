/* Dates and times of day as people spell them, for moment.c. */
#ifndef INPUT_SPELLED_H
#define INPUT_SPELLED_H

#include "input/cursor.h"
#include "input/values.h"

struct moment parse_spelled(struct cell cell, struct dialect *dialect);
/* Of a second, to the millisecond: a spreadsheet holds 10 as 9.999999. */
double take_fraction(struct cursor *cursor);

#endif
