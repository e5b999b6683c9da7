/* Results for programs. */
#ifndef OUTPUT_DATA_H
#define OUTPUT_DATA_H

#include "output/findings.h"

/* An object for run and for one sizing; an array of them for more. */
void put_findings_json(FILE *out, const struct findings *findings);
/* A header, and a row a variant. */
void put_findings_csv(FILE *out, const struct findings *findings);

#endif
