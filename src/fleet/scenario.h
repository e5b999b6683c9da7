/* What the runs of a study share. They only read it. */
#ifndef FLEET_SCENARIO_H
#define FLEET_SCENARIO_H

#include "fleet/groups.h"
#include "fleet/settings.h"
#include "input/roster.h"
#include "travel/travel.h"

struct scenario {
    const struct demand *demand;
    const struct travel *travel;
    const struct roster *roster; /* or null */
    struct period period;
    struct grouping grouping;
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

#endif
