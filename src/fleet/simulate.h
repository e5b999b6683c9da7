/* One run of one fleet: what goes in, what comes out, and how to watch. */
#ifndef FLEET_SIMULATE_H
#define FLEET_SIMULATE_H

#include "fleet/space.h"
#include "input/roster.h"

/* What the runs of a study share. They only read it. */
struct scenario {
    const struct demand *demand;
    const struct space *space;
    const struct roster *roster; /* or null */
    size_t first, end;           /* the trips of the period */
    double start; /* of the period; the warm-up counts from here */
    double warmup;
    double spread; /* the interval that rounded times are spread over, or 0 */
};

struct fleet_settings {
    uint32_t taxis;
    size_t dispatch; /* an index into dispatch_names */
    bool reposition;
    double batch_interval, patience, boarding, within, scale;
    double speed; /* 0 for the space's own */
    uint64_t seed;
};

extern const char *const dispatch_names[]; /* ends in null */

enum metric {
    METRIC_REQUESTS,
    METRIC_SERVED,
    METRIC_LOST,
    METRIC_SERVICE_LEVEL,
    METRIC_SERVED_SHARE,
    METRIC_WAIT_MEAN,
    METRIC_WAIT_P50,
    METRIC_WAIT_P90,
    METRIC_WAIT_P99,
    METRIC_WAIT_MAX,
    METRIC_OCCUPIED_SHARE,
    METRIC_PICKUP_SHARE,
    METRIC_REPOSITION_SHARE,
    METRIC_IDLE_SHARE,
    METRIC_EMPTY_SHARE,
    METRIC_TAXI_HOURS,
    METRIC_REVENUE,
    METRIC_COUNT
};

/* How some group of requests fared. */
struct service {
    double requests, on_time, lost, waited;
};

struct result {
    double metrics[METRIC_COUNT]; /* NaN where there is nothing to measure */
    struct service hours[HOURS_A_DAY];
};

/* The fate of a request. Those in the warm-up are not reported. */
struct outcome {
    uint32_t number; /* in time order, from 0 */
    const struct trip *trip;
    uint32_t copy; /* 0 for the trip itself; --scale makes more */
    uint32_t taxi; /* from 1; 0 if lost */
    double time, wait, ride;
    bool on_time;
};

enum taxi_state {
    TAXI_OCCUPIED,
    TAXI_PICKUP,
    TAXI_REPOSITION,
    TAXI_IDLE,
    TAXI_OFF,
    TAXI_STATES
};

struct state_change {
    double time;
    uint32_t taxi;
    enum taxi_state before, state;
    struct spot spot;
    const struct outcome *rider; /* being fetched or carried; else null */
};

/* Either function may be null. Changes come in time order; outcomes nearly. */
struct observer {
    void (*outcome)(void *context, const struct outcome *outcome);
    void (*change)(void *context, const struct state_change *change);
    void *context;
    const struct observer *next;
};

/* Takes a fresh engine, and leaves it reset for the next run. */
bool simulate(ts_sim *sim, const struct scenario *scenario,
              const struct fleet_settings *settings,
              const struct observer *observers, struct result *result,
              struct failure *failure);

/* requests.c: the most rides under way at once, had nobody waited. */
uint32_t peak_rides(const struct scenario *scenario,
                    const struct fleet_settings *settings);

static inline void service_add(struct service *service,
                               const struct outcome *outcome)
{
    service->requests++;
    service->on_time += outcome->on_time;
    service->lost += outcome->taxi == 0;
    service->waited += outcome->taxi ? outcome->wait : 0;
}

static inline void service_join(struct service *sum, const struct service *part)
{
    sum->requests += part->requests;
    sum->on_time += part->on_time;
    sum->lost += part->lost;
    sum->waited += part->waited;
}

#endif
