/* Results as labelled notes, shared by the terminal and the report. */
#ifndef OUTPUT_NOTES_H
#define OUTPUT_NOTES_H

#include "output/findings.h"

/* For any findings but a sweep's. */
void describe_results(struct record *notes, const struct findings *findings,
                      size_t index);

#endif
