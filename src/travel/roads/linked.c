/* Trips on the graph of a --travel-times file, by its nodes or coordinates. */
#include "config.h"

#include "travel/models.h"

#include "base/memory.h"
#include "base/words.h"
#include "travel/centres.h"
#include "travel/plane.h"
#include "travel/roads/flood.h"
#include "travel/roads/roads.h"

#include <stdlib.h>

struct linked {
    struct roads roads;
    uint32_t *hub_of; /* each node's district, named by a node, from 1 */
    uint32_t places;
    uint32_t cut_off; /* places that are not linked both ways to most others */
};

static struct spot locate_node(const struct travel *travel, struct place place,
                               struct stream stream)
{
    (void)stream;
    return node_spot(travel->state, (uint32_t)place.x);
}

static uint64_t district(const struct travel *travel, const struct spot *spot)
{
    return ((const struct linked *)travel->state)->hub_of[spot->node];
}

static char *describe(const struct travel *travel, const char *speed)
{
    const struct linked *linked = travel->state;
    char *text = format_text("shortest paths on a graph of %s",
                             say_many(linked->places, "place").text);

    (void)speed;
    if (linked->cut_off > 0)
        append_text(&text,
                    "; no route to or from %s of them (each link is one-way)",
                    say_count(linked->cut_off).text);
    roads_describe_cover(travel, &text);
    return text;
}

static void free_linked(void *state)
{
    struct linked *linked = state;

    roads_free(&linked->roads);
    free(linked->hub_of);
    free(linked);
}

static const struct travel_model by_node = {
    ROAD_OPERATIONS,           .name = "travel times", .locate = locate_node,
    .ride = roads_ride,        .district = district,   .describe = describe,
    .free_state = free_linked,
};

static const struct travel_model by_coordinates = {
    ROAD_OPERATIONS,
    .name = "travel times",
    .locate = roads_locate,
    .ride = roads_ride,
    .district = plane_district,
    .describe = describe,
    .free_state = free_linked,
};

/* A hub takes the free nodes that are within a radius of it both ways. */
static uint32_t *choose_hubs(const struct router *router, double radius)
{
    uint32_t *hub_of = allocate(router->graph.nodes, sizeof *hub_of);
    struct flood flood;

    flood_init(&flood, &router->graph);
    for (uint32_t hub = 0; hub < router->graph.nodes; hub++) {
        uint32_t node = 0;
        uint64_t weight = 0;

        if (hub_of[hub])
            continue;
        hub_of[hub] = hub + 1;
        flood_start(&flood, hub, FORWARD);
        while (flood_next(&flood, &node, &weight) &&
               weight_seconds(weight) <= radius)
            if (!hub_of[node] &&
                weight_seconds(router_weight(router, node, hub)) <= radius)
                hub_of[node] = hub + 1;
    }
    flood_free(&flood);
    return hub_of;
}

/* Each node's point in metres, or NaN; in the plane of the trips, if any. */
static struct point *place_nodes(const struct demand *demand)
{
    const struct zones *zones = &demand->zones;
    struct point *points = zone_centres(zones);

    for (uint32_t i = 0; i < zones->count && demand->place_kind == LAT_LON; i++)
        if (zones->items[i].sightings > 0)
            points[i] = project(&demand->projection, zones->items[i].centre);
    return points;
}

/* Links count as straight, and have lengths if all their ends are placed. */
static bool build_router(struct roads *roads, const struct links *links,
                         const struct point points[], uint32_t nodes)
{
    struct edge *edges = allocate(links->count, sizeof *edges);
    bool *has_inner = allocate(nodes, sizeof *has_inner);

    roads->has_metres = true;
    roads->inner = allocate(nodes, sizeof *roads->inner);
    for (size_t i = 0; i < links->count; i++) {
        const struct link link = links->items[i];
        const double seconds = link.milliseconds / 1000.0;
        const double metres = distance(points[link.from], points[link.to]);

        edges[i] = (struct edge){
            link.from, link.to, weight_of(seconds, isnan(metres) ? 0 : metres)};
        roads->has_metres &= !isnan(metres);
        if (link.from == link.to &&
            (!has_inner[link.to] || seconds < roads->inner[link.to])) {
            roads->inner[link.to] = seconds;
            has_inner[link.to] = true;
        }
    }

    const bool ok = router_build(&roads->router, nodes, edges, links->count,
                                 NULL, LABEL_BUDGET);
    free(has_inner);
    free(edges);
    return ok;
}

