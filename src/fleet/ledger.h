/* Records what happens, as it happens, and tells the observers. */
#ifndef FLEET_LEDGER_H
#define FLEET_LEDGER_H

#include "fleet/observer.h"
#include "fleet/scenario.h"

/* Seconds that taxis have spent in each state on duty. */
struct time_spent {
    double in_state[TAXI_OFF];
    double by_passengers;
};

struct ledger {
    const struct scenario *scenario;
    const struct observer *observers;

    /* The period runs from `start` to the last request that counts. */
    double start, last_request;
    uint32_t requests;
    double taxis[TAXI_STATES]; /* in each state now */
    double passengers;         /* aboard now */
    double counted_to;
    struct time_spent so_far, at_last_request, at_last_dropoff;

    struct service *groups;
    double *waits;
    size_t served, wait_capacity;
    double metres[TAXI_STATES];
    double kwh_used;
    double fares;
    bool has_fares;
    struct service bookings, wheelchairs;
    double shared, detours, parties_split;
};

/* When what taxis do with no rider starts to count: after any warm-up. */
static inline double counting_starts(const struct ledger *ledger)
{
    return ledger->scenario->period.warmup > 0 ? ledger->start : -INFINITY;
}

/* Every taxi starts off duty. `groups` is zeroed, with room for them all. */
struct ledger ledger_open(const struct scenario *scenario, uint32_t taxis,
                          struct service groups[],
                          const struct observer *observers);
void ledger_change(struct ledger *ledger, const struct state_change *change);
/* These two are for requests that count: when one falls due, and its fate. */
void ledger_request(struct ledger *ledger, double now);
void ledger_outcome(struct ledger *ledger, double now,
                    const struct outcome *outcome);
/* Frees what the ledger holds. */
struct result ledger_close(struct ledger *ledger,
                           const struct settings *settings);

#endif
