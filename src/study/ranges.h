/* How sure a size is: given the seed, and given the travel model. */
#ifndef STUDY_RANGES_H
#define STUDY_RANGES_H

#include "study/trials.h"

/* For a sizing that has its answer. `line` is null if there is none. */
void find_ranges(struct size_search *search, struct sizing *sizing,
                 const struct service_line *line);

#endif
