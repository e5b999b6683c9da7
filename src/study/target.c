#include "config.h"

#include "study/target.h"

/* Makes a loan's shortfall about as steep as that of the service. */
#define LOAN_WEIGHT 20

static double loan_of(const struct result *result)
{
    const double used = result->metrics[METRIC_ENERGY_USED];

    return used > 0 ? result->metrics[METRIC_ENERGY_BORROWED] / used : NAN;
}

double mean_loan(const struct result results[], size_t count)
{
    ts_tally loans = {0};

    for (size_t i = 0; i < count; i++)
        observe(&loans, loan_of(&results[i]));
    return estimate_of(&loans).mean;
}

double floor_of(struct estimate share)
{
    return isnan(share.low) ? share.mean : share.low;
}

static double ceiling_of(struct estimate share)
{
    return isnan(share.high) ? share.mean : share.high;
}

static struct estimate estimate_share(const ts_tally *tally)
{
    struct estimate share = estimate_of(tally);

    if (share.low < 0)
        share.low = 0;
    if (share.high > 1)
        share.high = 1;
    return share;
}

static struct estimate worse_of(struct estimate a, struct estimate b)
{
    return isnan(a.mean) || floor_of(b) < floor_of(a) ? b : a;
}

struct estimate worst_group(const struct breakdown *breakdown,
                            enum group_kind kind)
{
    const size_t *first = breakdown->scenario->grouping.first;
    struct estimate worst = {NAN, NAN, NAN};

    for (size_t i = first[kind]; i < first[kind + 1]; i++)
        if (breakdown->means[i].requests >= FEWEST_TO_JUDGE)
            worst = worse_of(worst, estimate_share(&breakdown->levels[i]));
    return worst;
}

bool must_pass(struct strictness strictness, enum group_kind kind)
{
    const bool kinds[GROUP_KINDS] = {
        [BY_HOUR] = strictness.every_hour,
        [BY_DAY] = strictness.every_day,
        [BY_AREA] = strictness.every_zone,
        [BY_HOUR_OF_EACH_DAY] = strictness.every_hour && strictness.every_day,
    };

    return kinds[kind];
}

struct trial judge_runs(const struct run runs[],
                        const struct breakdown *breakdown,
                        struct strictness strictness)
{
    ts_tally levels = {0};
    ts_tally losses = {0};
    ts_tally loans = {0};

    for (size_t i = 0; i < breakdown->replications; i++) {
        const double *metrics = runs[i].result.metrics;

        observe(&levels, metrics[METRIC_SERVICE_LEVEL]);
        observe(&losses, metrics[METRIC_LOST] / metrics[METRIC_REQUESTS]);
        observe(&loans, loan_of(&runs[i].result));
    }

    struct trial trial = {
        .taxis = (uint32_t)runs[0].settings.values[SETTING_TAXIS],
        .replications = breakdown->replications,
        .level = estimate_share(&levels),
        .lost = estimate_share(&losses),
        .loan = estimate_of(&loans),
    };
    for (enum group_kind kind = 0; kind < GROUP_KINDS; kind++)
        if (must_pass(strictness, kind))
            trial.level = worse_of(trial.level, worst_group(breakdown, kind));
    return trial;
}

static double most_lost(const struct settings *target)
{
    return isnan(target->values[SETTING_MAX_LOST])
               ? 1
               : target->values[SETTING_MAX_LOST];
}

bool surely_passes(const struct trial *trial, const struct settings *target)
{
    return floor_of(trial->level) >= target->values[SETTING_SHARE] &&
           ceiling_of(trial->lost) <= most_lost(target) && !borrows(trial);
}

bool fails_only_by_loan(const struct trial *trial,
                        const struct settings *target)
{
    struct trial repaid = *trial;

    repaid.loan.mean = 0;
    return borrows(trial) && surely_passes(&repaid, target);
}

bool surely_fails(const struct trial *trial, const struct settings *target)
{
    return ceiling_of(trial->level) < target->values[SETTING_SHARE] ||
           floor_of(trial->lost) > most_lost(target) ||
           floor_of(trial->loan) > TRIFLING_LOAN;
}

/* Misses fall by about a fixed factor with each taxi, until few are left. */
static double log_excess(double missed, double allowed)
{
    const double few = 0.002;

    return log((missed + few) / (allowed + few));
}

double shortfall_of(const struct trial *trial, const struct settings *target)
{
    const double shortfall = larger(
        log_excess(1 - trial->level.mean, 1 - target->values[SETTING_SHARE]),
        log_excess(trial->lost.mean, most_lost(target)));

    return isnan(trial->loan.mean)
               ? shortfall
               : larger(shortfall,
                        LOAN_WEIGHT * (trial->loan.mean - TRIFLING_LOAN));
}

bool fails_on_average(const struct run runs[],
                      const struct breakdown *breakdown,
                      struct strictness strictness)
{
    const struct settings *target = &runs[0].settings;
    const struct trial whole =
        judge_runs(runs, breakdown, (struct strictness){0});
    size_t missed = 0;

    for (enum group_kind kind = 0; kind < GROUP_KINDS; kind++)
        if (must_pass(strictness, kind))
            missed +=
                judge_groups(&breakdown->scenario->grouping, breakdown->means,
                             kind, target->values[SETTING_SHARE])
                    .missed;
    return missed > 0 || shortfall_of(&whole, target) > 0;
}
