#include "config.h"

#include "study/grid.h"

#include "base/memory.h"
#include "policy/rules.h"

#include <stdlib.h>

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

struct settings grid_variant(const struct grid *grid, size_t index)
{
    struct settings variant = {0};

    for (size_t i = 0; i < SETTING_COUNT; i++) {
        variant.values[i] = grid->lists[i].values[index % grid->lists[i].count];
        index /= grid->lists[i].count;
    }
    complete_settings(&variant);
    return variant;
}

struct setting_list list_of_one(double value)
{
    const struct setting_list list = {allocate(1, sizeof value), 1};

    list.values[0] = value;
    return list;
}

void grid_free(struct grid *grid)
{
    for (size_t i = 0; i < SETTING_COUNT; i++)
        free(grid->lists[i].values);
}

struct run run_of(const struct settings *variant, uint64_t seed,
                  size_t replication)
{
    struct run run = {.settings = *variant, .policy = policy_of(variant)};
    ts_rng seeds;

    ts_rng_seed(&seeds, seed, replication);
    run.settings.seed = ts_bits(&seeds);
    return run;
}
