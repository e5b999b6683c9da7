/* The settings that a study can vary, and every combination of their values. */
#ifndef STUDY_GRID_H
#define STUDY_GRID_H

#include "fleet/simulate.h"

/* Combinations count with the first setting changing fastest. */
enum setting {
    SETTING_TAXIS,
    SETTING_DISPATCH,
    SETTING_REPOSITION,
    SETTING_BATCH_INTERVAL,
    SETTING_PATIENCE,
    SETTING_BOARDING,
    SETTING_WITHIN,
    SETTING_SPEED,
    SETTING_SCALE,
    SETTING_SHARE,
    SETTING_COUNT
};

extern const char *const reposition_names[]; /* ends in null */

/* Choices are held as indices into their names. */
struct variant {
    double values[SETTING_COUNT];
};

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
struct variant grid_variant(const struct grid *grid, size_t index);
void grid_free(struct grid *grid);

/* Every variant draws the same random numbers in the same replication. */
struct fleet_settings settings_of(const struct variant *variant, uint64_t seed,
                                  size_t replication);

#endif
