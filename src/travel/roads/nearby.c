/*
 * Searches an index on the roads. Where entries are dense, flooding outward
 * soon meets all that are wanted. Where they are sparse, it is quicker to ask
 * the router about each. So the flood runs until it has cost about as much as
 * asking would, and the router settles the rest.
 */
#include "config.h"

#include "travel/roads/roads.h"

#include "base/memory.h"
#include "travel/locator.h"
#include "travel/roads/flood.h"

#include <stdlib.h>

enum {
    /* In a search by age, most entries are ruled out by key, without asking. */
    ASKED_BY_AGE_ONE_IN = 8,
    TOO_FEW_TO_FLOOD = 12
};

struct workspace {
    struct flood flood;
    struct beacon beacon;
};

bool roads_is_outlying(const struct travel *travel, const struct spot *spot)
{
    return is_off_road(travel->state, spot);
}

void *roads_open_search(const struct travel *travel)
{
    const struct roads *roads = travel->state;
    struct workspace *workspace = allocate(1, sizeof *workspace);

    flood_init(&workspace->flood, &roads->router.graph);
    beacon_init(&workspace->beacon, &roads->router);
    return workspace;
}

void roads_close_search(void *workspace)
{
    flood_free(&((struct workspace *)workspace)->flood);
    beacon_free(&((struct workspace *)workspace)->beacon);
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

/* False if that is out of reach, as is any node that is farther. */
static inline bool search_by_road(struct local_search *search, uint32_t node,
                                  uint64_t weight)
{
    search->way =
        way_seconds(search->roads, node, weight, search->whole->speed);
    if (search->way + search->spur > search->local.reach)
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
static bool search_by_flood(struct local_search *search, struct flood *flood)
{
    const uint32_t occupied = search->locator->occupied_count;
    uint32_t effort =
        search->local.oldest_first ? occupied / ASKED_BY_AGE_ONE_IN : occupied;
    uint32_t node = 0;
    uint64_t weight = 0;

    if (effort <= TOO_FEW_TO_FLOOD)
        return false;
    for (; effort > 0; effort--)
        if (!flood_next(flood, &node, &weight) ||
            !search_by_road(search, node, weight))
            return true;
    return false;
}

static void search_by_router(struct local_search *search,
                             const struct flood *flood, struct beacon *beacon)
{
    const struct locator *locator = search->locator;
    const struct search *limits = &search->local;

    beacon_place(beacon, search->whole->at.node, flood->heading);
    for (uint32_t i = 0; i < locator->occupied_count; i++) {
        const uint32_t node = locator->occupied[i];

        if (flood_has_given(flood, node) ||
            (limits->tie_reach <= 0 &&
             locator->roots[node]->least_key >= limits->tie_key))
            continue;
        search_by_road(search, node, beacon_weight(beacon, node));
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
        .spur = spur_cost(roads, &search->at, search->speed).seconds};

    local.local.visit = pass_on;
    if (is_off_road(roads, &search->at))
        search_across_country(&local);
    local.local.speed = search->speed / roads->spur_effort;
    search_by_road(&local, own, 0);
    if (local.spur > search->reach)
        return;
    flood_start(&workspace->flood, own, search->inbound ? BACKWARD : FORWARD);
    if (!search_by_flood(&local, &workspace->flood))
        search_by_router(&local, &workspace->flood, &workspace->beacon);
}
