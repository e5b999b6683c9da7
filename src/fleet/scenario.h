/* What the runs of a study share. They only read it. */
#ifndef FLEET_SCENARIO_H
#define FLEET_SCENARIO_H

#include "fleet/groups.h"
#include "fleet/sites.h"
#include "input/roster.h"
#include "travel/travel.h"

/* What is known of lengths. The recorded distances give the numbers, or NaN. */
struct street_lengths {
    double circuity; /* over the straight line */
    double speed;    /* of the usual ride */
    bool are_mapped; /* so that every drive has a length */
};

struct scenario {
    const struct demand *demand;
    const struct travel *travel;
    const struct roster *rosters; /* one a fleet file */
    size_t roster_count;
    struct site_map sites; /* empty unless some run is electric */
    struct street_lengths streets;
    struct period period;
    struct grouping grouping;
    struct dispatch_program program;
};

/* A run's own copy of the travel model, at the speed that it was given. */
static inline struct travel travel_for(const struct scenario *scenario,
                                       const struct settings *settings)
{
    struct travel travel = *scenario->travel;

    if (!isnan(settings->values[SETTING_SPEED])) {
        travel.curve = STRAIGHT_CURVE;
        travel_set_speed(&travel, settings->values[SETTING_SPEED]);
    }
    return travel;
}

/* Null if there is no fleet file. */
static inline const struct roster *roster_for(const struct scenario *scenario,
                                              const struct settings *settings)
{
    return scenario->roster_count > 0
               ? &scenario->rosters[(size_t)settings->values[SETTING_FLEET]]
               : NULL;
}

/* With shifts, there are more of them than are ever on duty at once. */
static inline uint32_t count_vehicles(const struct scenario *scenario,
                                      const struct settings *settings)
{
    const struct roster *roster = roster_for(scenario, settings);

    return roster ? (uint32_t)roster->count
                  : (uint32_t)settings->values[SETTING_TAXIS];
}

#endif
