/* How a run is watched. The fleet itself does no I/O. */
#ifndef FLEET_OBSERVER_H
#define FLEET_OBSERVER_H

#include "fleet/request.h"
#include "fleet/sites.h"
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
    double kwh_used, kwh_charged; /* likewise, but 0 with no battery */
    double charge;                /* as a share; NaN with no battery */
    /* Of its next stop; null for none, or a warm-up's copy. */
    const struct trip *trip;
};

/* All the batteries together, after a drive or a change in power. */
struct supply {
    double time;
    double kwh, capacity;
    double kw; /* that they draw from now on */
};

/* What a site did. Its plugs' and queue's time counts only in the period. */
struct site_use {
    struct site site;
    double visits, waited, kwh;
    double mean_plugged, mean_queue, longest_queue;
};

/* Any function may be null. Changes come in time order, and sites last. */
struct observer {
    void (*outcome)(void *context, const struct outcome *outcome);
    void (*change)(void *context, const struct state_change *change);
    void *context;
    const struct observer *next;
    void (*supply)(void *context, const struct supply *supply);
    void (*site)(void *context, const struct site_use *use);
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
