/* Dijkstra's search, which gives the nodes one at a time, the nearest first. */
#ifndef TRAVEL_ROADS_FLOOD_H
#define TRAVEL_ROADS_FLOOD_H

#include "base/minheap.h"
#include "travel/roads/digraph.h"

/* Belongs to one thread. Starting again costs only what was reached. */
struct flood {
    const struct digraph *graph;
    enum heading heading;
    uint64_t *weights; /* by node: NO_WAY if not reached, and 0 once given */
    uint32_t *reached;
    size_t reached_count;
    struct minheap frontier;
};

void flood_init(struct flood *flood, const struct digraph *graph);
void flood_free(struct flood *flood);
void flood_start(struct flood *flood, uint32_t node, enum heading heading);

/* Gives the next node and its weight, but not the first. False at the end. */
bool flood_next(struct flood *flood, uint32_t *node, uint64_t *weight);

#endif
