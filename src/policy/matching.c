/*
 * Successive shortest augmenting paths, with prices on the columns to keep the
 * lengths non-negative. A row may also stay unmatched, at a cost so high that
 * it is the last resort; such a row never takes part again.
 */
#include "config.h"

#include "policy/matching.h"

#include "base/memory.h"
#include "base/order.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

struct column {
    double price, distance;
    uint32_t row;        /* matched to it, or NO_INDEX */
    uint32_t reached_by; /* the search, named by its row */
    uint32_t via_row;
    size_t via_arc;
    bool settled;
};

struct augmentation {
    struct matcher *matcher;
    const struct graph *graph;
    size_t *chosen;
    uint32_t root;
    double penalty;
    double best;                   /* the shortest way out so far: */
    uint32_t free_column, dropped; /* to a free column, or by dropping a row */
};

static void scan_row(struct augmentation *way, uint32_t row, double base)
{
    const struct graph *graph = way->graph;

    if (base + way->penalty < way->best) {
        way->best = base + way->penalty;
        way->free_column = NO_INDEX;
        way->dropped = row;
    }
    for (size_t at = graph->first[row]; at < graph->first[row + 1]; at++) {
        const struct arc *arc = &graph->arcs[at];
        struct column *column = &way->matcher->columns[arc->to];
        const double distance = base + arc->length + column->price;

        if (distance >= way->best ||
            (column->reached_by == way->root &&
             (column->settled || distance >= column->distance)))
            continue;
        *column = (struct column){
            column->price, distance, column->row, way->root, row, at, false};
        if (column->row == NO_INDEX) {
            way->best = distance;
            way->free_column = arc->to;
        } else {
            minheap_push(&way->matcher->frontier, distance, arc->to);
        }
    }
}

static void flip_path(const struct augmentation *way)
{
    uint32_t next = way->free_column;

    if (next == NO_INDEX) {
        if (way->dropped == way->root)
            return;
        next = way->graph->arcs[way->chosen[way->dropped]].to;
        way->chosen[way->dropped] = UNMATCHED;
    }
    for (uint32_t row = NO_INDEX; row != way->root;) {
        struct column *column = &way->matcher->columns[next];

        row = column->row = column->via_row;
        if (row != way->root)
            next = way->graph->arcs[way->chosen[row]].to;
        way->chosen[row] = column->via_arc;
    }
}

static void augment(struct augmentation *way)
{
    struct matcher *matcher = way->matcher;
    size_t scanned = 0;

    matcher->frontier.count = 0;
    scan_row(way, way->root, 0);
    while (matcher->frontier.count > 0 &&
           matcher->frontier.items[0].key < way->best) {
        const uint32_t index = (uint32_t)minheap_pop(&matcher->frontier).value;
        struct column *column = &matcher->columns[index];

        if (column->settled)
            continue;
        column->settled = true;
        matcher->scanned[scanned++] = index;
        scan_row(way, column->row,
                 column->distance - column->price -
                     way->graph->arcs[way->chosen[column->row]].length);
    }
    while (scanned-- > 0) {
        struct column *column = &matcher->columns[matcher->scanned[scanned]];

        column->price += way->best - column->distance;
    }
    flip_path(way);
}

void match_optimally(struct matcher *matcher, const struct graph *graph,
                     uint32_t columns, size_t chosen[])
{
    double extreme = 1;

    RESERVE(matcher->columns, matcher->column_capacity, columns);
    RESERVE(matcher->scanned, matcher->scanned_capacity, columns);
    for (uint32_t i = 0; i < columns; i++)
        matcher->columns[i] =
            (struct column){.row = NO_INDEX, .reached_by = NO_INDEX};
    for (size_t i = 0; i < graph->first[graph->nodes]; i++)
        extreme = larger(extreme, fabs(graph->arcs[i].length));

    for (uint32_t row = 0; row < graph->nodes; row++) {
        chosen[row] = UNMATCHED;
        augment(&(struct augmentation){matcher, graph, chosen, row,
                                       2 * extreme * (graph->nodes + 1),
                                       INFINITY, NO_INDEX, NO_INDEX});
    }
}

void matcher_free(struct matcher *matcher)
{
    free(matcher->columns);
    free(matcher->scanned);
    free(matcher->frontier.items);
}
