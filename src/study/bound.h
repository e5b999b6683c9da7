/* The fewest taxis that serve every request at once, if all are foreseen. */
#ifndef STUDY_BOUND_H
#define STUDY_BOUND_H

#include "study/runner.h"

enum { BOUND_STEPS = 200 };

struct bound {
    const struct scenario *scenario;
    struct settings settings;
    uint32_t taxis;
    uint32_t requests, unroutable; /* the second are left out of the first */
    uint32_t peak;                 /* of simultaneous rides */
    /* The period in equal steps, for a chart. */
    double start, step;
    double taxis_so_far[BOUND_STEPS], most_rides[BOUND_STEPS];
};

struct bound bound_of(const struct study *study,
                      const struct settings *variant);

#endif
