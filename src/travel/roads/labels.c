/* Builds a router's labels from a hierarchy, from the top down. */
#include "config.h"

#include "travel/roads/router.h"

#include "base/memory.h"
#include "travel/roads/hierarchy.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Past this, even partial labels are too many for a map. */
    MOST_ENTRIES = 3 * LABEL_BUDGET,
    FEW_GATES = 2 /* to be worth sifting */
};

struct labelling {
    struct router *router;
    struct hierarchy hierarchy;
    size_t used[2], capacity[2]; /* entries, by heading */

    /* The label being made: its hubs in order, and its weight for every hub. */
    uint32_t *hubs, *spare, count;
    uint64_t *weights;
    uint32_t *givers; /* by hub: how many neighbours handed it down */
    struct beacon beacon;
};

/* Merges in a neighbour's label. Outside the core, a gate gives just itself. */
static void inherit(struct labelling *work, enum heading heading,
                    struct shortcut shortcut, bool partial)
{
    const struct labels *labels = &work->router->labels[heading];
    const struct label label = labels->of[shortcut.node];
    const uint32_t end = label.start + label.count;
    uint32_t *merged = work->spare;
    uint32_t count = 0;
    uint32_t old = 0;

    for (uint32_t i = partial && !label.partial ? end - 1 : label.start;
         i < end; i++) {
        const uint32_t hub = labels->hubs[i];
        const uint64_t weight = shortcut.weight + labels->weights[i];

        if (work->weights[hub] == NO_WAY && weight < NO_WAY) {
            while (old < work->count && work->hubs[old] < hub)
                merged[count++] = work->hubs[old++];
            merged[count++] = hub;
        }
        work->weights[hub] = lighter(work->weights[hub], weight);
        work->givers[hub] += weight < NO_WAY;
    }
    while (old < work->count)
        merged[count++] = work->hubs[old++];
    work->spare = work->hubs;
    work->hubs = merged;
    work->count = count;
}

/* Whether a more important hub of the label is on as quick a way to this. */
static bool hub_is_needless(const struct labelling *work, enum heading heading,
                            uint32_t hub)
{
    const struct labels *labels = &work->router->labels[opposite(heading)];
    const struct label label = labels->of[work->router->order[hub]];
    const uint32_t *hubs = labels->hubs + label.start;
    const uint64_t *weights = labels->weights + label.start;

    /* One of the nearest, which come last, most often is. */
    for (uint32_t i = label.count - 1; i-- > 0;)
        if (work->weights[hubs[i]] + weights[i] <= work->weights[hub])
            return true;
    return false;
}

static void reserve_entries(struct labelling *work, enum heading heading)
{
    struct labels *labels = &work->router->labels[heading];
    const size_t needed = work->used[heading] + work->count + 1;

    if (needed <= work->capacity[heading])
        return;
    labels->hubs = enlarge(labels->hubs, &work->capacity[heading], needed,
                           sizeof *labels->hubs);
    labels->weights = reallocate(labels->weights, work->capacity[heading],
                                 sizeof *labels->weights);
}

static void make_label(struct labelling *work, uint32_t rank,
                       enum heading heading)
{
    struct router *router = work->router;
    struct labels *labels = &router->labels[heading];
    const uint32_t node = router->order[rank];
    const struct shortcuts *upward = &work->hierarchy.upward[heading][node];
    const bool partial = rank >= router->core;
    const uint32_t start = (uint32_t)work->used[heading];
    uint32_t end = start;

