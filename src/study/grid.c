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
    if (grid->fleet_count > 0)
        variant.values[SETTING_TAXIS] =
            grid->fleets[(size_t)variant.values[SETTING_FLEET]].taxis;
    complete_settings(&variant);
    return variant;
}

static int precedence_of(enum setting setting)
{
    if (setting == SETTING_TAXIS || setting == SETTING_FLEET)
        return 0;
    return rule_for(setting, 0) ? 2 : 1;
}

bool is_compared(const struct grid *grid, enum setting setting)
{
    for (enum setting other = 0; other < SETTING_COUNT; other++)
        if (grid->lists[other].count > 1 &&
            precedence_of(other) > precedence_of(setting))
            return false;
    return grid->lists[setting].count > 1;
}

size_t baseline_of(const struct grid *grid, size_t index)
{
    size_t stride = 1;

    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        const size_t count = grid->lists[setting].count;

        if (is_compared(grid, setting))
            index -= index / stride % count * stride;
        stride *= count;
    }
    return index;
}

struct setting_list list_of_one(double value)
{
    const struct setting_list list = {allocate(1, sizeof value), 1};

    list.values[0] = value;
    return list;
}

void grid_add_fleet(struct grid *grid, const char *name, double taxis)
{
    struct setting_list *list = &grid->lists[SETTING_FLEET];
    const size_t index = grid->fleet_count++;

    grid->fleets = reallocate(grid->fleets, index + 1, sizeof *grid->fleets);
    grid->fleets[index] = (struct fleet_file){format_text("%s", name), taxis};
    list->count = index + 1;
    list->values = reallocate(list->values, index + 1, sizeof *list->values);
    list->values[index] = (double)index;
}

void grid_free(struct grid *grid)
{
    for (size_t i = 0; i < grid->fleet_count; i++)
        free(grid->fleets[i].name);
    free(grid->fleets);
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
