/*
 * Service is noisy in the fleet's size and not monotone. Single runs bracket
 * the answer cheaply. Replications with the same random numbers at every size
 * resolve it to 1%. Picking the first size that passes favours luck, so fresh
 * seeds must then confirm it.
 */
#include "config.h"

#include "study/sizing.h"

#include "base/memory.h"
#include "base/order.h"
#include "fleet/requests.h"

#include <stdlib.h>

#define RESOLUTION 0.01
#define BRACKET_RESOLUTION 0.03

struct size_search {
    struct sizing *sizing;
    const struct study *study;
    size_t replications;
    double share;
    uint32_t limit;
    struct run *runs;
};

/* Sizes that fail and pass. No taxis always fails; `pass` is 0 until found. */
struct bracket {
    uint32_t fail, pass;
};

static double floor_of(struct estimate level)
{
    return isnan(level.low) ? level.mean : level.low;
}

static double ceiling_of(struct estimate level)
{
    return isnan(level.high) ? level.mean : level.high;
}

static struct estimate level_of(const struct size_search *search,
                                const struct run runs[], size_t count)
{
    struct estimate worst = {NAN, NAN, NAN};

    for (size_t hour = 0; hour < (search->sizing->every_hour ? HOURS_A_DAY : 1);
         hour++) {
        ts_tally tally = {0};

        for (size_t i = 0; i < count; i++) {
            const struct result *result = &runs[i].result;

            observe(&tally, search->sizing->every_hour
                                ? result->hours[hour].on_time /
                                      result->hours[hour].requests
                                : result->metrics[METRIC_SERVICE_LEVEL]);
        }

        const struct estimate level = estimate_of(&tally);
        if (isnan(worst.mean) || floor_of(level) < floor_of(worst))
            worst = level;
    }
    worst.low = worst.low < 0 ? 0 : worst.low;
    worst.high = worst.high > 1 ? 1 : worst.high;
    return worst;
}

static struct run run_with(const struct size_search *search, uint32_t taxis,
                           size_t replication)
{
    struct run run =
        run_of(&search->sizing->variant, search->study->seed, replication);

    run.settings.values[SETTING_TAXIS] = taxis;
    return run;
}

static uint32_t taxis_in(const struct run *run)
{
    return (uint32_t)run->settings.values[SETTING_TAXIS];
}

static struct trial record(const struct size_search *search, enum stage stage,
                           const struct run runs[], size_t count)
{
    struct sizing *sizing = search->sizing;
    const struct trial trial = {taxis_in(&runs[0]), stage, count,
                                level_of(search, runs, count)};
    size_t at = sizing->curve_count++;

    RESERVE(sizing->curve, sizing->curve_capacity, sizing->curve_count);
    for (; at > 0 && sizing->curve[at - 1].taxis > trial.taxis; at--)
        sizing->curve[at] = sizing->curve[at - 1];
    return sizing->curve[at] = trial;
}

/* Round 0 is the search's own seeds. After an error, every size passes. */
static struct trial replicate(const struct size_search *search, uint32_t taxis,
                              size_t round)
{
    for (size_t i = 0; i < search->replications; i++)
        search->runs[i] =
            run_with(search, taxis, round * search->replications + i);
    if (!has_failed(search->study->failure))
        study_perform(search->study, search->runs, search->replications);
    return record(search, round ? STAGE_CONFIRM : STAGE_RESOLVE, search->runs,
                  search->replications);
}

