/*
 * Service is noisy in the fleet's size and not monotone. Single runs bracket
 * the answer cheaply. Where runs differ little, as in a large city, a line
 * through a few more resolves it to 1%; elsewhere replications do, with the
 * same random numbers at every size. Picking the first size that passes favours
 * luck, so fresh seeds must then confirm it.
 */
#include "config.h"

#include "study/sizing.h"

#include "base/memory.h"
#include "fleet/requests.h"
#include "study/ranges.h"

#include <stdlib.h>

#define MOST_DOUBT (1.25 * RESOLUTION) /* of a line that is to be used */
enum {
    FEWEST_FOR_A_LINE = 200, /* taxis */
    MOST_PAIRS = 4,          /* of runs for a line */
    FEWEST_READINGS = 4,
    FIRST_LINE_SEED = 1 << 30, /* past those of any other step */
    FEWEST_TO_CONFIRM = 4,     /* runs */

};

/* The worst of one run's groups is unlucky, so a line would mislead there. */
static bool suits_a_line(const struct sizing_task *task, uint32_t guess)
{
    return guess >= FEWEST_FOR_A_LINE && !is_strict(task->strictness) &&
           task->replications >= FEWEST_TO_CONFIRM;
}

/* Runs a pair of fleets, that share either side of a size. */
static void try_around(struct size_search *search, double middle, double share)
{
    const size_t seed = FIRST_LINE_SEED + search->trial_count;
    struct run runs[PAIR] = {run_with(search, middle * (1 - share), seed),
                             run_with(search, middle * (1 + share), seed + 1)};
    struct trial trials[PAIR];

    try_singly(search, runs, trials, PAIR);
    for (size_t i = 0; i < PAIR; i++)
        record_trial(search, STAGE_BRACKET, trials[i]);
}

/* Through every run so far that is near the guess. False if they are few. */
static bool fit_near(const struct size_search *search, uint32_t guess,
                     struct service_line *line)
{
    struct reading *readings = allocate(search->trial_count, sizeof *readings);
    size_t count = 0;

    for (size_t i = 0; i < search->trial_count; i++)
        if (fabs((double)search->trials[i].taxis - guess) <=
            guess * STRAIGHT_SPAN + 1)
            readings[count++] = reading_of(search, &search->trials[i]);
    if (count >= FEWEST_READINGS)
        *line = fit_service_line(readings, count);
    free(readings);
    return count >= FEWEST_READINGS;
}

/*
 * One wide pair gives the slope, and narrow ones the crossing. False if runs
 * are too noisy, or service is not straight.
 */
static bool draw_line(struct size_search *search, uint32_t guess,
                      struct service_line *line)
{
    for (size_t pair = 0; pair < MOST_PAIRS; pair++) {
        try_around(search, guess, STRAIGHT_SPAN / (pair == 0 ? 1 : 3));
        if (!fit_near(search, guess, line))
            continue;
        if (line->doubt <= MOST_DOUBT)
            return true;
        if (!(line->noise <= MOST_DOUBT))
            break;
    }
    return false;
}

/*
 * Enough that their interval is well inside the headroom. It is settled before
 * they are run, since stopping at the first good interval would favour luck.
 */
static size_t runs_to_confirm(const struct sizing_task *task,
                              const struct service_line *line)
{
    size_t runs = FEWEST_TO_CONFIRM;

    while (runs < task->replications &&
           1.5 * line->noise * margin_of_mean(runs) > headroom(task, line))
        runs += PAIR;
    return task->may_confirm_briefly && runs < task->replications
               ? runs
               : task->replications;
}

/* Makes replications of one fleet the result. Round 0 is the search's own. */
static void report(struct size_search *search, struct sizing *sizing,
                   uint32_t taxis, size_t round, size_t count)
{
    const struct sizing_task *task = &search->task;

    for (size_t i = 0; i < count; i++)
        search->runs[i] =
            run_with(search, taxis, round * task->replications + i);
    detail_free(&sizing->detail);
    sizing->detail =
        detail_of_runs(search->study, search->runs, count,
                       (struct watchers){NULL, task->watchers.profiles_taxis});
    sizing->final = record_trial(
        search, round ? STAGE_CONFIRM : STAGE_RESOLVE,
        judge_runs(search->runs, &sizing->detail.breakdown, task->strictness));
}

