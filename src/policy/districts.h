/* The books of repositioning: each district's taxis, requests and share. */
#ifndef POLICY_DISTRICTS_H
#define POLICY_DISTRICTS_H

#include "fleet/view.h"

/* The drives that bring taxis to a place. */
struct approaches {
    double count, seconds;
};

struct district {
    uint32_t taxis; /* that are parked here, or whose plans end here */
    uint32_t first_parked, last_parked; /* in order of arrival, or NO_INDEX */
    struct approaches approaches;       /* as remembered */

    double requests, since; /* as remembered; their ratio is the rate */
    struct spot stand;      /* where the latest began */
    bool in_demand;         /* on the list of that name */

    uint32_t waiting; /* riders with no taxi, while the fleet is shared */
    double load, root_load;
    uint32_t least, share; /* short below the one, spare above the other */

    uint32_t offered; /* its taxi among the spares, or NO_INDEX */
    struct spot offered_at;
};

struct districts {
    struct keymap index;
    struct district *items;
    size_t capacity;

    struct member *members; /* by taxi */
    uint32_t taxis;
    struct approaches approaches; /* all so far */
    struct taxi_set *spares; /* the longest parked, of each district with any */
    uint32_t spare_count;

    double first_request; /* its time */
    uint64_t requests;

    uint32_t *in_demand; /* the others have no share, and cost no time */
    size_t in_demand_count, in_demand_capacity;
};

/* districts.c */
void districts_init(struct districts *districts, struct fleet *fleet);
void districts_free(struct districts *districts);
/* The index of the district that a rider calls from, now in demand. */
uint32_t district_of_rider(struct districts *districts,
                           const struct fleet *fleet,
                           const struct rider *rider);
/* Counts the request, and gives the same. */
uint32_t note_request(struct districts *districts, const struct fleet *fleet,
                      const struct rider *rider);
void note_taxi(struct districts *districts, const struct taxi *taxi);
/* Replaces the district's taxi among the spares. */
void offer_spare(struct districts *districts, const struct fleet *fleet,
                 struct district *district, uint32_t taxi);

/* After a change to the district's taxis or share. */
static inline void update_spare(struct districts *districts,
                                const struct fleet *fleet,
                                struct district *district)
{
    const uint32_t spare =
        district->taxis > district->share ? district->first_parked : NO_INDEX;

    if (spare != district->offered)
        offer_spare(districts, fleet, district, spare);
}

/* shares.c: sets each district's `share` and `least`. */
void share_out(struct districts *districts, const struct fleet *fleet);

#endif
