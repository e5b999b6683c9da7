/* The perfect-foresight bound, in words and as a record. */
#ifndef OUTPUT_BOUND_H
#define OUTPUT_BOUND_H

#include "output/findings.h"

/* Free it. */
char *bound_verdict(const struct bound *bound);
void describe_bound(struct record *notes, const struct bound *bound);
struct record record_of_bound(const struct findings *findings);

#endif
