/* What was read, repaired and set aside, for people and for programs. */
#ifndef OUTPUT_READING_H
#define OUTPUT_READING_H

#include "input/demand.h"
#include "output/record.h"

/* `source` names the files; it is null for the built-in city. */
void note_input(struct record *notes, struct record *facts,
                const struct demand *demand, const char *source);
/* The fact "warning", whose clauses stand beside the headline; or null. */
const char *warning_in(const struct record *facts);

#endif
