/* Riders, from request to drop-off, and the index of those who wait. */
#include "config.h"

#include "fleet/electric.h"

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

    struct rider *rider = &riders->items[id];
    *rider = (struct rider){.request = *request,
                            .state = RIDER_BOOKED,
                            .older = NO_INDEX,
                            .newer = NO_INDEX,
                            .direct = NAN,
                            .picked_up = NAN};
    if (fleet->models_rides)
        rider->direct = travel_drive(&fleet->ride_travel, &request->origin,
                                     &request->dest, request->time)
                            .seconds;
    return id;
}

static void start_waiting(struct riders *riders, uint32_t id)
{
    struct rider *rider = &riders->items[id];

    rider->state = RIDER_WAITING;
    rider->older = riders->newest;
    if (riders->newest == NO_INDEX)
        riders->oldest = id;
    else
        riders->items[riders->newest].newer = id;
    riders->newest = id;
    locator_add(&riders->waiting, rider->request.origin, rider->number, id);
}

void fleet_release(struct fleet *fleet, uint32_t rider)
{
    struct rider *released = &fleet->riders.items[rider];

    assert(released->state == RIDER_BOOKED);
    released->state = RIDER_CALLING;
    released->number = fleet->arrived++;
    for (size_t i = 0; i < fleet->rule_count; i++)
        if (fleet->rules[i].rule->on_request)
            fleet->rules[i].rule->on_request(fleet, fleet->rules[i].state,
                                             rider);
    if (released->state == RIDER_CALLING)
        start_waiting(&fleet->riders, rider);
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

void prefetch_trip(const struct fleet *fleet, uint32_t trip)
{
    const struct scenario *scenario = fleet->scenario;
    const size_t first = scenario->period.first;

    prefetch(&scenario->demand->trips[trip], sizeof(struct trip));
    if (trip >= first && trip < scenario->period.end)
        __builtin_prefetch(&scenario->grouping.area_of[trip - first]);
}

void rider_assign(struct fleet *fleet, uint32_t id)
{
    struct rider *rider = &fleet->riders.items[id];

    prefetch_trip(fleet, rider->request.trip);
    if (rider->state == RIDER_WAITING)
        stop_waiting(&fleet->riders, rider);
    rider->state = RIDER_ASSIGNED;
}

static struct outcome outcome_of(const struct fleet *fleet,
                                 const struct rider *rider,
                                 const struct taxi *taxi)
{
    const double *values = fleet->settings.values;
    const struct request *request = &rider->request;
    const struct trip *trip = trip_of(fleet, rider);
    const double ride = ts_now(fleet->sim) - rider->picked_up;

    return (struct outcome){
        .request = *request,
        .trip = trip,
        .taxi = taxi ? taxi->index + 1 : 0,
        .wait = rider->picked_up - request->time,
        .ride = ride,
        .direct = fleet->models_rides ? rider->direct + values[SETTING_BOARDING]
                                      : ride,
        .fare = (double)trip->fare * request->load.passengers / request->party,
        .on_time = rider->picked_up <= request->time + values[SETTING_WITHIN],
        .has_shared = rider->has_shared,
    };
}

void rider_leave(struct fleet *fleet, uint32_t id, const struct taxi *taxi)
{
    struct rider *rider = &fleet->riders.items[id];

    assert((taxi != NULL) == (rider->state == RIDER_ABOARD));
    if (rider->state == RIDER_WAITING)
        stop_waiting(&fleet->riders, rider);
    if (rider->request.counts) {
        const struct outcome outcome = outcome_of(fleet, rider, taxi);

        ledger_outcome(&fleet->ledger, ts_now(fleet->sim), &outcome);
        if (!taxi && fleet->electric && is_out_of_range(fleet, id))
            fleet->electric->books.lost_out_of_range++;
    }
    rider->state = RIDER_GONE;
    rider->newer = fleet->riders.spare;
    fleet->riders.spare = id;
}

/*
 * Giving up changes nothing for the others, so it needs no event of its own.
 * The oldest gives up first; any who linger behind a booking are past
 * assigning.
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
