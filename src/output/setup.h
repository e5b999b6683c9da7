/* What was read and what was assumed, as plain data that a shard can carry. */
#ifndef OUTPUT_SETUP_H
#define OUTPUT_SETUP_H

#include "output/fields.h"
#include "study/sizing.h"

/* Of rows or requests. Fewer flaws than this are not among the main points. */
#define LARGE_SHARE 0.05

struct setup {
    struct record notes; /* for people: a label and a sentence each */
    struct record facts; /* for programs */
    /* A shard carries none of these. */
    char *assumptions;    /* those of every variant, or null */
    char *recorded_waits; /* in words, or null */
    bool has_trip_file;
};

/* What only the command line knows. */
struct provenance {
    const char *source; /* the files' names; null for the built-in city */
    const char *from, *to, *days;
    double longest_ride;
    uint64_t seed;
    bool fleet_is_derived, is_bound, has_daily_shifts, may_replicate_less;
};

void setup_write(struct setup *setup, const struct scenario *scenario,
                 const struct grid *grid, const struct provenance *provenance);
void setup_free(struct setup *setup);
/* NaN if there is none. */
double fact_in(const struct setup *setup, const char *key);

#endif
