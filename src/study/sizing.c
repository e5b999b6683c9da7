/*
 * Service is noisy in the fleet's size and not monotone. Single runs bracket
 * the answer cheaply. Replications with the same random numbers at every size
 * resolve it to 1%. Picking the first size that passes favours luck, so fresh
 * seeds must then confirm it.
 */
#include "config.h"

#include "study/sizing.h"

#include "base/memory.h"
#include "fleet/requests.h"

#include <stdlib.h>

#define RESOLUTION 0.01
#define BRACKET_RESOLUTION 0.15
/* Runs come in pairs, so that a second thread helps but changes nothing. */
enum { PAIR = 2 };

struct size_search {
    const struct study *study;
    struct sizing_task task;
    uint32_t limit;
    struct run *runs;
    struct trial *trials; /* by fleet size */
    size_t trial_count, trial_capacity;
};

/* Trials that fail and pass. Either has 0 taxis until it is found. */
struct bracket {
    struct trial fail, pass;
};

static struct run run_with(const struct size_search *search, uint32_t taxis,
                           size_t replication)
{
    struct run run =
        run_of(&search->task.variant, search->study->seed, replication);

    run.settings.values[SETTING_TAXIS] = taxis;
    return run;
}

static struct trial record(struct size_search *search, enum stage stage,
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

/* After an error, every size passes. */
static bool passes(const struct size_search *search, const struct trial *trial)
{
    return surely_passes(trial, &search->task.variant) ||
           has_failed(search->study->failure);
}

static uint32_t step_of(uint32_t taxis, double share)
{
    return (uint32_t)larger(floor(taxis * share), 1);
}

static uint32_t within_limit(const struct size_search *search, double taxis)
{
    return (uint32_t)clamp(taxis, 1, search->limit);
}

static void narrow(const struct size_search *search, struct bracket *bracket,
                   struct trial trial)
{
    if (passes(search, &trial))
        bracket->pass = trial;
    else
        bracket->fail = trial;
}

static bool is_wider(const struct bracket *bracket, double share)
{
    return bracket->pass.taxis >
           bracket->fail.taxis + step_of(bracket->pass.taxis, share);
}

/* One run at each of two sizes. */
static void probe(struct size_search *search, struct bracket *bracket,
                  double lower, double upper)
{
    const struct scenario *scenario = search->study->scenario;
    const uint32_t sizes[PAIR] = {within_limit(search, lower),
                                  within_limit(search, upper)};
    const size_t count = sizes[0] == sizes[1] ? 1 : PAIR;
    struct breakdown breakdowns[PAIR];
    struct run runs[PAIR];

    for (size_t i = 0; i < count; i++) {
        breakdowns[i] = breakdown_new(scenario);
        runs[i] = run_with(search, sizes[i], 0);
        runs[i].groups = allocate(scenario->grouping.first[GROUP_KINDS],
                                  sizeof(struct service));
    }
    study_perform(search->study, runs, count);
    for (size_t i = 0; i < count; i++) {
        breakdown_join(&breakdowns[i], runs[i].groups);

        const struct trial trial = record(
            search, STAGE_BRACKET,
            judge_runs(&runs[i], &breakdowns[i], search->task.strictness));
        if (!bracket->pass.taxis || trial.taxis < bracket->pass.taxis)
            narrow(search, bracket, trial);
        breakdown_free(&breakdowns[i]);
        free(runs[i].groups);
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

/* A first guess, or 0 if even the limit fails. */
static uint32_t guess_size(struct size_search *search, double lower,
                           double upper)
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

/* Replicates on the search's own seeds, until the interval settles it. */
static struct trial try_size(struct size_search *search, uint32_t taxis)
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
             !passes(search, &trial) && !surely_fails(&trial, &task->variant));
    breakdown_free(&breakdown);
    return record(search, STAGE_RESOLVE, trial);
}

/* The smallest fleet that passes on the search's own seeds, or 0. */
static uint32_t find_size(struct size_search *search, double lower,
                          double upper)
{
    const uint32_t guess = guess_size(search, lower, upper);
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

/* Makes every replication of one fleet the result. Round 0 is the search's. */
static void report(struct size_search *search, struct sizing *sizing,
                   uint32_t taxis, size_t round)
{
    const struct sizing_task *task = &search->task;

    for (size_t i = 0; i < task->replications; i++)
        search->runs[i] =
            run_with(search, taxis, round * task->replications + i);
    detail_free(&sizing->detail);
    sizing->detail =
        detail_of_runs(search->study, search->runs, task->replications,
                       (struct watchers){NULL, task->watchers.profiles_taxis});
    sizing->final = record(
        search, round ? STAGE_CONFIRM : STAGE_RESOLVE,
        judge_runs(search->runs, &sizing->detail.breakdown, task->strictness));
}

static bool confirm(struct size_search *search, struct sizing *sizing,
                    uint32_t taxis)
{
    for (size_t round = 1;; round++) {
        report(search, sizing, taxis, round);
        if (passes(search, &sizing->final))
            return true;
        if (taxis == search->limit)
            return false;
        taxis = within_limit(search, taxis + ldexp(step_of(taxis, RESOLUTION),
                                                   (int)(round - 1) / 2));
    }
}

/* One more than the largest size that surely misses the target. */
static uint32_t fewest_possible(struct size_search *search, uint32_t answer)
{
    const struct settings *target = &search->task.variant;
    uint32_t lowest = answer;

    for (size_t i = search->trial_count; i-- > 0;) {
        const struct trial *trial = &search->trials[i];

        if (trial->stage == STAGE_BRACKET || trial->taxis >= answer)
            continue;
        if (surely_fails(trial, target))
            return trial->taxis + 1;
        lowest = trial->taxis;
    }
    for (uint32_t step = step_of(lowest, RESOLUTION); lowest > 1; step *= 2) {
        lowest = within_limit(search, (double)lowest - step);

        const struct trial trial = try_size(search, lowest);
        if (surely_fails(&trial, target))
            return lowest + 1;
    }
    return 1;
}

static uint32_t best_tried(const struct size_search *search)
{
    const struct settings *target = &search->task.variant;
    const struct trial *best = search->trials;

    for (size_t i = 1; i < search->trial_count; i++)
        if (shortfall_of(&search->trials[i], target) <
            shortfall_of(best, target))
            best = &search->trials[i];
    return best->taxis;
}

/* The answer if empty drives took `doubt` more, as a share; or NaN. */
static double size_if(const struct size_search *search, double doubt,
                      uint32_t answer)
{
    struct size_search other = {
        search->study, search->task, search->limit, search->runs, NULL, 0, 0};
    const double near = answer * (1 + doubt / 10);
    const double far = answer * (1 + doubt * 0.6);

    other.task.variant.values[SETTING_EMPTY_TIME] *= 1 + doubt;

    const uint32_t taxis =
        find_size(&other, smaller(near, far), larger(near, far));
    free(other.trials);
    if (taxis == 0)
        return NAN;
    return doubt < 0 ? smaller(taxis, answer) : larger(taxis, answer);
}

size_t sizing_runs(size_t replications)
{
    return 20 + 4 * replications;
}

bool sizing_perform(struct sizing *sizing, const struct study *study,
                    const struct sizing_task *task)
{
    const struct settings settings =
        run_of(&task->variant, study->seed, 0).settings;
    const double requests =
        (double)study->scenario->period.count * settings.values[SETTING_SCALE];
    const uint32_t peak = peak_rides(study->scenario, &settings);
    struct size_search search = {
        .study = study,
        .task = *task,
        .limit = (uint32_t)clamp(smaller(4 * requests, 50.0 * peak), 5000,
                                 MOST_TAXIS),
        .runs = allocate(task->replications, sizeof *search.runs),
    };
    const uint32_t found = find_size(&search, larger(peak, 1), 1.5 * peak + 1);

    *sizing = (struct sizing){.strictness = task->strictness,
                              .peak = peak,
                              .optimistic = NAN,
                              .pessimistic = NAN};
    sizing->reached = found && confirm(&search, sizing, found);
    if (!sizing->reached) {
        report(&search, sizing, best_tried(&search), 0);
    } else if (!task->wants_no_ranges) {
        sizing->fewest = fewest_possible(&search, sizing->final.taxis);
        sizing->optimistic =
            size_if(&search, -TRAVEL_DOUBT, sizing->final.taxis);
        sizing->pessimistic =
            size_if(&search, TRAVEL_DOUBT, sizing->final.taxis);
    }
    show_run(study, &sizing->detail.variant, task->watchers.observers);
    sizing->curve = search.trials;
    sizing->curve_count = search.trial_count;
    sizing->largest = search.trials[search.trial_count - 1].taxis;
    free(search.runs);
    return !has_failed(study->failure);
}

void sizing_free(struct sizing *sizing)
{
    detail_free(&sizing->detail);
    free(sizing->curve);
}
