/* The idle pool: parked taxis, and moving ones where they have got to. */
#include "config.h"

#include "fleet/fleet.h"

#include "base/memory.h"
#include "base/order.h"

#include <stdlib.h>

/* Moving a taxi in the index costs about as much as this many looks at it. */
enum { LOOKS_PER_UPDATE = 6 };

void idle_init(struct fleet *fleet)
{
    locator_init(&fleet->idle.parked, &fleet->space);
    locator_init(&fleet->idle.moving, &fleet->space);
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        fleet->idle.top_speed =
            larger(fleet->idle.top_speed, fleet->space.speeds[hour]);
}

void idle_free(struct fleet *fleet)
{
    locator_free(&fleet->idle.parked);
    locator_free(&fleet->idle.moving);
}

void idle_add(struct taxi *taxi)
{
    struct idle_pool *idle = &taxi->fleet->idle;
    const bool moving = taxi->state == TAXI_REPOSITION;

    if (moving && idle->moving.count == 0)
        idle->noted_at = ts_now(taxi->fleet->sim);
    locator_add(moving ? &idle->moving : &idle->parked, taxi->spot, taxi->key,
                taxi->index);
}

void idle_remove(struct taxi *taxi)
{
    struct fleet *fleet = taxi->fleet;
    const bool moving = taxi->state == TAXI_REPOSITION;
    double delay = 0;

    locator_remove(moving ? &fleet->idle.moving : &fleet->idle.parked,
                   taxi->spot, taxi->key);
    if (moving)
        taxi->spot =
            leg_position(&fleet->space, &taxi->leg, ts_now(fleet->sim), &delay);
}

static void note_movers(struct fleet *fleet)
{
    struct idle_pool *idle = &fleet->idle;
    uint32_t *movers = allocate(idle->moving.count, sizeof *movers);
    const uint32_t *end = locator_list(&idle->moving, movers);

    for (const uint32_t *mover = movers; mover < end; mover++) {
        idle_remove(&fleet->taxis[*mover]);
        idle_add(&fleet->taxis[*mover]);
    }
    idle->noted_at = ts_now(fleet->sim);
    idle->wasted = 0;
    free(movers);
}

/* Looks wider by as far as a mover can have come, then at where it truly is. */
struct wide_search {
    struct search wide, *true_search;
    struct fleet *fleet;
    double slack;
};

static void follow(struct wide_search *search)
{
    const struct search *limits = search->true_search;

    search->wide.reach = limits->reach + search->slack;
    search->wide.tie_reach =
        limits->tie_reach > 0 ? limits->tie_reach + search->slack : 0;
    search->wide.tie_key = limits->tie_key;
}

static void visit_mover(struct search *wide, const struct entry *entry,
                        double noted_drive)
{
    struct wide_search *search = (struct wide_search *)wide;
    struct fleet *fleet = search->fleet;
    double delay = 0;
    const struct spot spot =
        leg_position(&fleet->space, &fleet->taxis[entry->id].leg,
                     ts_now(fleet->sim), &delay);
    const double drive =
        delay + space_drive(&fleet->space, spot, wide->at, wide->speed);

    (void)noted_drive;
    fleet->idle.wasted++;
    if (drive > search->true_search->reach || isinf(drive))
        return;
    search->true_search->visit(search->true_search, entry, drive);
    follow(search);
}

void idle_search(struct fleet *fleet, struct search *search)
{
    struct idle_pool *idle = &fleet->idle;

    locator_search(&idle->parked, search);
    if (idle->moving.count == 0)
        return;
    if (idle->wasted > LOOKS_PER_UPDATE * (idle->moving.count + 8))
        note_movers(fleet);

    const double age = ts_now(fleet->sim) - idle->noted_at;
    struct wide_search wider = {*search, search, fleet,
                                age * idle->top_speed / search->speed + 1e-6};
    wider.wide.visit = visit_mover;
    follow(&wider);
    locator_search(&idle->moving, &wider.wide);
}
