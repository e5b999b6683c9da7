/* The index of available taxis: parked, or moving and partly along the way. */
#include "config.h"

#include "fleet/fleet.h"

#include "base/memory.h"
#include "base/order.h"

#include <assert.h>
#include <stdlib.h>

/* Moving a taxi in the index costs about as much as this many looks at it. */
enum { LOOKS_PER_UPDATE = 6 };
enum { FETCHED_AHEAD = 4 }; /* taxis */

void available_init(struct fleet *fleet)
{
    struct available_taxis *available = &fleet->available;

    locator_init(&available->parked, &fleet->travel);
    locator_init(&available->moving, &fleet->travel);
}

void available_free(struct fleet *fleet)
{
    locator_free(&fleet->available.parked);
    locator_free(&fleet->available.moving);
}

/* In the travel model's own units a second. */
static double speed_on(const struct travel *travel, const struct leg *leg)
{
    const double seconds = leg->end - leg->start;
    const double effort = seconds * travel_speed(travel, leg->start);

    return seconds > 0 ? curve_length(&travel->curve, effort) / seconds : 0;
}

/* A listed taxi keeps its state until it is removed. */
static struct locator *index_for(const struct taxi *taxi)
{
    struct available_taxis *available = &taxi->fleet->available;

    return taxi->state == TAXI_IDLE ? &available->parked : &available->moving;
}

static void note_speed(const struct taxi *taxi)
{
    struct fleet *fleet = taxi->fleet;
    const struct travel *travel =
        taxi->aboard.passengers > 0 ? &fleet->ride_travel : &fleet->travel;

    fleet->available.top_speed =
        larger(fleet->available.top_speed, speed_on(travel, &taxi->leg));
}

/* In a plane. Gives where it is to be listed. */
static struct point note_mover(void *context, uint32_t index)
{
    struct fleet *fleet = context;
    struct taxi *taxi = &fleet->taxis[index];

    note_speed(taxi);
    taxi->spot =
        travel_position(&fleet->travel, &taxi->leg, fleet->available.noted_for)
            .spot;
    return taxi->spot.point;
}

void available_add(struct taxi *taxi)
{
    struct fleet *fleet = taxi->fleet;
    struct available_taxis *available = &fleet->available;

    assert(is_open(taxi) && !taxi->is_listed);
    taxi->is_listed = true;
    if (taxi->state != TAXI_IDLE) {
        if (available->moving.count == 0)
            available->noted_at = available->noted_for = ts_now(fleet->sim);
        if (fleet->travel.model->is_plane)
            note_mover(fleet, taxi->index);
        else
            note_speed(taxi);
    }
    locator_add(index_for(taxi), taxi->spot, taxi->key, taxi->index);
}

void available_remove(struct taxi *taxi)
{
    if (!taxi->is_listed)
        return;
    locator_remove(index_for(taxi), taxi->spot, taxi->key);
    taxi->is_listed = false;
    if (taxi->state != TAXI_IDLE)
        taxi->spot = fleet_position(taxi->fleet, taxi->index).spot;
}

size_t available_count(const struct fleet *fleet)
{
    return fleet->available.parked.count + fleet->available.moving.count;
}

void available_list(const struct fleet *fleet, uint32_t taxis[])
{
    locator_list(&fleet->available.moving,
                 locator_list(&fleet->available.parked, taxis));
}

static void list_movers_again(struct fleet *fleet)
{
    struct available_taxis *available = &fleet->available;
    uint32_t *movers = allocate(available->moving.count, sizeof *movers);
    const uint32_t *end = locator_list(&available->moving, movers);

    for (const uint32_t *mover = movers; mover < end; mover++) {
        if (end - mover > FETCHED_AHEAD)
            prefetch(&fleet->taxis[mover[FETCHED_AHEAD]], sizeof(struct taxi));
        available_remove(&fleet->taxis[*mover]);
        available_add(&fleet->taxis[*mover]);
    }
    free(movers);
}

/*
 * In a plane, each is listed where it will be halfway to the next time, so it
 * is half as far out. On roads, the way back from there could be long.
 */