    work->count = 0;
    for (uint32_t i = 0; i < upward->count; i++)
        inherit(work, heading, upward->items[i], partial);
    reserve_entries(work, heading);
    for (uint32_t i = 0; i < work->count; i++) {
        const uint32_t hub = work->hubs[i];

        /* If every neighbour needs a hub, then so does this node. */
        if (!partial && work->givers[hub] < upward->count &&
            hub_is_needless(work, heading, hub))
            continue;
        labels->hubs[end] = hub;
        labels->weights[end++] = work->weights[hub];
    }
    labels->hubs[end] = rank;
    labels->weights[end++] = 0;
    labels->of[node] =
        (struct label){start, (end - start) & INT32_MAX, partial};
    work->used[heading] = end;
    for (uint32_t i = 0; i < work->count; i++) {
        work->weights[work->hubs[i]] = NO_WAY;
        work->givers[work->hubs[i]] = 0;
    }
}

/* Drops from the newest label each gate that is quicker by way of another. */
static void sift_gates(struct labelling *work, uint32_t rank,
                       enum heading heading)
{
    const struct router *router = work->router;
    const struct labels *labels = &router->labels[heading];
    const uint32_t node = router->order[rank];
    const struct label label = labels->of[node];
    uint32_t *hubs = labels->hubs + label.start;
    uint64_t *weights = labels->weights + label.start;
    uint32_t kept = 0;

    if (label.count <= FEW_GATES || hubs[FEW_GATES] >= router->core)
        return;
    beacon_place(&work->beacon, node, heading);
    for (uint32_t i = 0; i < label.count; i++)
        if (hubs[i] >= router->core ||
            beacon_weight(&work->beacon, router->order[hubs[i]]) == weights[i])
            work->spare[kept++] = i;
    beacon_lift(&work->beacon);
    for (uint32_t i = 0; i < kept; i++) {
        hubs[i] = hubs[work->spare[i]];
        weights[i] = weights[work->spare[i]];
    }
    labels->of[node].count = kept & INT32_MAX;
    work->used[heading] = label.start + kept;
}

static bool make_labels(struct labelling *work, size_t budget)
{
    struct router *router = work->router;
    const uint32_t nodes = router->graph.nodes;

    for (uint32_t hub = 0; hub < nodes; hub++)
        work->weights[hub] = NO_WAY;
    router->core = nodes;
    for (uint32_t rank = 0; rank < nodes; rank++) {
        const size_t entries = work->used[FORWARD] + work->used[BACKWARD];

        if (entries > MOST_ENTRIES)
            return false;
        if (entries >= budget && rank < router->core)
            router->core = rank;
        for (enum heading heading = FORWARD; heading <= BACKWARD; heading++) {
            make_label(work, rank, heading);
            if (rank >= router->core)
                sift_gates(work, rank, heading);
        }
    }
    return true;
}

bool router_build(struct router *router, uint32_t nodes,
                  const struct edge edges[], size_t count,
                  const uint32_t order[], size_t budget)
{
    struct labelling work = {
        .router = router,
        .hubs = allocate(nodes, sizeof *work.hubs),
        .spare = allocate(nodes, sizeof *work.spare),
        .weights = allocate(nodes, sizeof *work.weights),
        .givers = allocate(nodes, sizeof *work.givers),
    };

    *router = (struct router){.order = allocate(nodes, sizeof *router->order)};
    router->labels[FORWARD].of = allocate(nodes, sizeof(struct label));
    router->labels[BACKWARD].of = allocate(nodes, sizeof(struct label));
    digraph_build(&router->graph, nodes, edges, count);
    beacon_init(&work.beacon, router);

    bool ok = hierarchy_build(&work.hierarchy, &router->graph, order);
    memcpy(router->order, work.hierarchy.order, nodes * sizeof *router->order);
    ok = ok && make_labels(&work, budget);
    hierarchy_free(&work.hierarchy);
    beacon_free(&work.beacon);
    free(work.givers);
    free(work.weights);
    free(work.spare);
    free(work.hubs);
    return ok;
}

void router_free(struct router *router)
{
    for (enum heading heading = FORWARD; heading <= BACKWARD; heading++) {
        free(router->labels[heading].of);
        free(router->labels[heading].hubs);
        free(router->labels[heading].weights);
    }
    free(router->order);
    digraph_free(&router->graph);
    *router = (struct router){0};
}
