/* Fleet files: what those that were read hold, and writing a plan as one. */
#ifndef OUTPUT_FLEET_FILES_H
#define OUTPUT_FLEET_FILES_H

#include "output/findings.h"

void note_fleet_files(struct record *notes, const struct scenario *scenario,
                      const struct grid *grid);
/* The share of the files' rows that have their own value of a setting. */
double share_overridden(const struct scenario *scenario, enum setting setting);

void put_fleet_file(FILE *out, const struct shift_plan *plan);

#endif
