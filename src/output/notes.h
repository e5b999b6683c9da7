/* Results as labelled notes, shared by the terminal and the report. */
#ifndef OUTPUT_NOTES_H
#define OUTPUT_NOTES_H

#include "output/setup.h"

/* For run or size: waits, the taxis' time, and the worst hour, day and places.
 */
void describe_results(struct record *notes, const struct findings *findings,
                      size_t index);

#endif
