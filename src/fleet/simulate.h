/* One run of one fleet. */
#ifndef FLEET_SIMULATE_H
#define FLEET_SIMULATE_H

#include "fleet/observer.h"
#include "fleet/rule.h"
#include "fleet/scenario.h"

struct run {
    struct settings settings;
    struct policy policy;
    const struct observer *observers;
    struct result result;
    struct service *groups; /* where to put those too, zeroed; or null */
};

/* Fills in the result. Takes a fresh engine, and resets it for the next run. */
bool simulate(ts_sim *sim, const struct scenario *scenario, struct run *run,
              struct failure *failure);

#endif
