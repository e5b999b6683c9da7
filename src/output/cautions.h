/* What a reader could take a figure to mean, and it does not. */
#ifndef OUTPUT_CAUTIONS_H
#define OUTPUT_CAUTIONS_H

#include "output/findings.h"

/* Records how much of the period a fleet with no shifts is paid to be closed.
 */
void note_closed_hours(struct setup *setup, const struct scenario *scenario);

/* Each gives a clause to be freed, or null if it does not apply. */
char *caution_on_cost(const struct findings *findings);
char *caution_on_size(const struct sizing *sizing);

#endif
