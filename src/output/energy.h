/* What an electric fleet adds to results, in words and in records. */
#ifndef OUTPUT_ENERGY_H
#define OUTPUT_ENERGY_H

#include "output/findings.h"

/* Each adds nothing if there are no batteries. */
void note_plugs(struct record *notes, const struct scenario *scenario,
                const struct grid *grid, bool has_daily_shifts);
void describe_energy(struct record *notes, const struct result results[],
                     size_t count);
/* "140 (7.1%) more than the 1,971 on petrol"; empty with no such figure. */
struct words say_beside_petrol(const struct sizing *sizing);
/* The energy borrowed as a share of that used, if it is more than a trifle. */
struct words say_loan(const struct result results[], size_t count);
/* Whether much of the charging only made up for a low start. */
bool ends_fuller(const struct result results[], size_t count);
/* For a sizing that loans rule out: why, and what to do about it. */
const char *loan_remedy(const struct findings *findings, size_t index);
/* Empty, unless the period leaves room for a night that it does not count. */
const char *night_hint(const struct sizing *sizing);

void record_site(struct record *record, const struct profile *profile,
                 size_t site);

#endif
