#include "config.h"

#include "travel/roads/flood.h"

#include "base/memory.h"

#include <stdlib.h>

void flood_init(struct flood *flood, const struct digraph *graph)
{
    *flood = (struct flood){
        .graph = graph,
        .weights = allocate(graph->nodes, sizeof *flood->weights),
        .reached = allocate(graph->nodes, sizeof *flood->reached)};
    for (uint32_t node = 0; node < graph->nodes; node++)
        flood->weights[node] = NO_WAY;
}

void flood_free(struct flood *flood)
{
    free(flood->weights);
    free(flood->reached);
    free(flood->frontier.items);
}

/* A key is too short for a weight, so the low half goes ahead of the node. */
static inline void go_on_from(struct flood *flood, uint32_t node,
                              uint64_t so_far)
{
    const struct steps steps = steps_from(flood->graph, node, flood->heading);

    flood->weights[node] = 0;
    for (const struct step *step = steps.begin; step < steps.end; step++) {
        const uint64_t weight = so_far + step->weight;

        if (weight >= flood->weights[step->node])
            continue;
        if (flood->weights[step->node] == NO_WAY)
            flood->reached[flood->reached_count++] = step->node;
        flood->weights[step->node] = weight;
        minheap_push(&flood->frontier, (double)(int64_t)(weight >> 32),
                     weight << 32 | step->node);
    }
}

void flood_start(struct flood *flood, uint32_t node, enum heading heading)
{
    while (flood->reached_count > 0)
        flood->weights[flood->reached[--flood->reached_count]] = NO_WAY;
    flood->frontier.count = 0;
    flood->heading = heading;
    flood->reached[flood->reached_count++] = node;
    go_on_from(flood, node, 0);
}

bool flood_next(struct flood *flood, uint32_t *node, uint64_t *weight)
{
    while (flood->frontier.count > 0) {
        *node = (uint32_t)minheap_pop(&flood->frontier).value;
        *weight = flood->weights[*node];
        if (*weight > 0) {
            go_on_from(flood, *node, *weight);
            return true;
        }
    }
    return false;
}
