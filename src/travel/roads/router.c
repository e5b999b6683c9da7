#include "config.h"

#include "travel/roads/router.h"

#include "base/keymap.h"
#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>

/* A label's entries. */
struct hubs {
    const uint32_t *ranks;
    const uint64_t *weights;
    size_t count;
};

static inline struct hubs hubs_of(const struct router *router, uint32_t node,
                                  enum heading heading)
{
    const struct labels *labels = &router->labels[heading];
    const struct label label = labels->of[node];

    return (struct hubs){labels->hubs + label.start,
                         labels->weights + label.start, label.count};
}

static inline bool in_core(const struct router *router, uint32_t node,
                           enum heading heading)
{
    return !router->labels[heading].of[node].partial;
}

/* A node of the core is its own gate. */
static struct hubs gates_of(const struct router *router, uint32_t node,
                            enum heading heading)
{
    struct hubs hubs = hubs_of(router, node, heading);

    if (in_core(router, node, heading))
        return (struct hubs){hubs.ranks + hubs.count - 1,
                             hubs.weights + hubs.count - 1, 1};
    hubs.count = 0;
    while (hubs.ranks[hubs.count] < router->core)
        hubs.count++;
    return hubs;
}

static inline struct hubs hubs_of_gate(const struct router *router,
                                       struct hubs gates, size_t i,
                                       enum heading heading)
{
    return hubs_of(router, router->order[gates.ranks[i]], heading);
}

/* Asks for all of a label at once, rather than wait for each line in turn. */
static inline void prefetch_hubs(struct hubs hubs)
{
    prefetch(hubs.ranks, hubs.count * sizeof *hubs.ranks);
    prefetch(hubs.weights, hubs.count * sizeof *hubs.weights);
}

/* The least weight by a hub in both. No branch here depends on the data. */
static inline uint64_t meet(struct hubs out, struct hubs in)
{
    uint64_t best = NO_WAY;

    prefetch_hubs(out);
    prefetch_hubs(in);
    for (size_t i = 0, j = 0; i < out.count && j < in.count;) {
        const uint32_t a = out.ranks[i];
        const uint32_t b = in.ranks[j];
        const uint64_t apart = (uint64_t)(a != b) << 63;

        best = lighter(best, (out.weights[i] + in.weights[j]) | apart);
        i += a <= b;
        j += b <= a;
    }
    return best;
}

static uint64_t through_gates(const struct router *router, uint32_t from,
                              uint32_t to, uint64_t best)
{
    const struct hubs exits = gates_of(router, from, FORWARD);
    const struct hubs entries = gates_of(router, to, BACKWARD);

    for (size_t i = 0; i < exits.count; i++)
        for (size_t j = 0; j < entries.count; j++) {
            const uint64_t ends = exits.weights[i] + entries.weights[j];

            if (ends < best)
                best = lighter(
                    best,
                    ends + meet(hubs_of_gate(router, exits, i, FORWARD),
                                hubs_of_gate(router, entries, j, BACKWARD)));
        }
    return best;
}

uint64_t router_weight(const struct router *router, uint32_t from, uint32_t to)
{
    const uint64_t best =
        meet(hubs_of(router, from, FORWARD), hubs_of(router, to, BACKWARD));

    if (in_core(router, from, FORWARD) && in_core(router, to, BACKWARD))
        return best;
    return through_gates(router, from, to, best);
}

void beacon_init(struct beacon *beacon, const struct router *router)
{
    const uint32_t nodes = router->graph.nodes;

    *beacon =
        (struct beacon){.router = router,
                        .node = NO_INDEX,
                        .weights = allocate(nodes, sizeof *beacon->weights)};
    for (uint32_t hub = 0; hub < nodes; hub++)
        beacon->weights[hub] = NO_WAY;
}

void beacon_free(struct beacon *beacon)
{
    free(beacon->weights);
}

static void spread(uint64_t table[], struct hubs hubs, uint64_t offset)
{
    prefetch_hubs(hubs);
    for (size_t i = 0; i < hubs.count; i++)
        table[hubs.ranks[i]] =
            lighter(table[hubs.ranks[i]], offset + hubs.weights[i]);
}

static void wipe(uint64_t table[], struct hubs hubs)
{
    for (size_t i = 0; i < hubs.count; i++)
        table[hubs.ranks[i]] = NO_WAY;
}

/* The gates whose labels a node's own leaves out. */
static struct hubs borrowed(const struct router *router, uint32_t node,
                            enum heading heading)
{
    return in_core(router, node, heading) ? (struct hubs){0}
                                          : gates_of(router, node, heading);
}

void beacon_lift(struct beacon *beacon)
{
    const struct router *router = beacon->router;

    if (beacon->node == NO_INDEX)
        return;

    const struct hubs gates = borrowed(router, beacon->node, beacon->heading);
    wipe(beacon->weights, hubs_of(router, beacon->node, beacon->heading));
    for (size_t i = 0; i < gates.count; i++)
        wipe(beacon->weights, hubs_of_gate(router, gates, i, beacon->heading));
    beacon->node = NO_INDEX;
}

void beacon_place(struct beacon *beacon, uint32_t node, enum heading heading)
{
    const struct router *router = beacon->router;
    const struct hubs gates = borrowed(router, node, heading);

    beacon_lift(beacon);
    beacon->node = node;
    beacon->heading = heading;
    spread(beacon->weights, hubs_of(router, node, heading), 0);
    for (size_t i = 0; i < gates.count; i++)
        spread(beacon->weights, hubs_of_gate(router, gates, i, heading),
               gates.weights[i]);
}

static inline uint64_t look_up(const uint64_t table[], struct hubs hubs)
{
    uint64_t best = NO_WAY;

    prefetch_hubs(hubs);
    for (size_t i = 0; i < hubs.count; i++)
        best = lighter(best, table[hubs.ranks[i]] + hubs.weights[i]);
    return best;
}

uint64_t beacon_weight(const struct beacon *beacon, uint32_t node)
{
    const struct router *router = beacon->router;
    const enum heading heading = opposite(beacon->heading);
    const struct hubs gates = borrowed(router, node, heading);
    uint64_t best = look_up(beacon->weights, hubs_of(router, node, heading));

    for (size_t i = 0; i < gates.count; i++)
        best =
            lighter(best, gates.weights[i] +
                              look_up(beacon->weights,
                                      hubs_of_gate(router, gates, i, heading)));
    return best;
}

const struct step *beacon_step(const struct beacon *beacon, uint32_t from,
                               uint64_t weight)
{
    const struct steps steps =
        steps_from(&beacon->router->graph, from, FORWARD);
    const struct step *step = steps.begin;

    assert(beacon->heading == BACKWARD && weight > 0 && weight < NO_WAY);
    while (step + 1 < steps.end &&
           step->weight + beacon_weight(beacon, step->node) != weight)
        step++;
    return step;
}
