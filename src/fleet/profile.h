/* A run's detail, for charts: over time, by wait, and by taxi. */
#ifndef FLEET_PROFILE_H
#define FLEET_PROFILE_H

#include "fleet/simulate.h"

enum {
    MOST_BINS = 240,
    WAIT_BINS = 60,
    DETOUR_BINS = 40,
    DETOUR_WIDTH = 30, /* seconds */
    LOADS = 5,         /* riders aboard, from 1; the last takes all more */
    TIMELINE_TAXIS = 12,
    MOST_SEGMENTS = 400
};

struct time_bin {
    struct service service;
    double taxi_seconds[TAXI_STATES];
    double load_seconds[LOADS];
    double charge,
        peak_kw; /* of all the batteries together; the first a mean */
};

struct timeline {
    struct segment {
        double start;
        enum taxi_state state;
    } segments[MOST_SEGMENTS];
    size_t count;
};

struct profile {
    const struct scenario *scenario;

    double start, bin_width;
    size_t bin_count;
    struct time_bin bins[MOST_BINS];

    double wait_width; /* the last bin takes all that is longer */
    double waits[WAIT_BINS];

    double detours[DETOUR_BINS]; /* of those who shared */
    size_t sharers;

    double in_state[TAXI_STATES], with_load[LOADS], counted_to;
    struct timeline timelines[TIMELINE_TAXIS];

    struct supply supply; /* as of `supplied_to` */
    double supplied_to;
    struct site_use *sites; /* none without batteries */
    size_t site_count, site_capacity;
};

struct profile *profile_new(const struct scenario *scenario,
                            const struct settings *settings);

void profile_free(struct profile *profile);

/* Watching the taxis as well costs more, and only the report needs it. */
struct observer profile_observer(struct profile *profile, bool with_taxis);
/* After the run: completes the bins. */
void profile_finish(struct profile *profile);

#endif