/* Only the first two tries may have fewer runs than all the replications. */
static bool confirm(struct size_search *search, struct sizing *sizing,
                    uint32_t taxis, size_t first_runs)
{
    const size_t all = search->task.replications;

    for (size_t round = 1;; round++) {
        report(search, sizing, taxis, round, round <= 2 ? first_runs : all);
        if (trial_passes(search, &sizing->final))
            return true;

        if (taxis == search->limit)
            return false;
        taxis = within_limit(search, taxis + ldexp(step_of(taxis, RESOLUTION),
                                                   (int)(round - 1) / 2));
    }
}

/* By its service, whatever it borrows. */
static uint32_t best_tried(const struct size_search *search)
{
    struct reading best = {search->trials->taxis, INFINITY};

    for (size_t i = 0; i < search->trial_count; i++) {
        struct trial trial = search->trials[i];

        trial.loan.mean = NAN;
        if (reading_of(search, &trial).shortfall < best.shortfall)
            best = reading_of(search, &trial);
    }
    return (uint32_t)best.taxis;
}

/* One run of a few taxis may borrow by chance, at every size alike. */
static uint32_t first_guess(struct size_search *search, uint32_t peak)
{
    const uint32_t guess = guess_size(search, larger(peak, 1), 1.5 * peak + 1);

    for (size_t i = 0; i < search->trial_count; i++) {
        const struct trial *trial = &search->trials[i];

        if ((guess > 0 && trial->taxis >= guess) ||
            trial->taxis >= FEWEST_FOR_A_LINE)
            break;
        if (fails_only_by_loan(trial, &search->task.variant))
            return trial->taxis;
    }
    return guess;
}

static void find_answer(struct size_search *search, struct sizing *sizing)
{
    const struct sizing_task *task = &search->task;
    const uint32_t guess = first_guess(search, sizing->peak);
    struct service_line line;
    const bool has_line =
        suits_a_line(task, guess) && draw_line(search, guess, &line);
    const uint32_t found =
        has_line
            ? within_limit(search, line.crossing * (1 + headroom(task, &line)))
            : resolve_size(search, guess);
    const size_t runs =
        has_line ? runs_to_confirm(task, &line) : task->replications;

    sizing->reached = found && confirm(search, sizing, found, runs);
    if (!sizing->reached)
        report(search, sizing, best_tried(search), 0, task->replications);
    else if (!task->wants_no_ranges)
        find_ranges(search, sizing, has_line ? &line : NULL);
}

size_t sizing_runs(size_t replications)
{
    return 20 + 2 * replications;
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

    if (task->most_taxis > 0)
        search.limit = task->most_taxis;
    *sizing = (struct sizing){.strictness = task->strictness,
                              .peak = peak,
                              .on_petrol = NAN,
                              .optimistic = NAN,
                              .pessimistic = NAN};
    find_answer(&search, sizing);
    show_run(study, &sizing->detail.variant, task->watchers.observers);
    sizing->curve = search.trials;
    sizing->curve_count = search.trial_count;
    sizing->largest = search.trials[search.trial_count - 1].taxis;
    free(search.runs);
    return !has_failed(study->failure);
}

uint32_t fewest_on_loan(const struct sizing *sizing)
{
    for (size_t i = 0; i < sizing->curve_count; i++) {
        const struct trial *trial = &sizing->curve[i];

        if (sizing->reached && trial->taxis >= sizing->final.taxis)
            break;
        if (trial_stands(sizing, i) &&
            fails_only_by_loan(trial, &sizing->detail.variant))
            return trial->taxis;
    }
    return 0;
}

void sizing_free(struct sizing *sizing)
{
    detail_free(&sizing->detail);
    free(sizing->curve);
}
