/*
 * Exact quickest ways, by hub labels (Abraham and others, 2012). Each node
 * lists a few dozen hubs with its weight to each, and as many with the weight
 * from each. Some quickest way between two nodes passes a hub in both lists.
 *
 * Once built, a router is only read, so threads share it.
 */
#ifndef TRAVEL_ROADS_ROUTER_H
#define TRAVEL_ROADS_ROUTER_H

#include "travel/roads/digraph.h"

/* Entries of whole labels that a router may hold, at 12 bytes each. */
enum { LABEL_BUDGET = 64000000 };

/*
 * A hub is known by its rank, with 0 the most important, and a label lists its
 * hubs in that order. Its last is the node itself.
 *
 * The nodes that the budget covers are the core. The label of any other stops
 * at its gates, the first hubs of the core, whose labels it shares.
 */
struct label {
    uint32_t start;
    uint32_t count : 31;
    uint32_t partial : 1;
};

struct labels {
    struct label *of; /* by node */
    uint32_t *hubs;
    uint64_t *weights;
};

struct router {
    struct digraph graph;
    struct labels labels[2]; /* by heading */
    uint32_t *order;         /* the node of each rank */
    uint32_t core;           /* ranks below it have whole labels */
};

/*
 * labels.c. `order` is as for hierarchy_build(). False if the graph is too
 * tangled to be a map. Free the router either way.
 */
bool router_build(struct router *router, uint32_t nodes,
                  const struct edge edges[], size_t count,
                  const uint32_t order[], size_t budget);
void router_free(struct router *router);

/* The weight of the quickest way, or NO_WAY. */
uint64_t router_weight(const struct router *router, uint32_t from, uint32_t to);

/*
 * Many ways that share an end cost a fraction as much each, with that end's
 * label spread out in a table. A beacon belongs to one thread.
 */
struct beacon {
    const struct router *router;
    uint32_t node;
    enum heading heading; /* FORWARD for ways from the node */
    uint64_t *weights;    /* by hub */
};

void beacon_init(struct beacon *beacon, const struct router *router);
void beacon_free(struct beacon *beacon);
void beacon_place(struct beacon *beacon, uint32_t node, enum heading heading);
/* Placing a beacon does this first. */
void beacon_lift(struct beacon *beacon);
uint64_t beacon_weight(const struct beacon *beacon, uint32_t node);
/*
 * The first step of a quickest way of that weight, which is not 0 or NO_WAY,
 * toward a beacon that was placed BACKWARD.
 */
const struct step *beacon_step(const struct beacon *beacon, uint32_t from,
                               uint64_t weight);

#endif
