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
    /* What each value of SETTING_FLEET stands for. */
    struct fleet_file {
        char *name;
        double taxis; /* the most on duty at once */
    } * fleets;
    size_t fleet_count;
    size_t replications;
};

enum { MOST_RUNS = 100000 };

/* The number of combinations; anything past MOST_RUNS is one more than that. */
size_t grid_size(const struct grid *grid);
struct settings grid_variant(const struct grid *grid, size_t index);
/*
 * Rules are compared with all else equal. Failing that, other settings are
 * compared at equal fleet size, and failing that, fleets are.
 */
bool is_compared(const struct grid *grid, enum setting setting);
/* The same variant, but with the first value of each that is compared. */
size_t baseline_of(const struct grid *grid, size_t index);
struct setting_list list_of_one(double value);
/* Copies the name. */
void grid_add_fleet(struct grid *grid, const char *name, double taxis);
void grid_free(struct grid *grid);

static inline uint64_t grid_runs(const struct grid *grid)
{
    return (uint64_t)grid_size(grid) * grid->replications;
}

/* Every variant draws the same random numbers in the same replication. */
struct run run_of(const struct settings *variant, uint64_t seed,
                  size_t replication);

#endif
