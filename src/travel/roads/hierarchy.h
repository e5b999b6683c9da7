/*
 * A contraction hierarchy (Geisberger and others, 2008). Nodes are taken out
 * of the graph, the least important first, and shortcuts keep the weights
 * between those that remain. Some quickest way between any two nodes then only
 * climbs in importance and only descends.
 */
#ifndef TRAVEL_ROADS_HIERARCHY_H
#define TRAVEL_ROADS_HIERARCHY_H

#include "travel/roads/digraph.h"

struct shortcut {
    uint32_t node;
    uint32_t hops; /* the edges that it stands for */
    uint64_t weight;
};

struct shortcuts {
    struct shortcut *items;
    uint32_t count, capacity;
};

struct hierarchy {
    uint32_t nodes;
    uint32_t *order;             /* the nodes, the most important first */
    struct shortcuts *upward[2]; /* by heading and node */
};

/*
 * `order`, if not null, is that of a graph with the same edges and similar
 * weights, and saves most of the work. False if the graph is too tangled to be
 * a map. Free the hierarchy either way.
 */
bool hierarchy_build(struct hierarchy *hierarchy, const struct digraph *graph,
                     const uint32_t order[]);
void hierarchy_free(struct hierarchy *hierarchy);

#endif
