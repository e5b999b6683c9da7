/*
 * A taxi above --charge-at may still lack the range for some ride. If no other
 * can take that rider, one idle taxi at a time charges early.
 */
#include "config.h"

#include "policy/rules.h"

#include "base/memory.h"
#include "policy/candidates.h"
#include "policy/charging.h"

#include <stdlib.h>

enum { RIDERS_LOOKED_AT = 8 }; /* by a free taxi: those who have waited most */

struct long_rides {
    /* By rider's id: the last taxi sent, and the `number` it was sent for. */
    struct errand {
        uint32_t taxi, number;
    } * errands;
    size_t capacity;
};

static bool is_seen_to(const struct long_rides *rides,
                       const struct fleet *fleet, uint32_t rider)
{
    if (rider >= rides->capacity)
        return false;

    const struct errand *errand = &rides->errands[rider];
    return errand->number == fleet_riders(fleet)[rider].number &&
           is_away_charging(&fleet_taxis(fleet)[errand->taxi]);
}

static bool would_gain(struct fleet *fleet, uint32_t taxi, uint32_t rider)
{
    const struct taxi *idle = &fleet_taxis(fleet)[taxi];

    return !has_range_for(fleet, taxi, rider) &&
           least_seconds_to_charge(fleet, taxi) > 0 &&
           fits_in(fleet_riders(fleet)[rider].request.load, idle->room);
}

/* Unless it would be of no use, or the taxi cannot go. */
static void charge_for(struct long_rides *rides, struct fleet *fleet,
                       uint32_t taxi, uint32_t rider)
{
    struct match able;

    if (is_seen_to(rides, fleet, rider) || is_out_of_range(fleet, rider) ||
        best_taxis(fleet, rider, NEAREST_FIRST, &able, 1) > 0 ||
        !send_to_site(fleet, taxi, best_site(fleet, taxi, MAY_QUEUE)))
        return;

    size_t known = rides->capacity;
    RESERVE(rides->errands, rides->capacity, (size_t)rider + 1);
    for (; known < rides->capacity; known++)
        rides->errands[known] = (struct errand){0, NO_INDEX};
    rides->errands[rider] =
        (struct errand){taxi, fleet_riders(fleet)[rider].number};
}

static void on_request(struct fleet *fleet, void *state, uint32_t rider)
{
    const struct request *request = &fleet_riders(fleet)[rider].request;

    if (fleet_riders(fleet)[rider].state != RIDER_CALLING)
        return;
    /* This spares a search for each rider who merely awaits a batch. */
    if (waiting_count(fleet) > 0 && is_short_ride(fleet, rider))
        return;

    struct nearest_entry idle = search_around(
        fleet, request->origin, request->deadline - fleet_now(fleet));
    idle_search(fleet, &idle.search);
    if (idle.found != NO_INDEX && would_gain(fleet, idle.found, rider))
        charge_for(state, fleet, idle.found, rider);
}

static void on_free_taxi(struct fleet *fleet, void *state,
                         const struct taxi *taxi)
{
    uint32_t rider = waiting_oldest(fleet);

    for (int left = RIDERS_LOOKED_AT;
         left > 0 && rider != NO_INDEX && taxi->state == TAXI_IDLE; left--) {
        if (would_gain(fleet, taxi->index, rider))
            charge_for(state, fleet, taxi->index, rider);
        rider = fleet_riders(fleet)[rider].newer;
    }
}

static void *begin(struct fleet *fleet)
{
    (void)fleet;
    return allocate(1, sizeof(struct long_rides));
}

static void end(void *state)
{
    struct long_rides *rides = state;

    free(rides->errands);
    free(rides);
}

const struct rule long_rides_rule = {
    .setting = SETTING_COUNT,
    .needs_batteries = true,
    .begin = begin,
    .end = end,
    .on_request = on_request,
    .on_free_taxi = on_free_taxi,
};
