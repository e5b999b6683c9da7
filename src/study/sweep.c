#include "config.h"

#include "study/sweep.h"

#include "base/memory.h"
#include "study/target.h"

#include <stdlib.h>

bool sweep_perform(struct sweep *sweep, const struct study *study,
                   const struct grid *grid, struct shard shard)
{
    const size_t total = (size_t)grid_runs(grid);
    struct run *runs = allocate(total / shard.count + 1, sizeof *runs);
    uint64_t effort = 0;
    size_t count = 0;

    for (size_t i = shard.index; i < total; i += shard.count, count++) {
        const struct settings variant =
            grid_variant(grid, i / grid->replications);

        runs[count] = run_of(&variant, study->seed, i % grid->replications);
        effort += study_effort(study, variant.values[SETTING_SCALE]);
    }

    progress_begin(study->progress, "simulating", effort);

    const bool ok = study_perform(study, runs, count);
    *sweep = (struct sweep){grid, allocate(total, sizeof *sweep->results)};
    for (size_t i = 0; i < count; i++)
        sweep->results[shard.index + i * shard.count] = runs[i].result;
    free(runs);
    return ok;
}

struct estimate metric_estimate(const struct result results[], size_t count,
                                enum metric metric)
{
    ts_tally tally = {0};

    for (size_t i = 0; i < count; i++)
        observe(&tally, results[i].metrics[metric]);

    struct estimate estimate = estimate_of(&tally);
    if (estimate.low < 0 && metric_kinds[metric].quantity != NUMBER)
        estimate.low = 0;
    if (estimate.high > 1 && metric_kinds[metric].quantity == SHARE)
        estimate.high = 1;
    return estimate;
}

bool meets_target(const struct sweep *sweep, size_t variant)
{
    const double loan =
        mean_loan(sweep_results(sweep, variant), sweep->grid->replications);

    return floor_of(sweep_estimate(sweep, variant, METRIC_SERVICE_LEVEL)) >=
               grid_variant(sweep->grid, variant).values[SETTING_SHARE] &&
           !(loan > TRIFLING_LOAN);
}

struct estimate sweep_difference(const struct sweep *sweep, size_t variant,
                                 size_t from, enum metric metric)
{
    const struct result *results = sweep_results(sweep, variant);
    const struct result *baseline = sweep_results(sweep, from);
    ts_tally tally = {0};

    for (size_t i = 0; i < sweep->grid->replications; i++)
        observe(&tally,
                results[i].metrics[metric] - baseline[i].metrics[metric]);
    return estimate_of(&tally);
}

static uint64_t hash_values(uint64_t hash, uint64_t kind,
                            const struct row_values *values)
{
    if (values->count == 0)
        return hash;
    return hash_bytes(hash_word(hash, kind), values->values,
                      values->count * sizeof *values->values);
}

uint64_t scenario_fingerprint(const struct scenario *scenario)
{
    const struct demand *demand = scenario->demand;
    const struct period *period = &scenario->period;
    const double choice[] = {
        (double)period->first, (double)period->end, period->start,
        period->warmup,        period->spread,      period->lead,
        period->weekdays,      demand->epoch,       demand->distance_unit};
    uint64_t hash = hash_bytes(0, choice, sizeof choice);

    hash =
        hash_bytes(hash, demand->trips, demand->count * sizeof *demand->trips);
    hash = hash_values(hash, 1, &demand->parties);
    hash = hash_values(hash, 2, &demand->wheelchairs);
    hash = hash_values(hash, 3, &demand->notices);
    hash = hash_values(hash, 4, &demand->distances);
    hash = hash_word(hash, scenario->travel->fingerprint);
    for (uint32_t i = 0; i < demand->zones.count; i++)
        hash = hash_bytes(hash, &demand->zones.items[i].centre,
                          sizeof(struct point));
    for (size_t i = 0; i < scenario->roster_count; i++)
        hash = roster_fingerprint(hash, &scenario->rosters[i]);
    hash = hash_word(hash, demand->zones.are_points);
    hash = site_map_fingerprint(hash, &scenario->sites);
    if (scenario->program.path)
        hash = hash_word(hash, scenario->program.fingerprint);
    return hash;
}