static bool passes(const struct size_search *search, struct trial trial)
{
    return floor_of(trial.level) >= search->share ||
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

static void narrow(struct bracket *bracket, uint32_t taxis, bool passed)
{
    if (passed)
        bracket->pass = taxis;
    else
        bracket->fail = taxis;
}

/* Always two sizes at once, so threads help without changing the path. */
static void probe(const struct size_search *search, struct bracket *bracket,
                  double lower, double upper)
{
    struct run runs[] = {run_with(search, within_limit(search, lower), 0),
                         run_with(search, within_limit(search, upper), 0)};
    const size_t count = taxis_in(&runs[0]) == taxis_in(&runs[1]) ? 1 : 2;
    bool found = false;

    study_perform(search->study, runs, count);
    for (size_t i = 0; i < count; i++) {
        const bool passed =
            passes(search, record(search, STAGE_BRACKET, &runs[i], 1));

        if (!found)
            narrow(bracket, taxis_in(&runs[i]), passed);
        found |= passed;
    }
}

/* A first guess, or 0 if even the limit fails. */
static uint32_t guess_size(const struct size_search *search)
{
    struct bracket bracket = {0};

    probe(search, &bracket, search->sizing->peak,
          1.5 * search->sizing->peak + 1);
    while (!bracket.pass && bracket.fail < search->limit)
        probe(search, &bracket, 2.0 * bracket.fail, 4.0 * bracket.fail);
    while (bracket.pass >
           bracket.fail + step_of(bracket.pass, BRACKET_RESOLUTION)) {
        const double third = (bracket.pass - bracket.fail) / 3.0;

        probe(search, &bracket, round(bracket.fail + third),
              round(bracket.pass - third));
    }
    return bracket.pass;
}

static void test_size(const struct size_search *search, struct bracket *bracket,
                      uint32_t taxis)
{
    narrow(bracket, taxis, passes(search, replicate(search, taxis, 0)));
}

static uint32_t resolve(const struct size_search *search, uint32_t guess)
{
    struct bracket bracket = {0};
    uint32_t step = step_of(guess, RESOLUTION);

    test_size(search, &bracket, guess);
    for (; !bracket.pass && bracket.fail < search->limit; step *= 2)
        test_size(search, &bracket,
                  within_limit(search, (double)bracket.fail + step));
    for (; !bracket.fail && bracket.pass > step; step *= 2)
        test_size(search, &bracket, bracket.pass - step);
    while (bracket.pass > bracket.fail + step_of(bracket.pass, RESOLUTION))
        test_size(search, &bracket, (bracket.fail + bracket.pass) / 2);
    return bracket.pass;
}

static void keep_as_final(const struct size_search *search, struct trial trial)
{
    search->sizing->final = trial;
    search->sizing->reported_run = search->runs[0];
    for (size_t i = 0; i < search->replications; i++)
        search->sizing->results[i] = search->runs[i].result;
}

static bool confirm(const struct size_search *search, uint32_t taxis)
{
    for (size_t round = 1;; round++) {
        keep_as_final(search, replicate(search, taxis, round));
        if (passes(search, search->sizing->final))
            return true;
        if (taxis == search->limit)
            return false;
        taxis = within_limit(search, taxis + ldexp(step_of(taxis, RESOLUTION),
                                                   (int)(round - 1) / 2));
    }
}

/* One more than the largest size whose upper bound misses the target. */
static uint32_t fewest_possible(const struct size_search *search)
{
    const struct sizing *sizing = search->sizing;
    uint32_t lowest = sizing->final.taxis;

    for (size_t i = sizing->curve_count; i-- > 0;) {
        const struct trial *trial = &sizing->curve[i];

        if (trial->stage == STAGE_BRACKET ||
            trial->taxis >= sizing->final.taxis)
            continue;
        if (ceiling_of(trial->level) < search->share)
            return trial->taxis + 1;
        lowest = trial->taxis;
    }
    for (uint32_t step = step_of(lowest, RESOLUTION); lowest > 1; step *= 2) {
        lowest = within_limit(search, (double)lowest - step);
        if (ceiling_of(replicate(search, lowest, 0).level) < search->share)
            return lowest + 1;
    }
    return 1;
}

static uint32_t best_tried(const struct sizing *sizing)
{
    const struct trial *best = sizing->curve;

    for (size_t i = 1; i < sizing->curve_count; i++)
        if (sizing->curve[i].level.mean > best->level.mean)
            best = &sizing->curve[i];
    return best->taxis;
}

size_t sizing_runs(size_t replications)
{
    return 10 + 6 * replications;
}

/* Repeats the first of the runs that are reported, and watches it. */
static void take_profile(const struct size_search *search,
                         const struct observer *observers)
{
    struct sizing *sizing = search->sizing;
    struct run run = sizing->reported_run;

    sizing->profile = profile_new(search->study->scenario, &run.settings);

    struct observer profiler = profile_observer(sizing->profile, false);
    profiler.next = observers;
    run.observers = &profiler;
    study_perform(search->study, &run, 1);
    profile_finish(sizing->profile);
}

bool sizing_perform(struct sizing *sizing, const struct study *study,
                    const struct settings *variant, size_t replications,
                    bool every_hour, const struct observer *observers)
{
    const struct settings settings = run_of(variant, study->seed, 0).settings;
    const double requests =
        (double)(study->scenario->end - study->scenario->first) *
        settings.values[SETTING_SCALE];
    const uint32_t peak = peak_rides(study->scenario, &settings);
    const struct size_search search = {
        .sizing = sizing,
        .study = study,
        .replications = replications,
        .share = variant->values[SETTING_SHARE],
        .limit = (uint32_t)clamp(smaller(4 * requests, 50.0 * peak), 5000,
                                 MOST_TAXIS),
        .runs = allocate(replications, sizeof *search.runs),
    };

    *sizing = (struct sizing){
        .variant = *variant,
        .every_hour = every_hour,
        .peak = peak,
        .results = allocate(replications, sizeof *sizing->results)};

    const uint32_t guess = guess_size(&search);
    const uint32_t found = guess ? resolve(&search, guess) : 0;
    sizing->reached = found && confirm(&search, found);
    if (sizing->reached)
        sizing->fewest = fewest_possible(&search);
    else
        keep_as_final(&search, replicate(&search, best_tried(sizing), 0));
    sizing->largest = sizing->curve[sizing->curve_count - 1].taxis;
    sizing->variant.values[SETTING_TAXIS] = sizing->final.taxis;
    take_profile(&search, observers);
    free(search.runs);
    return !has_failed(study->failure);
}

void sizing_free(struct sizing *sizing)
{
    profile_free(sizing->profile);
    free(sizing->results);
    free(sizing->curve);
}
