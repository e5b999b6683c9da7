#include "config.h"

#include "base/graph.h"

#include "base/minheap.h"

#include <math.h>
#include <stdlib.h>

void shortest_paths(const struct graph *graph, uint32_t source,
                    double lengths[])
{
    struct minheap frontier = {0};

    for (uint32_t i = 0; i < graph->nodes; i++)
        lengths[i] = INFINITY;
    lengths[source] = 0;
    minheap_push(&frontier, 0, source);
    while (frontier.count > 0) {
        const struct keyed near = minheap_pop(&frontier);

        if (near.key > lengths[near.value])
            continue;
        for (size_t i = graph->first[near.value];
             i < graph->first[near.value + 1]; i++) {
            const struct arc *arc = &graph->arcs[i];

            if (near.key + arc->length < lengths[arc->to]) {
                lengths[arc->to] = near.key + arc->length;
                minheap_push(&frontier, lengths[arc->to], arc->to);
            }
        }
    }
    free(frontier.items);
}

void graph_free(struct graph *graph)
{
    free(graph->first);
    free(graph->arcs);
}
