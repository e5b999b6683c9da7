/* One setting, replicated and looked at closely: what run and size report. */
#ifndef STUDY_DETAIL_H
#define STUDY_DETAIL_H

#include "fleet/profile.h"
#include "study/breakdown.h"

struct detail {
    struct settings variant;
    struct result *results; /* one a replication */
    struct breakdown breakdown;
    struct area_ranking areas;
    struct profile *profile; /* of the first replication */
};

/* Who watches the first replication. Watching taxis is for the report. */
struct watchers {
    const struct observer *observers;
    bool profiles_taxis;
};

/* Performs the runs, which are replications of one setting. */
struct detail detail_of_runs(const struct study *study, struct run runs[],
                             size_t count, struct watchers watchers);
/* Logs cannot be taken back, so a search repeats its last run for them. */
void show_run(const struct study *study, const struct settings *settings,
              const struct observer *observers);
bool detail_perform(struct detail *detail, const struct study *study,
                    const struct settings *variant, size_t replications,
                    struct watchers watchers);
void detail_free(struct detail *detail);

#endif
