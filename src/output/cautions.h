/* What a reader could take a figure to mean, and it does not. */
#ifndef OUTPUT_CAUTIONS_H
#define OUTPUT_CAUTIONS_H

#include "output/findings.h"

/* Records the share of the period that a closed service is paid for. */
void note_closed_hours(struct setup *setup, const struct scenario *scenario);
void warn_of_absent_fleets(struct setup *setup, const struct scenario *scenario,
                           const struct grid *grid);

/* Each gives a clause to be freed, or null if it does not apply. */
char *caution_on_cost(const struct findings *findings);
char *caution_on_size(const struct sizing *sizing);
/* Likewise, but not to be freed. */
const char *caution_on_sharing(const struct sizing *sizing);

#endif
