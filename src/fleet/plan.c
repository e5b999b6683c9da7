/* Checks a plan and hands it to its taxi. */
#include "config.h"

#include "fleet/fleet.h"

#include "base/memory.h"

const struct spot *stop_spot(const struct fleet *fleet, const struct stop *stop)
{
    if (stop->kind == STOP_STAND)
        return &stop->stand;

    const struct request *request = &fleet->riders.items[stop->rider].request;
    return stop->kind == STOP_PICKUP ? &request->origin : &request->dest;
}

static bool needs_a_taxi(const struct fleet *fleet, uint32_t id)
{
    return id < fleet->riders.used &&
           (fleet->riders.items[id].state == RIDER_CALLING ||
            fleet->riders.items[id].state == RIDER_WAITING);
}

static bool is_picked_up(const struct stop stops[], uint32_t count,
                         uint32_t rider)
{
    for (uint32_t i = 0; i < count; i++)
        if (stops[i].kind == STOP_PICKUP && stops[i].rider == rider)
            return true;
    return false;
}

/* A plan is one stand, or riders who are each picked up and then delivered. */
static enum refusal check_riders(const struct fleet *fleet,
                                 const struct stop stops[], uint32_t count)
{
    uint32_t aboard = NO_INDEX;

    if (count == 1 && stops[0].kind == STOP_STAND)
        return ACCEPTED;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t rider = stops[i].rider;

        if (stops[i].kind == STOP_DROPOFF && rider == aboard &&
            aboard != NO_INDEX)
            aboard = NO_INDEX;
        else if (stops[i].kind != STOP_PICKUP)
            return STOPS_OUT_OF_ORDER;
        else if (!needs_a_taxi(fleet, rider) || is_picked_up(stops, i, rider))
            return RIDER_NOT_WAITING;
        else if (aboard != NO_INDEX)
            return NO_SEAT;
        else
            aboard = rider;
    }
    return count > 0 && aboard == NO_INDEX ? ACCEPTED : STOPS_OUT_OF_ORDER;
}

/* A ride can last any time, so behind one no deadline can be promised. */
static enum refusal check_times(const struct fleet *fleet,
                                const struct stop stops[], uint32_t count,
                                double first_arrival)
{
    if (isinf(first_arrival))
        return NO_ROUTE_TO_STOP;
    for (uint32_t i = 0; i < count; i++) {
        if (stops[i].kind != STOP_PICKUP)
            continue;

        const struct request *request =
            &fleet->riders.items[stops[i].rider].request;
        if ((i == 0 ? first_arrival : INFINITY) > request->deadline)
            return TOO_LATE;
        if (i > 0 && isinf(fleet_drive(fleet, stop_spot(fleet, &stops[i - 1]),
                                       &request->origin)
                               .seconds))
            return NO_ROUTE_TO_STOP;
    }
    return ACCEPTED;
}

static void replace_plan(struct plan *plan, const struct stop stops[],
                         uint32_t count)
{
    if (count > plan->capacity) {
        plan->stops = reallocate(plan->stops, count, sizeof *stops);
        plan->capacity = count;
    }
    for (uint32_t i = 0; i < count; i++)
        plan->stops[i] = stops[i];
    plan->next = 0;
    plan->count = count;
}

enum refusal fleet_assign(struct fleet *fleet, uint32_t taxi,
                          const struct stop stops[], uint32_t count)
{
    const double now = ts_now(fleet->sim);

    if (taxi >= fleet->taxi_count || !is_available(&fleet->taxis[taxi]) ||
        now >= fleet->taxis[taxi].shift_end)
        return TAXI_NOT_AVAILABLE;

    enum refusal refusal = check_riders(fleet, stops, count);
    if (refusal != ACCEPTED)
        return refusal;

    const struct position position = fleet_position(fleet, taxi);
    const double drive = travel_drive(&fleet->travel, &position.spot,
                                      stop_spot(fleet, stops), now)
                             .seconds;
    refusal = check_times(fleet, stops, count, now + (position.delay + drive));
    if (refusal != ACCEPTED)
        return refusal;

    for (uint32_t i = 0; i < count; i++)
        if (stops[i].kind == STOP_PICKUP)
            rider_assign(fleet, stops[i].rider);
    replace_plan(&fleet->taxis[taxi].plan, stops, count);
    taxi_redirect(&fleet->taxis[taxi], position, drive);
    return ACCEPTED;
}
