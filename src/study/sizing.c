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

#include <stdlib.h>

#define RESOLUTION 0.01
#define BRACKET_RESOLUTION 0.03

struct hunt {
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

static struct estimate level_of(const struct hunt *hunt,
                                const struct run runs[], size_t count)
{
    struct estimate worst = {NAN, NAN, NAN};

    for (size_t hour = 0; hour < (hunt->sizing->every_hour ? HOURS_A_DAY : 1);
         hour++) {
        ts_tally tally = {0};

        for (size_t i = 0; i < count; i++) {
            const struct result *result = &runs[i].result;

            observe(&tally, hunt->sizing->every_hour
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

static struct run run_of(const struct hunt *hunt, uint32_t taxis,
                         size_t replication)
{
    struct run run = {.settings = settings_of(&hunt->sizing->variant,
                                              hunt->study->seed, replication)};

    run.settings.taxis = taxis;
    return run;
}

static struct trial record(const struct hunt *hunt, enum stage stage,
                           const struct run runs[], size_t count)
{
    struct sizing *sizing = hunt->sizing;
    const struct trial trial = {runs[0].settings.taxis, stage, count,
                                level_of(hunt, runs, count)};
    size_t at = sizing->curve_count++;

    RESERVE(sizing->curve, sizing->curve_capacity, sizing->curve_count);
    for (; at > 0 && sizing->curve[at - 1].taxis > trial.taxis; at--)
        sizing->curve[at] = sizing->curve[at - 1];
    return sizing->curve[at] = trial;
}

/* Round 0 is the search's own seeds. After an error, every size passes. */
static struct trial replicate(const struct hunt *hunt, uint32_t taxis,
                              size_t round)
{
    for (size_t i = 0; i < hunt->replications; i++)
        hunt->runs[i] = run_of(hunt, taxis, round * hunt->replications + i);
    if (!has_failed(hunt->study->failure))
        study_perform(hunt->study, hunt->runs, hunt->replications);
    return record(hunt, round ? STAGE_CONFIRM : STAGE_RESOLVE, hunt->runs,
                  hunt->replications);
}

static bool passes(const struct hunt *hunt, struct trial trial)
{
    return floor_of(trial.level) >= hunt->share ||
           has_failed(hunt->study->failure);
}

static uint32_t step_of(uint32_t taxis, double share)
{
    return (uint32_t)larger(floor(taxis * share), 1);
}

static uint32_t within_limit(const struct hunt *hunt, double taxis)
{
    return (uint32_t)clamp(taxis, 1, hunt->limit);
}

/* Always two sizes at once, so threads help without changing the path. */
static void probe(const struct hunt *hunt, struct bracket *bracket,
                  double lower, double upper)
{
    struct run runs[] = {run_of(hunt, within_limit(hunt, lower), 0),
                         run_of(hunt, within_limit(hunt, upper), 0)};
    const size_t count =
        runs[0].settings.taxis == runs[1].settings.taxis ? 1 : 2;
    bool found = false;

    study_perform(hunt->study, runs, count);
    for (size_t i = 0; i < count; i++) {
        const bool passed =
            passes(hunt, record(hunt, STAGE_BRACKET, &runs[i], 1));

        if (!found)
            *(passed ? &bracket->pass : &bracket->fail) =
                runs[i].settings.taxis;
        found |= passed;
    }
}

/* A first guess, or 0 if even the limit fails. */
static uint32_t guess_size(const struct hunt *hunt)
{
    struct bracket bracket = {0};

    probe(hunt, &bracket, hunt->sizing->peak, 1.5 * hunt->sizing->peak + 1);
    while (!bracket.pass && bracket.fail < hunt->limit)
        probe(hunt, &bracket, 2.0 * bracket.fail, 4.0 * bracket.fail);
    while (bracket.pass >
           bracket.fail + step_of(bracket.pass, BRACKET_RESOLUTION)) {
        const double third = (bracket.pass - bracket.fail) / 3.0;

        probe(hunt, &bracket, round(bracket.fail + third),
              round(bracket.pass - third));
    }
    return bracket.pass;
}

static void test_size(const struct hunt *hunt, struct bracket *bracket,
                      uint32_t taxis)
{
    *(passes(hunt, replicate(hunt, taxis, 0)) ? &bracket->pass
                                              : &bracket->fail) = taxis;
}

static uint32_t resolve(const struct hunt *hunt, uint32_t guess)
{
    struct bracket bracket = {0};
    uint32_t step = step_of(guess, RESOLUTION);

    test_size(hunt, &bracket, guess);
    for (; !bracket.pass && bracket.fail < hunt->limit; step *= 2)
        test_size(hunt, &bracket,
                  within_limit(hunt, (double)bracket.fail + step));
    for (; !bracket.fail && bracket.pass > step; step *= 2)
        test_size(hunt, &bracket, bracket.pass - step);
    while (bracket.pass > bracket.fail + step_of(bracket.pass, RESOLUTION))
        test_size(hunt, &bracket, (bracket.fail + bracket.pass) / 2);
    return bracket.pass;
}

static void keep_as_final(const struct hunt *hunt, struct trial trial)
{
    hunt->sizing->final = trial;
    for (size_t i = 0; i < hunt->replications; i++)
        hunt->sizing->results[i] = hunt->runs[i].result;
}

static bool confirm(const struct hunt *hunt, uint32_t taxis)
{
    for (size_t round = 1;; round++) {
        keep_as_final(hunt, replicate(hunt, taxis, round));
        if (passes(hunt, hunt->sizing->final))
            return true;
        if (taxis == hunt->limit)
            return false;
        taxis = within_limit(hunt, taxis + ldexp(step_of(taxis, RESOLUTION),
                                                 (int)(round - 1) / 2));
    }
}

/* One more than the largest size whose upper bound misses the target. */
static uint32_t fewest_possible(const struct hunt *hunt)
{
    const struct sizing *sizing = hunt->sizing;
    uint32_t lowest = sizing->final.taxis;

    for (size_t i = sizing->curve_count; i-- > 0;) {
        const struct trial *trial = &sizing->curve[i];

        if (trial->stage == STAGE_BRACKET ||
            trial->taxis >= sizing->final.taxis)
            continue;
        if (ceiling_of(trial->level) < hunt->share)
            return trial->taxis + 1;
        lowest = trial->taxis;
    }
    for (uint32_t step = step_of(lowest, RESOLUTION); lowest > 1; step *= 2) {
        lowest = within_limit(hunt, (double)lowest - step);
        if (ceiling_of(replicate(hunt, lowest, 0).level) < hunt->share)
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

static void take_profile(const struct hunt *hunt,
                         const struct observer *observers)
{
    struct sizing *sizing = hunt->sizing;
    struct run run = run_of(hunt, sizing->final.taxis, 0);

    sizing->profile = profile_new(hunt->study->scenario, &run.settings);

    struct observer profiler = profile_observer(sizing->profile, false);
    profiler.next = observers;
    run.observers = &profiler;
    study_perform(hunt->study, &run, 1);
    profile_finish(sizing->profile);
}

bool sizing_perform(struct sizing *sizing, const struct study *study,
                    const struct variant *variant, size_t replications,
                    bool every_hour, const struct observer *observers)
{
    const struct fleet_settings settings = settings_of(variant, study->seed, 0);
    const double requests =
        (double)(study->scenario->end - study->scenario->first) *
        settings.scale;
    const uint32_t peak = peak_rides(study->scenario, &settings);
    const struct hunt hunt = {
        .sizing = sizing,
        .study = study,
        .replications = replications,
        .share = variant->values[SETTING_SHARE],
        .limit = (uint32_t)clamp(smaller(4 * requests, 50.0 * peak), 5000,
                                 MOST_TAXIS),
        .runs = allocate(replications, sizeof *hunt.runs),
    };

    *sizing = (struct sizing){
        .variant = *variant,
        .every_hour = every_hour,
        .peak = peak,
        .results = allocate(replications, sizeof *sizing->results)};

    const uint32_t guess = guess_size(&hunt);
    const uint32_t found = guess ? resolve(&hunt, guess) : 0;
    sizing->reached = found && confirm(&hunt, found);
    if (sizing->reached)
        sizing->fewest = fewest_possible(&hunt);
    else
        keep_as_final(&hunt, replicate(&hunt, best_tried(sizing), 0));
    sizing->largest = sizing->curve[sizing->curve_count - 1].taxis;
    sizing->variant.values[SETTING_TAXIS] = sizing->final.taxis;
    take_profile(&hunt, observers);
    free(hunt.runs);
    return !has_failed(study->failure);
}

void sizing_free(struct sizing *sizing)
{
    profile_free(sizing->profile);
    free(sizing->results);
    free(sizing->curve);
}
