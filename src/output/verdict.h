/* Results in sentences, shared by the terminal and the report. */
#ifndef OUTPUT_VERDICT_H
#define OUTPUT_VERDICT_H

#include "output/findings.h"

/* "3 (1.5%) are lost" */
struct words say_losses(const struct result results[], size_t count);

/* Each of the rest gives text to be freed. */
char *run_verdict(const struct findings *findings);
char *sweep_verdict(const struct findings *findings);
/* These leave the sentence open. The last sums up several sizings. */
char *sizing_verdict(const struct findings *findings, size_t index);
char *sizing_sureness(const struct findings *findings, size_t index);
char *sizings_verdict(const struct findings *findings);
/* What a sizing's answer rests on, to follow "assuming". */
char *sizing_caveat(const struct findings *findings);

#endif
