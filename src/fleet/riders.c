/* Riders, from request to drop-off, and the index of those who wait. */
#include "config.h"

#include "fleet/fleet.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>

void riders_init(struct fleet *fleet)
{
    fleet->riders = (struct riders){
        .oldest = NO_INDEX, .newest = NO_INDEX, .spare = NO_INDEX};
    locator_init(&fleet->riders.waiting, &fleet->travel);
}

void riders_free(struct fleet *fleet)
{
    locator_free(&fleet->riders.waiting);
    free(fleet->riders.items);
}

uint32_t rider_arrive(struct fleet *fleet, const struct request *request)
{
    struct riders *riders = &fleet->riders;
    uint32_t id = riders->spare;

    if (id == NO_INDEX) {
        id = riders->used++;
        RESERVE(riders->items, riders->capacity, riders->used);
    } else {
        riders->spare = riders->items[id].newer;
    }
    riders->items[id] = (struct rider){
        .request = *request,
        .state = RIDER_CALLING,
        .number = fleet->arrived++,
        .older = NO_INDEX,
        .newer = NO_INDEX,
        .outcome = request->counts
                       ? ledger_request(&fleet->ledger, request->time)
                       : NO_INDEX,
        .picked_up = NAN};
    return id;
}

void rider_wait(struct fleet *fleet, uint32_t id)
{
    struct riders *riders = &fleet->riders;
    struct rider *rider = &riders->items[id];

    assert(rider->state == RIDER_CALLING);
    rider->state = RIDER_WAITING;
    rider->older = riders->newest;
    if (riders->newest == NO_INDEX)
        riders->oldest = id;
    else
        riders->items[riders->newest].newer = id;
    riders->newest = id;
    locator_add(&riders->waiting, rider->request.origin, rider->number, id);
}

static void stop_waiting(struct riders *riders, const struct rider *rider)
{
    locator_remove(&riders->waiting, rider->request.origin, rider->number);
    if (rider->older == NO_INDEX)
        riders->oldest = rider->newer;
    else
        riders->items[rider->older].newer = rider->newer;
    if (rider->newer == NO_INDEX)
        riders->newest = rider->older;
    else
        riders->items[rider->newer].older = rider->older;
}

void rider_assign(struct fleet *fleet, uint32_t id)
{
    struct rider *rider = &fleet->riders.items[id];

    __builtin_prefetch(trip_of(fleet, rider));
    if (rider->state == RIDER_WAITING)
        stop_waiting(&fleet->riders, rider);
    rider->state = RIDER_ASSIGNED;
}

void rider_leave(struct fleet *fleet, uint32_t id, const struct taxi *taxi)
{
    struct rider *rider = &fleet->riders.items[id];
    const struct request *request = &rider->request;
    const double on_time_until =
        request->time + fleet->settings.values[SETTING_WITHIN];

    assert((taxi != NULL) == (rider->state == RIDER_ABOARD));
    if (rider->state == RIDER_WAITING)
        stop_waiting(&fleet->riders, rider);
    if (request->counts)
        ledger_outcome(&fleet->ledger, ts_now(fleet->sim),
                       &(struct outcome){
                           .number = rider->outcome,
                           .trip = trip_of(fleet, rider),
                           .copy = request->copy,
                           .taxi = taxi ? taxi->index + 1 : 0,
                           .time = request->time,
                           .wait = rider->picked_up - request->time,
                           .ride = ts_now(fleet->sim) - rider->picked_up,
                           .on_time = rider->picked_up <= on_time_until,
                       });
    rider->state = RIDER_GONE;
    rider->newer = fleet->riders.spare;
    fleet->riders.spare = id;
}

/*
 * Giving up changes nothing for the others, so it needs no event of its own.
 * Patience is equal, so the oldest gives up first.
 */
void riders_give_up(struct fleet *fleet, double time)
{
    const struct riders *riders = &fleet->riders;

    while (riders->oldest != NO_INDEX &&
           riders->items[riders->oldest].request.deadline < time)
        rider_leave(fleet, riders->oldest, NULL);
}

size_t waiting_count(const struct fleet *fleet)
{
    return fleet->riders.waiting.count;
}

uint32_t waiting_oldest(const struct fleet *fleet)
{
    return fleet->riders.oldest;
}

void waiting_search(const struct fleet *fleet, struct search *search)
{
    locator_search(&fleet->riders.waiting, search);
}
