/* Results in sentences, shared by the terminal and the report. */
#ifndef OUTPUT_VERDICT_H
#define OUTPUT_VERDICT_H

#include "output/setup.h"

/* Each gives text to be freed. */
char *run_verdict(const struct findings *findings);
char *sweep_verdict(const struct findings *findings);
/* These two leave the sentence open. The second sums up several sizings. */
char *sizing_verdict(const struct findings *findings, size_t index);
char *sizings_verdict(const struct findings *findings);
/* What a sizing's answer rests on, to follow "assuming". */
char *sizing_caveat(const struct findings *findings);

/* Adds notes on waits, the taxis' time, and the worst hour, day and places. */
void describe_results(struct record *notes, const struct result results[],
                      size_t count, const struct profile *profile);
void describe_sizing(struct record *notes, const struct findings *findings,
                     size_t index);

#endif
