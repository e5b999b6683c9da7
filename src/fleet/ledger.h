/* Records what happens, as it happens, and tells the observers. */
#ifndef FLEET_LEDGER_H
#define FLEET_LEDGER_H

#include "fleet/observer.h"

/* Seconds that taxis have spent in each state on duty. */
struct time_spent {
    double in_state[TAXI_OFF];
};

struct ledger {
    const struct observer *observers;
    double start;             /* of the period that counts */
    uint32_t warmup_requests; /* that came before it */

    double taxis[TAXI_STATES]; /* in each state now */
    double counted_to;
    struct time_spent so_far, in_period;

    struct service hours[HOURS_A_DAY];
    double *waits;
    size_t served, wait_capacity;
    double fares;
    bool has_fares;
};

/* Every taxi starts off duty. */
struct ledger ledger_open(double start, uint32_t taxis,
                          const struct observer *observers);
void ledger_request(struct ledger *ledger, double time);
void ledger_change(struct ledger *ledger, const struct state_change *change);
/* Its number counts the warm-up's requests too, until this takes them off. */
void ledger_outcome(struct ledger *ledger, double now, struct outcome *outcome);
/* Frees what the ledger holds. */
struct result ledger_close(struct ledger *ledger);

#endif
