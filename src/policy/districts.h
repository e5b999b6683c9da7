/* The books of repositioning: each district's taxis, requests and share. */
#ifndef POLICY_DISTRICTS_H
#define POLICY_DISTRICTS_H

#include "fleet/view.h"

/* The drives that bring taxis to a place. Whole seconds, so sums are exact. */
struct approaches {
    double count, seconds;
};

struct district {
    uint32_t taxis; /* that are parked here, or whose plans end here */
    uint32_t first_parked, last_parked; /* in order of arrival, or NO_INDEX */
    struct approaches approaches;       /* the latest of each of those taxis */

    uint32_t requests; /* among those remembered */
    struct spot stand; /* where the latest began */
    bool in_demand;    /* on the list of that name */

    uint32_t waiting; /* riders with no taxi, at the last review */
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
    uint32_t fleet_size, taxis;
    struct approaches approaches;
    struct taxi_set *spares; /* the longest parked, of each district with any */

    /* The latest requests, in a ring. */
    struct call {
        double time;
        uint32_t district;
    } * calls;
    size_t call_count, call_capacity, oldest_call;

    uint32_t *in_demand; /* only these can have a share */
    size_t in_demand_count, in_demand_capacity;
};

/* districts.c */
void districts_init(struct districts *districts, const struct fleet *fleet,
                    size_t requests_per_taxi);
void districts_free(struct districts *districts);
/* The index of the district that a rider calls from, which is then in demand.
 */
uint32_t district_of_rider(struct districts *districts,
                           const struct fleet *fleet,
                           const struct rider *rider);
void note_request(struct districts *districts, uint32_t index, double time);
void note_taxi(struct districts *districts, const struct taxi *taxi);
/* After a change to the district's share. */
void update_spare(struct districts *districts, const struct fleet *fleet,
                  struct district *district);

/* shares.c: sets each district's `share`, and `least` to keep `margin_kept`. */
void share_out(struct districts *districts, const struct fleet *fleet,
               double margin_kept);

#endif
