/* Every combination of settings, replicated. */
#ifndef STUDY_SWEEP_H
#define STUDY_SWEEP_H

#include "study/interval.h"
#include "study/runner.h"

/* Part `index`, from 0, takes every `count`th run. */
struct shard {
    size_t index, count;
};

#define WHOLE_SWEEP ((struct shard){0, 1})

/* Runs are numbered variant by variant. Those of other shards are left zero. */
struct sweep {
    const struct grid *grid;
    struct result *results;
};

/* Free `results` when done. */
bool sweep_perform(struct sweep *sweep, const struct study *study,
                   const struct grid *grid, struct shard shard);

struct estimate metric_estimate(const struct result results[], size_t count,
                                enum metric metric);

static inline const struct result *sweep_results(const struct sweep *sweep,
                                                 size_t variant)
{
    return sweep->results + variant * sweep->grid->replications;
}

static inline struct estimate sweep_estimate(const struct sweep *sweep,
                                             size_t variant, enum metric metric)
{
    return metric_estimate(sweep_results(sweep, variant),
                           sweep->grid->replications, metric);
}

/* From another variant, replication by replication. */
struct estimate sweep_difference(const struct sweep *sweep, size_t variant,
                                 size_t from, enum metric metric);

/* Identifies the data that runs depend on. Settings are not included. */
uint64_t scenario_fingerprint(const struct scenario *scenario);

/* By its lower bound, and with no loan of energy. */
bool meets_target(const struct sweep *sweep, size_t variant);

#endif
