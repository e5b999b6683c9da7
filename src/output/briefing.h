/* What was read and what was assumed, as plain data that a shard can carry. */
#ifndef OUTPUT_BRIEFING_H
#define OUTPUT_BRIEFING_H

#include "output/fields.h"
#include "study/sizing.h"

struct briefing {
    struct record notes; /* for people: a label and a sentence each */
    struct record facts; /* for programs */
};

/* What only the command line knows. */
struct provenance {
    const char *source; /* the files' names; null for the built-in city */
    const char *fleet, *from, *to;
    double longest_ride;
    uint64_t seed;
    bool fleet_is_derived;
};

void briefing_write(struct briefing *briefing, const struct scenario *scenario,
                    const struct grid *grid,
                    const struct provenance *provenance);
void briefing_free(struct briefing *briefing);

/* What all of a study's results are to be shown with. */
struct findings {
    const struct briefing *briefing;
    const struct grid *grid;
    const struct sweep *sweep;     /* of run and sweep */
    const struct profile *profile; /* of run */
    const struct sizing *sizings;  /* of size: one a variant */
};

#endif
