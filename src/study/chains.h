/* A minimum path cover of rides, in a graph that is never built. */
#ifndef STUDY_CHAINS_H
#define STUDY_CHAINS_H

#include "base/progress.h"
#include "travel/travel.h"

struct errand {
    double start, end;
    struct spot origin, dest;
};

/*
 * The fewest taxis that can run the errands, which are in order of start.
 * `so_far[i]` gets the same for those up to and including the i-th.
 */
uint32_t fewest_chains(const struct travel *travel,
                       const struct errand errands[], uint32_t count,
                       uint32_t so_far[], struct progress *progress);

#endif
