/* The cheapest way to fit one rider's two stops into some taxi's plan. */
#ifndef POLICY_INSERTION_H
#define POLICY_INSERTION_H

#include "fleet/view.h"

/* A second of any rider's time counts as this many of driving. */
#define RIDER_WEIGHT 2
enum { MOST_RIDERS_A_SEAT = 3 }; /* in one plan */

/* Start as {0}. It keeps its memory from one rider to the next. */
struct insertion {
    struct fleet *fleet;
    uint32_t rider;
    /* The best so far. Its cost leaves out the rider's own direct ride. */
    uint32_t taxi;
    double cost;
    struct stop *best, *trial;
    uint32_t count;
    size_t best_capacity, trial_capacity;
};

void insertion_begin(struct insertion *insertion, struct fleet *fleet,
                     uint32_t rider);
void insertion_try(struct insertion *insertion, uint32_t taxi);
/* Assigns the best, and is false if there is none. */
bool insertion_commit(const struct insertion *insertion);
void insertion_free(struct insertion *insertion);

#endif
