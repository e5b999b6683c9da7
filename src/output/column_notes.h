/* Which column of each file served for what, for people and for programs. */
#ifndef OUTPUT_COLUMN_NOTES_H
#define OUTPUT_COLUMN_NOTES_H

#include "input/demand.h"
#include "output/record.h"

void note_columns(struct record *notes, struct record *facts,
                  const struct demand *demand);

#endif
