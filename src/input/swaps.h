/* Signs that the two coordinates of a place are the wrong way round. */
#ifndef INPUT_SWAPS_H
#define INPUT_SWAPS_H

#include "input/demand.h"

/* In degrees or metres, as the file gives it. */
struct point as_given(const struct demand *demand, struct place place);
/* In metres, and near enough at any range to tell near from far. */
double gap_between(const struct demand *demand, struct point a, struct point b);
struct point swapped(struct point point);

/* `sign` follows the word "as" in the message. */
bool fail_swapped(const struct demand *demand, int first_end, int last_end,
                  const char *sign, struct failure *failure);
/* Refuses degrees that fit the recorded distances far better if swapped. */
bool check_shape(const struct demand *demand, struct failure *failure);

#endif
