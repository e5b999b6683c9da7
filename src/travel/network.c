#include "config.h"

#include "travel/network.h"

#include "base/graph.h"
#include "base/memory.h"
#include "travel/gaps.h"

#include <stdlib.h>

static struct graph graph_of(const struct links *links, uint32_t nodes)
{
    struct graph graph = {nodes, allocate(nodes + 1U, sizeof *graph.first),
                          allocate(links->pairs, sizeof *graph.arcs)};
    size_t count = 0;

    for (uint32_t from = 0; from < nodes; from++) {
        for (uint32_t to = 0; to < nodes; to++)
            if (to != from && link_time(links, from, to) != NO_ROUTE)
                graph.arcs[count++] =
                    (struct arc){to, link_time(links, from, to)};
        graph.first[from + 1] = count;
    }
    return graph;
}

static void follow_shortest_paths(struct network *network,
                                  const struct links *links)
{
    const uint32_t nodes = network->nodes;
    double *lengths = allocate(nodes, sizeof *lengths);
    struct graph graph = graph_of(links, nodes);

    for (uint32_t from = 0; from < nodes; from++) {
        uint32_t *row = network->milliseconds + (size_t)from * nodes;

        shortest_paths(&graph, from, lengths);
        for (uint32_t to = 0; to < nodes; to++)
            if (to != from)
                row[to] =
                    lengths[to] < NO_ROUTE ? (uint32_t)lengths[to] : NO_ROUTE;
    }
    graph_free(&graph);
    free(lengths);
}

/* A matrix's entries stand as given; a graph's links may have shortcuts. */
static void fill_times(struct network *network, const struct links *links)
{
    const uint32_t nodes = network->nodes;
    uint32_t *time = network->milliseconds;

    for (uint32_t from = 0; from < nodes; from++)
        for (uint32_t to = 0; to < nodes; to++, time++) {
            *time = link_time(links, from, to);
            if (from == to && *time == NO_ROUTE)
                *time = 0;
        }
    if (network->is_matrix)
        fill_gaps(network->milliseconds, nodes);
    else
        follow_shortest_paths(network, links);
    for (uint32_t from = 0; from < nodes; from++)
        for (uint32_t to = 0; to < nodes; to++)
            network->unroutable += links->mentioned[from] &&
                                   links->mentioned[to] &&
                                   isinf(network_time(network, from, to));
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

void network_build(struct network *network, const struct links *links,
                   uint32_t nodes)
{
    const size_t cells = (size_t)nodes * nodes;
    size_t mentioned = 0;

    for (uint32_t i = 0; i < nodes; i++)
        mentioned += links->mentioned[i];
    *network = (struct network){
        .nodes = nodes,
        .is_matrix = 10 * links->pairs >= 9 * mentioned * (mentioned - 1),
        .milliseconds = allocate(cells, sizeof *network->milliseconds),
        .outward = allocate(cells, sizeof *network->outward),
        .inward = allocate(cells, sizeof *network->inward),
    };
    fill_times(network, links);
    for (size_t i = 0; i < nodes; i++) {
        order_by_time(network->milliseconds + i * nodes, 1, nodes,
                      network->outward + i * nodes);
        order_by_time(network->milliseconds + i, nodes, nodes,
                      network->inward + i * nodes);
    }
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
