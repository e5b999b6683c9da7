#include "config.h"

#include "travel/roads/roadmap.h"

#include "base/keymap.h"
#include "base/memory.h"

#include <stdlib.h>

static uint32_t add_node(struct roadmap *roadmap, struct point point)
{
    RESERVE(roadmap->points, roadmap->point_capacity, roadmap->nodes + 1U);
    roadmap->points[roadmap->nodes] = point;
    return roadmap->nodes++;
}

/* Streets end or meet at junctions. Gives each point's node, or NO_INDEX. */
static uint32_t *add_junctions(struct roadmap *roadmap,
                               const struct street_map *map)
{
    uint32_t *node_of = allocate(map->point_count, sizeof *node_of);
    uint32_t *visits = allocate(map->point_count, sizeof *visits);

    for (size_t i = 0; i < map->waypoint_count; i++)
        visits[map->waypoints[i]]++;
    for (size_t i = 0; i < map->count; i++) {
        const struct street street = map->streets[i];

        visits[map->waypoints[street.first]]++;
        visits[map->waypoints[street.first + street.count - 1]]++;
    }
    for (size_t i = 0; i < map->point_count; i++)
        node_of[i] =
            visits[i] > 1 ? add_node(roadmap, map->points[i]) : NO_INDEX;
    free(visits);
    return node_of;
}

/* A line through some of the map's points, and a place along it. */
struct course {
    const struct point *points;
    const uint32_t *next, *last;
    struct point at;
};

static struct course course_of(const struct street_map *map, size_t first,
                               size_t last)
{
    return (struct course){map->points, map->waypoints + first + 1,
                           map->waypoints + last,
                           map->points[map->waypoints[first]]};
}

static double length_of(struct course course)
{
    double metres = 0;

    for (; course.next <= course.last; course.next++) {
        metres += distance(course.at, course.points[*course.next]);
        course.at = course.points[*course.next];
    }
    return metres;
}

/* Moves along, and gives the road that it passes to a node. */
static void advance(struct course *course, double metres, struct finder *finder,
                    uint32_t node)
{
    while (course->next <= course->last) {
        const struct point from = course->at;
        const struct point to = course->points[*course->next];
        const double gap = distance(from, to);

        if (gap > metres) {
            course->at =
                (struct point){from.x + (to.x - from.x) * metres / gap,
                               from.y + (to.y - from.y) * metres / gap};
            finder_add(finder, from, course->at, node);
            return;
        }
        finder_add(finder, from, to, node);
        course->at = to;
        course->next++;
        metres -= gap;
    }
}

static void add_stretch(struct roadmap *roadmap, struct stretch stretch)
{
    RESERVE(roadmap->stretches, roadmap->capacity, roadmap->count + 2);
    if (stretch.rules.forward)
        roadmap->stretches[roadmap->count++] = stretch;
    if (stretch.rules.backward)
        roadmap->stretches[roadmap->count++] = (struct stretch){
            stretch.to,         stretch.from,   stretch.link + 1,
            stretch.street + 1, stretch.metres, stretch.rules};
}

static void add_link(struct roadmap *roadmap, struct course course,
                     struct stretch whole)
{
    const double metres = length_of(course);
    const uint32_t parts = (uint32_t)(metres / LONGEST_STRETCH) + 1;
    struct stretch stretch = whole;

    stretch.metres = (float)(metres / parts);
    advance(&course, metres / parts / 2, &roadmap->finder, whole.from);
    for (uint32_t i = 1; i < parts; i++) {
        stretch.to = roadmap->nodes;
        advance(&course, metres / parts / 2, &roadmap->finder, stretch.to);
        add_node(roadmap, course.at);
        advance(&course, metres / parts / 2, &roadmap->finder, stretch.to);
        add_stretch(roadmap, stretch);
        stretch.from = stretch.to;
    }
    advance(&course, INFINITY, &roadmap->finder, whole.to);
    stretch.to = whole.to;
    add_stretch(roadmap, stretch);
}

static void add_street(struct roadmap *roadmap, const struct street_map *map,
                       struct street street, const uint32_t node_of[])
{
    size_t start = street.first;

