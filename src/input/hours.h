/* A shift's hours as rotas write them, with no colon: 0700, 7 or 7.30. */
#ifndef INPUT_HOURS_H
#define INPUT_HOURS_H

#include "input/cell.h"

/*
 * Gives each end's seconds from midnight, or NaN where it is not so written.
 * Both are NaN if the two together can be read in more than one way.
 */
void parse_bare_hours(const struct cell ends[2], double seconds[2]);

#endif
