/* How a run is watched. The fleet itself does no I/O. */
#ifndef FLEET_OBSERVER_H
#define FLEET_OBSERVER_H

#include "fleet/request.h"
#include "fleet/state.h"
#include "input/demand.h"

/* The fate of a request, once delivered or lost. The warm-up's are left out. */
struct outcome {
    struct request request;
    const struct trip *trip;
    uint32_t taxi; /* from 1; 0 if lost */
    double wait, ride;
    double direct; /* the ride, had it not been shared */
    double fare;   /* its part of the party's, or NaN */
    bool on_time, has_shared;
};

/* A taxi changes its state, or sets off for another stop. */
struct state_change {
    double time;
    uint32_t taxi; /* from 1 */
    enum taxi_state before, state;
    unsigned passengers_before, passengers;
    struct spot spot;
    double metres; /* driven since its last change, if they count; or NaN */
    /* Of its next stop; null for none, or a warm-up's copy. */
    const struct trip *trip;
};

/* Either function may be null. Changes come in time order. */
struct observer {
    void (*outcome)(void *context, const struct outcome *outcome);
    void (*change)(void *context, const struct state_change *change);
    void *context;
    const struct observer *next;
};

static inline void service_add(struct service *service,
                               const struct outcome *outcome)
{
    service->requests++;
    service->on_time += outcome->on_time;
    service->lost += outcome->taxi == 0;
    service->waited += outcome->taxi ? outcome->wait : 0;
}

#endif
