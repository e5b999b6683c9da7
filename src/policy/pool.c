/* Shared rides: each rider joins the plan in which that costs least. */
#include "config.h"

#include "policy/rules.h"

#include "base/memory.h"
#include "policy/candidates.h"
#include "policy/insertion.h"

#include <stdlib.h>

enum { RETRIED_AT_A_STOP = 8 }; /* of the waiting riders, the nearest */

struct taxi_search {
    struct search search;
    struct insertion *insertion;
    double wait_starts; /* from now; above 0 for a booking */
    double slack; /* for loaded taxis, if they are quicker than empty ones */
};

static void try_taxi(struct search *search, const struct entry *entry,
                     double drive)
{
    const struct taxi_search *taxis = (struct taxi_search *)search;

    (void)drive;
    insertion_try(taxis->insertion, entry->id);
    /* From farther off, the rider's wait alone would cost more. */
    search->reach = smaller(
        search->reach, taxis->slack * (taxis->wait_starts +
                                       taxis->insertion->cost / RIDER_WEIGHT) +
                           1e-6);
}

static void on_request(struct fleet *fleet, void *state, uint32_t rider)
{
    const struct request *request = &fleet_riders(fleet)[rider].request;
    const double now = fleet_now(fleet);
    const double slack =
        larger(fleet_settings(fleet)->values[SETTING_EMPTY_TIME], 1);
    struct taxi_search taxis = {
        .search = {.at = request->origin,
                   .inbound = true,
                   .speed = fleet_speed(fleet),
                   .reach = slack * (request->deadline - now) + 1e-6,
                   .tie_reach = INFINITY,
                   .tie_key = UINT32_MAX,
                   .visit = try_taxi},
        .insertion = state,
        .wait_starts = request->time - now,
        .slack = slack,
    };

    insertion_begin(state, fleet, rider);
    available_search_loosely(fleet, &taxis.search);
    insertion_commit(state);
}

/* False if none of the nearest waiting riders fits. */
static bool take_waiting_rider(struct fleet *fleet, struct insertion *insertion,
                               uint32_t taxi)
{
    struct match riders[RETRIED_AT_A_STOP];
    const size_t count =
        best_riders(fleet, taxi, NEAREST_FIRST, riders, RETRIED_AT_A_STOP);

    for (size_t i = 0; i < count; i++) {
        insertion_begin(insertion, fleet, riders[i].id);
        insertion_try(insertion, taxi);
        if (insertion_commit(insertion))
            return true;
    }
    return false;
}

static void on_free_taxi(struct fleet *fleet, void *state,
                         const struct taxi *taxi)
{
    while (take_waiting_rider(fleet, state, taxi->index))
        continue;
}

static void *begin(struct fleet *fleet)
{
    (void)fleet;
    return allocate(1, sizeof(struct insertion));
}

static void end(void *state)
{
    insertion_free(state);
    free(state);
}

const struct rule pool_rule = {
    .setting = SETTING_DISPATCH,
    .name = "pool",
    .assumption = "shared rides",
    .uses = UINT64_C(1) << SETTING_MAX_DETOUR,
    .shares_rides = true,
    .begin = begin,
    .end = end,
    .on_request = on_request,
    .on_free_taxi = on_free_taxi,
};
