/* The waiting pool. Patience is equal, so the oldest gives up first. */
#include "config.h"

#include "fleet/fleet.h"

#include "base/memory.h"

#include <stdlib.h>

void waiting_init(struct fleet *fleet)
{
    fleet->waiting = (struct waiting_pool){
        .oldest = NO_INDEX, .newest = NO_INDEX, .spare = NO_INDEX};
    locator_init(&fleet->waiting.places, &fleet->space);
}

void waiting_free(struct fleet *fleet)
{
    locator_free(&fleet->waiting.places);
    free(fleet->waiting.riders);
}

void waiting_add(struct fleet *fleet, const struct rider *rider)
{
    struct waiting_pool *pool = &fleet->waiting;
    uint32_t id = pool->spare;

    if (id == NO_INDEX) {
        id = pool->used++;
        RESERVE(pool->riders, pool->capacity, pool->used);
    } else {
        pool->spare = pool->riders[id].newer;
    }
    pool->riders[id] = *rider;
    pool->riders[id].older = pool->newest;
    pool->riders[id].newer = NO_INDEX;
    *(pool->newest == NO_INDEX ? &pool->oldest
                               : &pool->riders[pool->newest].newer) = id;
    pool->newest = id;
    locator_add(&pool->places, rider->origin, rider->number, id);
}

const struct rider *waiting_remove(struct fleet *fleet, uint32_t id)
{
    struct waiting_pool *pool = &fleet->waiting;
    struct rider *rider = &pool->riders[id];

    __builtin_prefetch(&fleet->scenario->demand->trips[rider->request.trip]);
    locator_remove(&pool->places, rider->origin, rider->number);
    *(rider->older == NO_INDEX ? &pool->oldest
                               : &pool->riders[rider->older].newer) =
        rider->newer;
    *(rider->newer == NO_INDEX ? &pool->newest
                               : &pool->riders[rider->newer].older) =
        rider->older;
    rider->newer = pool->spare;
    pool->spare = id;
    return rider;
}

/* Giving up changes nothing for the others, so it needs no event of its own. */
void waiting_expire(struct fleet *fleet, bool everyone)
{
    const struct waiting_pool *pool = &fleet->waiting;

    while (pool->oldest != NO_INDEX &&
           (everyone ||
            ts_now(fleet->sim) - pool->riders[pool->oldest].request.time >
                fleet->settings.patience))
        fleet_settle(fleet, waiting_remove(fleet, pool->oldest), NULL, 0);
}
