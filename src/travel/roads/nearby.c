/*
 * Searches an index on the roads. Where entries are dense, flooding outward
 * soon meets all that are wanted. Where they are sparse, it is quicker to rule
 * out most by landmarks and ask the router about the rest. So a search pays
 * for only as much more flooding as that would cost.
 */
#include "config.h"

#include "travel/roads/roads.h"

#include "base/memory.h"
#include "travel/locator.h"
#include "travel/roads/vicinity.h"

#include <stdlib.h>

/* Flooding a node costs as much as ruling out so many by landmarks, */
enum { FLOOD_COST = 16 };
/* and ruling out one as much as passing so many in a vicinity. */
enum { LANDMARK_COST = 4 };

struct workspace {
    struct vicinities vicinities;
    struct beacon beacon;
    int16_t *rises;                  /* by slot of an occupied node */
    uint64_t searches, *last_search; /* by node: that visited it */
};

bool roads_is_outlying(const struct travel *travel, const struct spot *spot)
{
    return is_off_road(travel->state, spot);
}

void *roads_open_search(const struct travel *travel)
{
    const struct roads *roads = travel->state;
    struct workspace *workspace = allocate(1, sizeof *workspace);

    vicinities_init(&workspace->vicinities, &roads->router.graph);
    beacon_init(&workspace->beacon, &roads->router);
    workspace->rises = allocate(travel->nodes, sizeof *workspace->rises);
    workspace->last_search =
        allocate(travel->nodes, sizeof *workspace->last_search);
    return workspace;
}

void roads_close_search(void *state)
{
    struct workspace *workspace = state;

    vicinities_free(&workspace->vicinities);
    beacon_free(&workspace->beacon);
    free(workspace->rises);
    free(workspace->last_search);
    free(workspace);
}

/*
 * A search of one node's entries, on behalf of another. The trees measure
 * straight lines at one speed, so it gives them one that is never too slow, and
 * works out the true drive of each entry that they offer.
 */
struct local_search {
    struct search local, *whole;
    const struct locator *locator;
    const struct roads *roads;
    enum heading heading;
    double spur; /* the drive between the whole search's spot and its node */
    double way;  /* and that between its node and this one */
    bool direct; /* which entries are wanted: see is_direct() */
};

static void pass_on(struct search *local, const struct entry *entry,
                    double least_drive)
{
    const struct local_search *search = (struct local_search *)local;
    const struct roads *roads = search->roads;
    const struct spot spot = {.point = entry->point, .node = local->at.node};
    struct search *whole = search->whole;

    (void)least_drive;
    if (is_direct(roads, &whole->at, &spot) != search->direct)
        return;

    const double speed = whole->speed;
    const double drive =
        search->direct
            ? direct_cost(roads, distance(spot.point, whole->at.point), speed)
                  .seconds
            : search->way +
                  (search->spur + spur_cost(roads, &spot, speed).seconds);
    whole->visit(whole, entry, drive);
    local->reach = whole->reach;
    local->tie_reach = whole->tie_reach;
    local->tie_key = whole->tie_key;
}

static inline bool is_out_of_reach(struct local_search *search, uint32_t node,
                                   uint64_t weight)
{
    search->way =
        way_seconds(search->roads, node, weight, search->whole->speed);
    return search->way + search->spur > search->local.reach;
}

/* False if that is out of reach, as is any node that is farther. */
static inline bool search_by_road(struct local_search *search, uint32_t node,
                                  uint64_t weight)
{
    struct workspace *workspace = search->locator->workspace;

    workspace->last_search[node] = workspace->searches;
    if (is_out_of_reach(search, node, weight))
        return false;
    if (search->locator->roots[node]) {
        search->local.at = node_spot(search->roads, node);
        search_node(search->locator, node, &search->local,
                    search->way + search->spur);
    }
    return true;
}

/* Its own node first, since what is there narrows the search the most. */
static void search_across_country(struct local_search *search)
{
    const struct locator *locator = search->locator;
    const struct curve *curve = &search->roads->curve;
    const uint32_t own = search->whole->at.node;

    search->direct = true;
    search->local.speed =
        search->whole->speed / curve->lines[curve->count - 1].slope;
    if (count_at_node(locator, own) > 0)
        search_node(locator, own, &search->local, 0);
    for (uint32_t i = 0; i < locator->outlying_count; i++) {
        search->local.at.node = locator->occupied[i];
        if (search->local.at.node != own)
            search_node(locator, search->local.at.node, &search->local, 0);
    }
    search->direct = false;
}

