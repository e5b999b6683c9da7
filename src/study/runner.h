/* Spreads runs over threads. No result depends on how many there are. */
#ifndef STUDY_RUNNER_H
#define STUDY_RUNNER_H

#include "base/progress.h"
#include "study/grid.h"

struct study {
    const struct scenario *scenario;
    uint64_t seed;
    size_t threads;
    struct progress *progress; /* or null */
    struct failure *failure;
};

bool study_perform(const struct study *study, struct run runs[], size_t count);
/* What a run adds to the progress count. */
uint64_t study_effort(const struct study *study, double scale);

#endif
