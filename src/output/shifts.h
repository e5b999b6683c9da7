/* A daily plan of shifts: in words and as a table. */
#ifndef OUTPUT_SHIFTS_H
#define OUTPUT_SHIFTS_H

#include "output/findings.h"

/* Each is to be freed, and leaves its sentence open. */
char *plan_verdict(const struct findings *findings);
char *plan_failure(const struct shift_plan *plan);

void describe_plan(struct record *notes, const struct shift_plan *plan);
void record_plan(struct record *record, const struct shift_plan *plan);

/* The mean over the days that have that hour. */
double requests_in_hour(const struct shift_plan *plan, size_t hour);
double most_requests_an_hour(const struct shift_plan *plan);

enum { MOST_PLAN_COLUMNS = 4 + MOST_LENGTHS };

/*
 * Row 0 is the header, and the hours follow. Gives the number of cells: none
 * for an hour with neither requests nor taxis.
 */
size_t plan_row(const struct shift_plan *plan, size_t row,
                struct words cells[MOST_PLAN_COLUMNS]);
/* What the table needs said beneath it, to be freed; or null. */
char *plan_table_key(const struct shift_plan *plan);

#endif