/* True if that has finished the search. */
static bool search_vicinity(struct local_search *search, struct vicinities *all)
{
    const struct locator *locator = search->locator;
    const uint32_t own = search->whole->at.node;
    const uint32_t most = LANDMARK_COST * locator->occupied_count;
    struct vicinity *near = vicinity_of(all, own, search->heading);
    uint32_t payment = locator->occupied_count / FLOOD_COST;
    uint32_t at = 0;

    do {
        for (; at < near->count && at < most; at++)
            if (locator->roots[near->nodes[at]] &&
                !search_by_road(search, near->nodes[at], near->weights[at]))
                return true;
        if (at > 0 &&
            is_out_of_reach(search, near->nodes[at - 1], near->weights[at - 1]))
            return true;
        if (at == most)
            return false;
        near->credit += payment;
        payment = 0;
    } while (vicinity_extend(all, near, own, search->heading));
    return near->is_whole;
}

/* Gives the slot of the occupied node that looks nearest. */
static uint32_t measure_rises(const struct local_search *search,
                              int16_t rises[])
{
    const struct locator *locator = search->locator;
    const struct heights *heights = search->roads->landmarks.of;
    const struct heights own = heights[search->whole->at.node];
    const bool inbound = search->whole->inbound;
    uint64_t least = UINT64_MAX;

    for (uint32_t slot = 0; slot < locator->occupied_count; slot++) {
        const struct heights *other = &heights[locator->occupied[slot]];

        if (inbound)
            rises[slot] = greatest_rise(other, &own);
        else
            rises[slot] = greatest_rise(&own, other);
        least = lighter(least, (uint64_t)rises[slot] << 32 | slot);
    }
    return (uint32_t)least;
}

static int rise_in_reach(const struct local_search *search)
{
    const struct roads *roads = search->roads;
    const double seconds = (search->local.reach - search->spur) *
                               (search->whole->speed / roads->speed) -
                           roads->overhead;

    return (int)clamp(rise_within(&roads->landmarks, seconds), -1, INT16_MAX);
}

static void ask_router(struct local_search *search, struct workspace *workspace,
                       uint32_t node)
{
    const struct search *limits = &search->local;
    const uint32_t own = search->whole->at.node;
    const enum heading heading = search->heading;
    struct beacon *beacon = &workspace->beacon;

    if (workspace->last_search[node] == workspace->searches ||
        (limits->tie_reach <= 0 &&
         search->locator->roots[node]->least_key >= limits->tie_key))
        return;
    if (beacon->node != own || beacon->heading != heading)
        beacon_place(beacon, own, heading);
    search_by_road(search, node, beacon_weight(beacon, node));
}

static void search_by_router(struct local_search *search,
                             struct workspace *workspace)
{
    const struct locator *locator = search->locator;
    const int16_t *rises = workspace->rises;
    const uint32_t first = measure_rises(search, workspace->rises);

    if (rises[first] > rise_in_reach(search))
        return;
    ask_router(search, workspace, locator->occupied[first]);

    int most = rise_in_reach(search);
    for (uint32_t slot = 0; slot < locator->occupied_count; slot++)
        if (rises[slot] <= most && slot != first) {
            ask_router(search, workspace, locator->occupied[slot]);
            most = rise_in_reach(search);
        }
}

void roads_search(const struct locator *locator, struct search *search)
{
    const struct roads *roads = locator->travel->state;
    struct workspace *workspace = locator->workspace;
    const uint32_t own = search->at.node;
    struct local_search local = {
        .local = *search,
        .whole = search,
        .locator = locator,
        .roads = roads,
        .heading = search->inbound ? BACKWARD : FORWARD,
        .spur = spur_cost(roads, &search->at, search->speed).seconds};

    workspace->searches++;
    local.local.visit = pass_on;
    if (is_off_road(roads, &search->at))
        search_across_country(&local);
    local.local.speed = search->speed / roads->spur_effort;
    search_by_road(&local, own, 0);
    if (local.spur > search->reach)
        return;
    if (!search_vicinity(&local, &workspace->vicinities))
        search_by_router(&local, workspace);
}