static void note_movers(struct fleet *fleet)
{
    struct available_taxis *available = &fleet->available;
    const double now = ts_now(fleet->sim);

    available->top_speed = 0;
    available->noted_for = now;
    if (fleet->travel.model->is_plane) {
        available->noted_for += (now - available->noted_at) / 2;
        locator_move_all(&available->moving, note_mover, fleet);
    } else {
        list_movers_again(fleet);
    }
    available->noted_at = now;
    available->wasted = 0;
}

/* Looks wider by as far as a mover can have come, then at where it truly is. */
struct wide_search {
    struct search wide, *true_search;
    struct fleet *fleet;
    double now;
    double moved;  /* at most */
    double radius; /* of the true search, in a plane */
};

static double length_of(const struct wide_search *search, double reach)
{
    return curve_length(&search->fleet->travel.curve,
                        reach * search->wide.speed);
}

static double widened(const struct wide_search *search, double length)
{
    return curve_effort(&search->fleet->travel.curve, length + search->moved) /
               search->wide.speed +
           1e-6;
}

static void follow(struct wide_search *search)
{
    const struct search *limits = search->true_search;
    const double length = length_of(search, limits->reach);

    search->radius =
        search->fleet->travel.model->is_plane ? length + 1e-6 : INFINITY;
    search->wide.reach = widened(search, length);
    if (limits->tie_reach == limits->reach)
        search->wide.tie_reach = search->wide.reach;
    else if (limits->tie_reach > 0)
        search->wide.tie_reach =
            widened(search, length_of(search, limits->tie_reach));
    else
        search->wide.tie_reach = 0;
    search->wide.tie_key = limits->tie_key;
}

static void pass_on(struct wide_search *search, const struct entry *entry,
                    double drive)
{
    struct search *limits = search->true_search;
    const struct search before = *limits;

    limits->visit(limits, entry, drive);
    if (limits->reach != before.reach ||
        limits->tie_reach != before.tie_reach ||
        limits->tie_key != before.tie_key)
        follow(search);
}

static void visit_mover(struct search *wide, const struct entry *entry,
                        double noted_drive)
{
    struct wide_search *search = (struct wide_search *)wide;
    struct fleet *fleet = search->fleet;
    const struct travel *travel = &fleet->travel;
    const struct position position =
        travel_position(travel, &fleet->taxis[entry->id].leg, search->now);

    (void)noted_drive;
    fleet->available.wasted++;
    if (distance(position.spot.point, wide->at.point) > search->radius)
        return;

    const double drive =
        position.delay +
        travel->model->drive(travel, &position.spot, &wide->at, wide->speed)
            .seconds;
    if (drive <= search->true_search->reach && isfinite(drive))
        pass_on(search, entry, drive);
}

static void pass_on_mover(struct search *wide, const struct entry *entry,
                          double noted_drive)
{
    struct wide_search *search = (struct wide_search *)wide;

    search->fleet->available.wasted += noted_drive > search->true_search->reach;
    pass_on(search, entry, noted_drive);
}

void idle_search(const struct fleet *fleet, struct search *search)
{
    locator_search(&fleet->available.parked, search);
}

static void search_movers(struct fleet *fleet, struct search *search,
                          void (*visit)(struct search *, const struct entry *,
                                        double))
{
    struct available_taxis *available = &fleet->available;
    if (available->moving.count == 0)
        return;
    if (available->wasted > LOOKS_PER_UPDATE * (available->moving.count + 8))
        note_movers(fleet);

    const double now = ts_now(fleet->sim);
    struct wide_search wider = {.wide = *search,
                                .true_search = search,
                                .fleet = fleet,
                                .now = now,
                                .moved = fabs(now - available->noted_for) *
                                             available->top_speed +
                                         fleet->travel.overhead};
    wider.wide.visit = visit;
    wider.wide.wants_no_drives = visit == visit_mover;
    follow(&wider);
    locator_search(&available->moving, &wider.wide);
}

void available_search(struct fleet *fleet, struct search *search)
{
    idle_search(fleet, search);
    search_movers(fleet, search, visit_mover);
}

void available_search_loosely(struct fleet *fleet, struct search *search)
{
    idle_search(fleet, search);
    search_movers(fleet, search, pass_on_mover);
}
