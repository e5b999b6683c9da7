#include "config.h"

#include "study/detail.h"

#include "base/memory.h"

#include <stdlib.h>

struct detail detail_of_runs(const struct study *study, struct run runs[],
                             size_t count, struct watchers watchers)
{
    struct breakdown breakdown = breakdown_new(study->scenario);
    struct profile *profile = profile_new(study->scenario, &runs[0].settings);
    struct observer observer =
        profile_observer(profile, watchers.profiles_taxis);

    observer.next = watchers.observers;
    runs[0].observers = &observer;
    breakdown_add(&breakdown, study, runs, count);
    runs[0].observers = NULL;

    const struct detail detail = {
        .variant = runs[0].settings,
        .results = allocate(breakdown.replications, sizeof *detail.results),
        .breakdown = breakdown,
        .areas = rank_areas(&breakdown),
        .profile = profile,
    };

    /* A group misses the target if its mean does, and not by one run's luck. */
    for (size_t i = 0; i < breakdown.replications; i++) {
        detail.results[i] = runs[i].result;
        count_misses(&breakdown.scenario->grouping, breakdown.means,
                     detail.variant.values[SETTING_SHARE],
                     detail.results[i].metrics);
    }
    profile_finish(profile);
    return detail;
}

bool detail_perform(struct detail *detail, const struct study *study,
                    const struct settings *variant, size_t replications,
                    struct watchers watchers)
{
    struct run *runs = allocate(replications, sizeof *runs);

    for (size_t i = 0; i < replications; i++)
        runs[i] = run_of(variant, study->seed, i);
    progress_begin(study->progress, "simulating",
                   replications *
                       study_effort(study, variant->values[SETTING_SCALE]));
    *detail = detail_of_runs(study, runs, replications, watchers);
    free(runs);
    return !has_failed(study->failure);
}

void show_run(const struct study *study, const struct settings *settings,
              const struct observer *observers)
{
    struct run run = run_of(settings, study->seed, 0);

    run.settings.seed = settings->seed;
    run.observers = observers;
    if (observers)
        study_perform(study, &run, 1);
}

void detail_free(struct detail *detail)
{
    free(detail->results);
    breakdown_free(&detail->breakdown);
    free(detail->areas.items);
    profile_free(detail->profile);
}
