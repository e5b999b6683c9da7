/* An optimal matching in a sparse bipartite graph. */
#ifndef POLICY_MATCHING_H
#define POLICY_MATCHING_H

#include "base/graph.h"
#include "base/keymap.h"
#include "base/minheap.h"

#define UNMATCHED SIZE_MAX

/* Start as {0}. It keeps its memory from one problem to the next. */
struct matcher {
    struct column *columns;
    uint32_t *scanned;
    size_t column_capacity, scanned_capacity;
    struct minheap frontier;
};

/*
 * Rows are the graph's nodes, and arcs lead to columns. Matches as many rows
 * as possible and, of such matchings, picks the shortest. Gives each row's arc.
 */
void match_optimally(struct matcher *matcher, const struct graph *graph,
                     uint32_t columns, size_t chosen[]);
void matcher_free(struct matcher *matcher);

#endif
