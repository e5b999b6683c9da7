#include "config.h"

#include "study/detail.h"

#include "base/memory.h"

#include <stdlib.h>

struct profile *watch_run(struct run *run, const struct scenario *scenario,
                          struct watchers watchers, struct observer *observer)
{
    struct profile *profile = profile_new(scenario, &run->settings);

    *observer = profile_observer(profile, watchers.profiles_taxis);
    observer->next = watchers.observers;
    run->observers = observer;
    return profile;
}

struct detail detail_of(const struct run runs[], struct breakdown breakdown,
                        struct profile *profile)
{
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
    struct breakdown breakdown = breakdown_new(study->scenario);
    struct observer observer;

    for (size_t i = 0; i < replications; i++)
        runs[i] = run_of(variant, study->seed, i);

    struct profile *profile =
        watch_run(&runs[0], study->scenario, watchers, &observer);
    progress_begin(study->progress, "simulating",
                   replications *
                       study_effort(study, variant->values[SETTING_SCALE]));

    const bool ok = breakdown_add(&breakdown, study, runs, replications);
    *detail = detail_of(runs, breakdown, profile);
    free(runs);
    return ok;
}

void detail_free(struct detail *detail)
{
    free(detail->results);
    breakdown_free(&detail->breakdown);
    free(detail->areas.items);
    free(detail->profile);
}
