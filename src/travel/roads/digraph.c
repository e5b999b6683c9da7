#include "config.h"

#include "travel/roads/digraph.h"

#include "base/keymap.h"
#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>

static struct edge as_walked(struct edge edge, enum heading heading)
{
    return heading == FORWARD ? edge
                              : (struct edge){edge.to, edge.from, edge.weight};
}

static void list_steps(struct digraph *graph, const struct edge edges[],
                       size_t count, enum heading heading)
{
    /* Counted two places on, the starts end up in place as they advance. */
    uint32_t *first = allocate(graph->nodes + (size_t)2, sizeof *first);
    struct step *steps = allocate(count, sizeof *steps);

    for (size_t i = 0; i < count; i++) {
        const struct edge edge = as_walked(edges[i], heading);

        assert(edge.from < graph->nodes && edge.weight > 0);
        first[edge.from + 2] += edge.from != edge.to;
    }
    for (uint32_t node = 0; node < graph->nodes; node++)
        first[node + 2] += first[node + 1];
    for (size_t i = 0; i < count; i++) {
        const struct edge edge = as_walked(edges[i], heading);

        if (edge.from != edge.to)
            steps[first[edge.from + 1]++] =
                (struct step){edge.to, (uint32_t)i, edge.weight};
    }
    graph->first[heading] = first;
    graph->steps[heading] = steps;
}

void digraph_build(struct digraph *graph, uint32_t nodes,
                   const struct edge edges[], size_t count)
{
    assert(count < UINT32_MAX);
    graph->nodes = nodes;
    list_steps(graph, edges, count, FORWARD);
    list_steps(graph, edges, count, BACKWARD);
}

void digraph_free(struct digraph *graph)
{
    for (enum heading heading = FORWARD; heading <= BACKWARD; heading++) {
        free(graph->first[heading]);
        free(graph->steps[heading]);
    }
    *graph = (struct digraph){0};
}

/* The nodes in the order in which a depth-first search is done with them. */
static uint32_t *finishing_order(const struct digraph *graph)
{
    uint32_t *order = allocate(graph->nodes, sizeof *order);
    uint32_t *path = allocate(graph->nodes, sizeof *path);
    uint32_t *tried = allocate(graph->nodes, sizeof *tried);
    bool *seen = allocate(graph->nodes, sizeof *seen);
    uint32_t finished = 0;

    for (uint32_t root = 0; root < graph->nodes; root++) {
        uint32_t depth = !seen[root];

        path[0] = root;
        seen[root] = true;
        while (depth > 0) {
            const uint32_t node = path[depth - 1];
            const struct steps steps = steps_from(graph, node, FORWARD);
            const struct step *step = steps.begin + tried[node]++;

            if (step == steps.end) {
                order[finished++] = path[--depth];
            } else if (!seen[step->node]) {
                seen[step->node] = true;
                path[depth++] = step->node;
            }
        }
    }
    free(seen);
    free(tried);
    free(path);
    return order;
}

/* Kosaraju's algorithm. */
uint32_t digraph_parts(const struct digraph *graph, uint32_t part_of[])
{
    uint32_t *order = finishing_order(graph);
    uint32_t *pending = allocate(graph->nodes, sizeof *pending);
    uint32_t parts = 0;

    for (uint32_t node = 0; node < graph->nodes; node++)
        part_of[node] = NO_INDEX;
    for (uint32_t i = graph->nodes; i-- > 0;) {
        if (part_of[order[i]] != NO_INDEX)
            continue;
        pending[0] = order[i];
        part_of[order[i]] = parts;
        for (uint32_t count = 1; count > 0;) {
            const struct steps steps =
                steps_from(graph, pending[--count], BACKWARD);

            for (const struct step *step = steps.begin; step < steps.end;
                 step++)
                if (part_of[step->node] == NO_INDEX) {
                    part_of[step->node] = parts;
                    pending[count++] = step->node;
                }
        }
        parts++;
    }
    free(pending);
    free(order);
    return parts;
}

bool *main_part(const struct digraph *graph)
{
    uint32_t *part_of = allocate(graph->nodes, sizeof *part_of);
    uint32_t *sizes = allocate(digraph_parts(graph, part_of), sizeof *sizes);
    bool *is_main = allocate(graph->nodes, sizeof *is_main);
    uint32_t largest = 0;

    for (uint32_t node = 0; node < graph->nodes; node++)
        if (++sizes[part_of[node]] > sizes[largest])
            largest = part_of[node];
    for (uint32_t node = 0; node < graph->nodes; node++)
        is_main[node] = part_of[node] == largest;
    free(sizes);
    free(part_of);
    return is_main;
}
