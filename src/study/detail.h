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

/* Adds a profile to a run's observers. `observer` must outlast the run. */
struct profile *watch_run(struct run *run, const struct scenario *scenario,
                          struct watchers watchers, struct observer *observer);
/* Takes over the breakdown and the profile of runs that have been performed. */
struct detail detail_of(const struct run runs[], struct breakdown breakdown,
                        struct profile *profile);
bool detail_perform(struct detail *detail, const struct study *study,
                    const struct settings *variant, size_t replications,
                    struct watchers watchers);
void detail_free(struct detail *detail);

#endif
