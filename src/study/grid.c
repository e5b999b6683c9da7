#include "config.h"

#include "study/grid.h"

#include <stdlib.h>

const char *const reposition_names[] = {"demand", "stay", NULL};

size_t grid_size(const struct grid *grid)
{
    uint64_t size = 1;

    for (size_t i = 0; i < SETTING_COUNT; i++) {
        size *= grid->lists[i].count;
        if (size > MOST_RUNS)
            return MOST_RUNS + 1;
    }
    return (size_t)size;
}

struct variant grid_variant(const struct grid *grid, size_t index)
{
    struct variant variant;

    for (size_t i = 0; i < SETTING_COUNT; i++) {
        variant.values[i] = grid->lists[i].values[index % grid->lists[i].count];
        index /= grid->lists[i].count;
    }
    return variant;
}

void grid_free(struct grid *grid)
{
    for (size_t i = 0; i < SETTING_COUNT; i++)
        free(grid->lists[i].values);
}

struct fleet_settings settings_of(const struct variant *variant, uint64_t seed,
                                  size_t replication)
{
    const double *values = variant->values;
    ts_rng seeds;

    ts_rng_seed(&seeds, seed, replication);
    return (struct fleet_settings){
        .taxis = (uint32_t)values[SETTING_TAXIS],
        .dispatch = (size_t)values[SETTING_DISPATCH],
        .reposition = values[SETTING_REPOSITION] == 0,
        .batch_interval = values[SETTING_BATCH_INTERVAL],
        .patience = values[SETTING_PATIENCE],
        .boarding = values[SETTING_BOARDING],
        .within = values[SETTING_WITHIN],
        .scale = values[SETTING_SCALE],
        .speed = values[SETTING_SPEED],
        .seed = ts_bits(&seeds),
    };
}
