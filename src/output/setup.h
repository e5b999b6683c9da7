/* What was read and what was assumed, as plain data that a shard can carry. */
#ifndef OUTPUT_SETUP_H
#define OUTPUT_SETUP_H

#include "output/fields.h"
#include "study/sizing.h"

struct setup {
    struct record notes; /* for people: a label and a sentence each */
    struct record facts; /* for programs */
    /* For a sizing's answer; shards have no need of them. */
    char *assumptions; /* the settings that do not vary, or null */
    bool has_trip_file;
};

/* What only the command line knows. */
struct provenance {
    const char *source; /* the files' names; null for the built-in city */
    const char *fleet, *from, *to;
    double longest_ride;
    uint64_t seed;
    bool fleet_is_derived;
};

void setup_write(struct setup *setup, const struct scenario *scenario,
                 const struct grid *grid, const struct provenance *provenance);
void setup_free(struct setup *setup);

/* What all of a study's results are to be shown with. */
struct findings {
    const struct setup *setup;
    const struct grid *grid;
    const struct sweep *sweep;     /* of run and sweep */
    const struct profile *profile; /* of run */
    const struct sizing *sizings;  /* of size: one a variant */
};

#endif
