#include "config.h"

#include "travel/network.h"

#include "base/memory.h"
#include "travel/roads/flood.h"

#include <assert.h>
#include <stdlib.h>

/* Enters the links. Gives how many pairs of different nodes they join. */
static size_t enter_links(struct network *network, const struct links *links)
{
    const size_t nodes = network->nodes;
    uint32_t *times = network->milliseconds;
    size_t pairs = 0;

    for (size_t i = 0; i < nodes * nodes; i++)
        times[i] = NO_ROUTE;
    for (size_t i = 0; i < links->count; i++) {
        const struct link link = links->items[i];
        uint32_t *time = &times[link.from * nodes + link.to];

        pairs += *time == NO_ROUTE && link.from != link.to;
        if (link.milliseconds < *time)
            *time = link.milliseconds;
    }
    for (size_t i = 0; i < nodes; i++)
        if (times[i * nodes + i] == NO_ROUTE)
            times[i * nodes + i] = 0;
    return pairs;
}

/* Replaces the links by the shortest paths over them. */
static void follow_paths(struct network *network, const struct links *links)
{
    const uint32_t nodes = network->nodes;
    struct edge *edges = allocate(links->count, sizeof *edges);
    struct digraph graph;
    struct flood flood;

    for (size_t i = 0; i < links->count; i++) {
        const struct link link = links->items[i];

        edges[i] = (struct edge){link.from, link.to,
                                 weight_of(link.milliseconds / 1000.0, 0)};
    }
    digraph_build(&graph, nodes, edges, links->count);
    flood_init(&flood, &graph);
    for (uint32_t from = 0; from < nodes; from++) {
        uint32_t *row = network->milliseconds + (size_t)from * nodes;
        uint32_t to = 0;
        uint64_t weight = 0;

        flood_start(&flood, from, FORWARD);
        while (flood_next(&flood, &to, &weight))
            row[to] = (uint32_t)lighter(weight >> LENGTH_BITS, NO_ROUTE);
    }
    flood_free(&flood);
    digraph_free(&graph);
    free(edges);
}

static size_t count_unroutable(const struct network *network,
                               const struct links *links)
{
    size_t count = 0;

    for (uint32_t from = 0; from < network->nodes; from++)
        for (uint32_t to = 0; to < network->nodes; to++)
            count += links->mentioned[from] && links->mentioned[to] &&
                     isinf(network_time(network, from, to));
    return count;
}

/* A radix sort: there can be 10,000 lists of 5,000. */
static void order_by_time(const uint32_t *times, size_t step, uint32_t count,
                          uint16_t order[])
{
    uint64_t buffers[2][MOST_ZONES];

    for (uint32_t i = 0; i < count; i++)
        buffers[0][i] = (uint64_t)times[i * step] << 16 | i;
    for (int pass = 0; pass < 4; pass++) {
        const uint64_t *from = buffers[pass % 2];
        const int shift = 16 + 8 * pass;
        uint32_t starts[257] = {0};

        for (uint32_t i = 0; i < count; i++)
            starts[(from[i] >> shift & 255) + 1]++;
        for (int digit = 1; digit < 256; digit++)
            starts[digit] += starts[digit - 1];
        for (uint32_t i = 0; i < count; i++)
            buffers[1 - pass % 2][starts[from[i] >> shift & 255]++] = from[i];
    }
    for (uint32_t i = 0; i < count; i++)
        order[i] = (uint16_t)buffers[0][i];
}

static bool fill_a_matrix(size_t pairs, size_t places)
{
    return 10 * pairs >= 9 * places * (places - 1);
}

bool may_be_a_matrix(const struct links *links)
{
    return fill_a_matrix(links->count, links->places);
}

bool network_build(struct network *network, const struct links *links,
                   uint32_t nodes, bool even_a_graph)
{
    const size_t cells = (size_t)nodes * nodes;

    if (!even_a_graph && !may_be_a_matrix(links))
        return false;
    assert(nodes <= MOST_ZONES);
    *network = (struct network){
        .nodes = nodes,
        .milliseconds = allocate(cells, sizeof *network->milliseconds)};
    network->is_matrix =
        fill_a_matrix(enter_links(network, links), links->places);
    if (!even_a_graph && !network->is_matrix) {
        free(network->milliseconds);
        return false;
    }
    if (network->is_matrix)
        fill_gaps(network->milliseconds, nodes);
    else
        follow_paths(network, links);
    network->unroutable = count_unroutable(network, links);
    network->outward = allocate(cells, sizeof *network->outward);
    network->inward = allocate(cells, sizeof *network->inward);
    for (size_t i = 0; i < nodes; i++) {
        order_by_time(network->milliseconds + i * nodes, 1, nodes,
                      network->outward + i * nodes);
        order_by_time(network->milliseconds + i, nodes, nodes,
                      network->inward + i * nodes);
    }
    return true;
}

void network_free(struct network *network)
{
    free(network->milliseconds);
    free(network->outward);
    free(network->inward);
}

uint32_t network_next_stop(const struct network *network, uint32_t from,
                           uint32_t to)
{
    const size_t nodes = network->nodes;
    const uint32_t *times = network->milliseconds;
    const uint32_t whole = times[from * nodes + to];

    for (const uint16_t *stop = network->outward + from * nodes; *stop != to;
         stop++) {
        const uint64_t rest = times[*stop * nodes + to];

        if (rest < whole && times[from * nodes + *stop] + rest == whole)
            return *stop;
    }
    return to;
}
