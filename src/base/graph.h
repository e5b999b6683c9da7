/* Shortest paths in a directed graph. */
#ifndef BASE_GRAPH_H
#define BASE_GRAPH_H

#include <stddef.h>
#include <stdint.h>

struct arc {
    uint32_t to;
    double length;
};

/* The arcs from node i are those from first[i] up to first[i + 1]. */
struct graph {
    uint32_t nodes;
    size_t *first;
    struct arc *arcs;
};

/* Fills `lengths`, with INFINITY where there is no path. */
void shortest_paths(const struct graph *graph, uint32_t source,
                    double lengths[]);
void graph_free(struct graph *graph);

#endif