static void use_nodes(struct travel *travel, struct linked *linked)
{
    struct roads *roads = &linked->roads;

    roads->zone_of = allocate(travel->nodes, sizeof *roads->zone_of);
    for (uint32_t node = 0; node < travel->nodes; node++) {
        roads->zone_of[node] = node;
        roads->points[node] = (struct point){0, 0};
    }
    linked->hub_of = choose_hubs(&roads->router, DISTRICT_DRIVE / 2);
    travel->model = &by_node;
    travel->has_dead_ends = linked->cut_off > 0;
    travel_set_speed(travel, 1);
}

/* Riders go to the main part, where every way between them stays. */
static bool use_positions(struct travel *travel, struct roads *roads,
                          const bool is_main[],
                          const struct travel_input *input,
                          struct failure *failure)
{
    const struct zones *zones = &travel->demand->zones;

    if (zones->centres_in_metres != (travel->demand->place_kind == METRES))
        return FAIL(failure,
                    "the trips and --zones must both be in latitude and "
                    "longitude, or both in x and y");
    for (uint32_t node = 0; node < travel->nodes; node++) {
        const struct point point = roads->points[node];

        if (is_main[node] && isnan(point.x))
            return FAIL(failure,
                        "%s: place '%s' has no position in --zones, which "
                        "trips in coordinates need",
                        input->links->name, zones->items[node].name);
        if (is_main[node])
            finder_add(&roads->finder, point, point, node);
    }
    finder_plant(&roads->finder);
    travel->model = &by_coordinates;
    travel_set_speed(travel, travel->usual_speed);
    return roads_check_cover(travel, input, failure);
}

/* For a graph that is too tangled for the router, as half of a matrix is. */
static bool use_table(struct travel *travel, const struct links *links,
                      struct failure *failure)
{
    const struct demand *demand = travel->demand;

    travel_free(travel);
    *travel = plain_travel(demand);
    if (demand->place_kind == ZONE_IDS && demand->zones.count <= MOST_ZONES)
        return use_matrix(travel, links, true);
    return FAIL(failure,
                "%s is too tangled to route on. For trips in coordinates, or "
                "over %d places, its links must join neighbours, as roads do.",
                links->name, MOST_ZONES);
}

bool use_graph(struct travel *travel, const struct travel_input *input,
               struct failure *failure)
{
    const struct links *links = input->links;
    const struct demand *demand = travel->demand;
    struct linked *linked = allocate(1, sizeof *linked);
    struct roads *roads = &linked->roads;

    /* Spurs are driven as the trips would be without the graph. */
    if (demand->place_kind != ZONE_IDS)
        use_coordinates(travel, false);
    roads->curve = travel->curve;
    roads->spur_effort = 1;
    travel->curve = STRAIGHT_CURVE;
    travel->fit = (struct fit){0, NAN, NAN};
    travel->model = &by_node;
    travel->state = linked;
    travel->nodes = demand->zones.count;
    roads->points = place_nodes(demand);
    if (!build_router(roads, links, roads->points, travel->nodes))
        return use_table(travel, links, failure);

    bool *is_main = main_part(&roads->router.graph);
    bool ok = true;
    linked->places = links->places;
    for (uint32_t node = 0; node < travel->nodes; node++)
        linked->cut_off += links->mentioned[node] && !is_main[node];
    if (demand->place_kind == ZONE_IDS)
        use_nodes(travel, linked);
    else
        ok = use_positions(travel, roads, is_main, input, failure);
    free(is_main);
    roads->speed = travel->usual_speed;
    roads_finish(travel);
    return ok;
}