    for (size_t i = start + 1; i < street.first + street.count; i++) {
        if (node_of[map->waypoints[i]] == NO_INDEX)
            continue;
        add_link(roadmap, course_of(map, start, i),
                 (struct stretch){.from = node_of[map->waypoints[start]],
                                  .to = node_of[map->waypoints[i]],
                                  .link = roadmap->links,
                                  .street = roadmap->streets,
                                  .rules = street.rules});
        roadmap->links += 2;
        start = i;
    }
    roadmap->streets += 2;
}

struct edge *roadmap_edges(const struct roadmap *roadmap,
                           const double seconds[])
{
    struct edge *edges = allocate(roadmap->count, sizeof *edges);

    for (size_t i = 0; i < roadmap->count; i++) {
        const struct stretch *stretch = &roadmap->stretches[i];

        edges[i] = (struct edge){
            stretch->from, stretch->to,
            weight_of(seconds ? seconds[i]
                              : stretch->metres / stretch->rules.speed,
                      stretch->metres)};
    }
    return edges;
}

/* Gives each node's new number, or NO_INDEX. */
static uint32_t *keep_main_nodes(struct roadmap *roadmap)
{
    struct edge *edges = roadmap_edges(roadmap, NULL);
    uint32_t *renamed = allocate(roadmap->nodes, sizeof *renamed);
    struct digraph graph;

    digraph_build(&graph, roadmap->nodes, edges, roadmap->count);
    free(edges);

    bool *is_main = main_part(&graph);
    roadmap->nodes = 0;
    for (uint32_t node = 0; node < graph.nodes; node++)
        renamed[node] =
            is_main[node] ? add_node(roadmap, roadmap->points[node]) : NO_INDEX;
    free(is_main);
    digraph_free(&graph);
    return renamed;
}

static void keep_main_part(struct roadmap *roadmap)
{
    uint32_t *renamed = keep_main_nodes(roadmap);
    struct finder *finder = &roadmap->finder;
    const size_t stretches = roadmap->count;
    const size_t pieces = finder->count;

    roadmap->count = finder->count = 0;
    for (size_t i = 0; i < stretches; i++) {
        struct stretch stretch = roadmap->stretches[i];

        stretch.from = renamed[stretch.from];
        stretch.to = renamed[stretch.to];
        if (stretch.from != NO_INDEX && stretch.to != NO_INDEX)
            roadmap->stretches[roadmap->count++] = stretch;
    }
    for (size_t i = 0; i < pieces; i++) {
        struct piece piece = finder->pieces[i];

        piece.node = renamed[piece.node];
        if (piece.node != NO_INDEX)
            finder->pieces[finder->count++] = piece;
    }
    free(renamed);
}

static double total_km(const struct street_map *map)
{
    double metres = 0;

    for (size_t i = 0; i < map->count; i++) {
        const struct street street = map->streets[i];

        metres += length_of(
            course_of(map, street.first, street.first + street.count - 1));
    }
    return metres / 1000;
}

bool roadmap_build(struct roadmap *roadmap, struct street_map *map,
                   const struct projection *projection, struct failure *failure)
{
    *roadmap = (struct roadmap){0};
    for (size_t i = 0; i < map->point_count; i++)
        map->points[i] = project(projection, map->points[i]);

    uint32_t *node_of = add_junctions(roadmap, map);
    const double km = total_km(map);
    const bool fits = roadmap->nodes <= MOST_JUNCTIONS && km <= MOST_ROAD_KM;
    for (size_t i = 0; i < map->count && fits; i++)
        add_street(roadmap, map, map->streets[i], node_of);
    free(node_of);
    if (!fits)
        return FAIL(failure,
                    "%s has %u junctions and %.0f km of road; the limits are "
                    "%d and %d km.\n" HOW_TO_CUT,
                    map->name, roadmap->nodes, km, MOST_JUNCTIONS,
                    MOST_ROAD_KM);
    keep_main_part(roadmap);
    if (roadmap->nodes < 2)
        return FAIL(failure,
                    "%s has no roads on which a car can get there and back",
                    map->name);
    finder_plant(&roadmap->finder);
    return true;
}

void roadmap_free(struct roadmap *roadmap)
{
    free(roadmap->points);
    free(roadmap->stretches);
    finder_free(&roadmap->finder);
    *roadmap = (struct roadmap){0};
}
