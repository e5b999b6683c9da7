/* The settings that a study can vary, and every combination of their values. */
#ifndef STUDY_GRID_H
#define STUDY_GRID_H

#include "fleet/simulate.h"

/* Combinations count with the first setting changing fastest. */
struct grid {
    struct setting_list {
        double *values;
        size_t count;
    } lists[SETTING_COUNT];
    size_t replications;
};

enum { MOST_RUNS = 100000 };

/* The number of combinations; anything past MOST_RUNS is one more than that. */
size_t grid_size(const struct grid *grid);
struct settings grid_variant(const struct grid *grid, size_t index);
struct setting_list list_of_one(double value);
void grid_free(struct grid *grid);

static inline uint64_t grid_runs(const struct grid *grid)
{
    return (uint64_t)grid_size(grid) * grid->replications;
}

/* Every variant draws the same random numbers in the same replication. */
struct run run_of(const struct settings *variant, uint64_t seed,
                  size_t replication);

#endif
