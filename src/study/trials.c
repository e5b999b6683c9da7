#include "config.h"

#include "study/trials.h"

#include "base/memory.h"

#include <stdlib.h>

#define BRACKET_RESOLUTION 0.05

/* Trials that fail and pass. Either has 0 taxis until it is found. */
struct bracket {
    struct trial fail, pass;
};

struct run run_with(const struct size_search *search, double taxis,
                    size_t replication)
{
    struct run run =
        run_of(&search->task.variant, search->study->seed, replication);

    run.settings.values[SETTING_TAXIS] = within_limit(search, taxis);
    return run;
}

struct trial record_trial(struct size_search *search, enum stage stage,
                          struct trial trial)
{
    size_t at = search->trial_count++;

    trial.stage = stage;
    RESERVE(search->trials, search->trial_capacity, search->trial_count);
    for (; at > 0 && search->trials[at - 1].taxis > trial.taxis; at--)
        search->trials[at] = search->trials[at - 1];
    search->trials[at] = trial;
    return trial;
}

bool trial_passes(const struct size_search *search, const struct trial *trial)
{
    return surely_passes(trial, &search->task.variant) ||
           has_failed(search->study->failure);
}

static void narrow(const struct size_search *search, struct bracket *bracket,
                   struct trial trial)
{
    if (trial_passes(search, &trial))
        bracket->pass = trial;
    else
        bracket->fail = trial;
}

static bool is_wider(const struct bracket *bracket, double share)
{
    return bracket->pass.taxis >
           bracket->fail.taxis + step_of(bracket->pass.taxis, share);
}

void try_singly(const struct size_search *search, struct run runs[],
                struct trial trials[], size_t count)
{
    const struct scenario *scenario = search->study->scenario;

    for (size_t i = 0; i < count; i++)
        runs[i].groups = allocate(scenario->grouping.first[GROUP_KINDS],
                                  sizeof(struct service));
    study_perform(search->study, runs, count);
    for (size_t i = 0; i < count; i++) {
        struct breakdown breakdown = breakdown_new(scenario);

        breakdown_join(&breakdown, runs[i].groups);
        trials[i] = judge_runs(&runs[i], &breakdown, search->task.strictness);
        breakdown_free(&breakdown);
        free(runs[i].groups);
        runs[i].groups = NULL;
    }
}

/* One run at each of two sizes. */
static void probe(struct size_search *search, struct bracket *bracket,
                  double lower, double upper)
{
    struct run runs[PAIR] = {run_with(search, lower, 0),
                             run_with(search, upper, 0)};
    const size_t count =
        within_limit(search, lower) == within_limit(search, upper) ? 1 : PAIR;
    struct trial trials[PAIR];

    try_singly(search, runs, trials, count);
    for (size_t i = 0; i < count; i++) {
        const struct trial trial =
            record_trial(search, STAGE_BRACKET, trials[i]);

        if (!bracket->pass.taxis || trial.taxis < bracket->pass.taxis)
            narrow(search, bracket, trial);
    }
}

/* How far along a bracket the target seems to lie, from 0 to 1. */
static double crossing(const struct size_search *search,
                       const struct bracket *bracket)
{
    const double short_by = shortfall_of(&bracket->fail, &search->task.variant);
    const double spare = -shortfall_of(&bracket->pass, &search->task.variant);

    return bracket->fail.taxis > 0 && short_by > 0 && spare > 0
               ? short_by / (short_by + spare)
               : 0.75;
}

uint32_t guess_size(struct size_search *search, double lower, double upper)
{
    struct bracket bracket = {0};

    probe(search, &bracket, lower, upper);
    while (!bracket.pass.taxis && bracket.fail.taxis < search->limit) {
        const double growth = larger(pow(bracket.fail.taxis / lower, 1.5), 1.2);

        probe(search, &bracket, ceil(bracket.fail.taxis * sqrt(growth)),
              ceil(bracket.fail.taxis * growth) + 1);
    }
    while (bracket.pass.taxis) {
        const double width = bracket.pass.taxis - bracket.fail.taxis;
        const double along = crossing(search, &bracket);
        const double middle =
            bracket.fail.taxis + width * clamp(along, 0.2, 0.8);

        if (!is_wider(&bracket, BRACKET_RESOLUTION))
            return within_limit(search,
                                ceil(bracket.fail.taxis + width * along));
        probe(search, &bracket,
              larger(floor(middle - width / 10), bracket.fail.taxis + 1),
              smaller(ceil(middle + width / 10), bracket.pass.taxis - 1));
    }
    return 0;
}

/*
 * Once the mean of a few runs fails, the lower bound of them all will hardly
 * pass. Only a range needs to know that the upper bound fails too.
 */
static bool is_settled(const struct size_search *search,
                       const struct trial *trial)
{
    const struct settings *target = &search->task.variant;

    return trial_passes(search, trial) || surely_fails(trial, target) ||
           (search->task.wants_no_ranges && trial->replications > PAIR &&
            shortfall_of(trial, target) > 0);
}

struct trial try_size(struct size_search *search, uint32_t taxis)
{
    const struct sizing_task *task = &search->task;
    struct breakdown breakdown = breakdown_new(search->study->scenario);
    struct trial trial;

    for (size_t i = 0; i < task->replications; i++)
        search->runs[i] = run_with(search, taxis, i);
    do {
        const size_t done = breakdown.replications;
        const size_t half_as_many = done / 2 / PAIR * PAIR;
        const size_t more = (size_t)clamp((double)half_as_many, PAIR,
                                          (double)(task->replications - done));

        breakdown_add(&breakdown, search->study, search->runs + done, more);
        trial = judge_runs(search->runs, &breakdown, task->strictness);
    } while (breakdown.replications < task->replications &&
             !is_settled(search, &trial));
    breakdown_free(&breakdown);
    return record_trial(search, STAGE_RESOLVE, trial);
}

uint32_t resolve_size(struct size_search *search, uint32_t guess)
{
    struct bracket bracket = {0};
    uint32_t step = step_of(guess, RESOLUTION);

    if (guess == 0)
        return 0;
    narrow(search, &bracket, try_size(search, guess));
    for (; !bracket.pass.taxis && bracket.fail.taxis < search->limit; step *= 2)
        narrow(
            search, &bracket,
            try_size(search,
                     within_limit(search, (double)bracket.fail.taxis + step)));
    for (; !bracket.fail.taxis && bracket.pass.taxis > step; step *= 2)
        narrow(search, &bracket, try_size(search, bracket.pass.taxis - step));
    while (is_wider(&bracket, RESOLUTION))
        narrow(search, &bracket,
               try_size(search, (bracket.fail.taxis + bracket.pass.taxis) / 2));
    return bracket.pass.taxis;
}
