/* The service target in words: what it covers, and who is left out. */
#ifndef OUTPUT_PROMISE_H
#define OUTPUT_PROMISE_H

#include "output/findings.h"

/* "within 5 min" */
struct words say_promise(const struct settings *variant);
/* "90% of requests within 5 min in every hour". Free it. */
char *name_target(const struct sizing *sizing);
/* Whether any group that must pass has enough requests to be judged. */
bool judges_groups(const struct sizing *sizing);

/* Each gives text to be freed, or null if there are no such groups. */
/* "2 of 24 hours and 9 of 70 zones" */
char *name_misses(const struct detail *detail);
/* "3 hours are too thin to judge..."; areas only if that hides much. */
char *name_thin_groups(const struct detail *detail,
                       struct strictness strictness);

/* "1 of 3 taxis accessible", or empty if all are. */
struct words say_accessible(const struct detail *detail);
/* Whether wheelchair riders miss a target that the riders as a whole meet. */
bool fails_wheelchairs(const struct findings *findings, size_t index);
/* If so, ", but only 40% of wheelchair riders"; else empty. */
struct words say_but_wheelchairs(const struct findings *findings, size_t index);

/* Why a fleet that is on time enough does not pass; else null. */
const char *other_fault(const struct trial *trial,
                        const struct settings *variant);

#endif
