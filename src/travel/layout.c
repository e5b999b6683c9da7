/*
 * Sparse stress majorisation. The springs set the local shape. Shortest paths
 * from a few pivots set the overall one, and give the starting positions by
 * classical scaling.
 */
#include "config.h"

#include "travel/layout.h"

#include "base/graph.h"
#include "base/memory.h"
#include "base/order.h"

#include <stdbool.h>
#include <stdlib.h>

enum { PIVOTS = 24, SWEEPS = 40, POWER_STEPS = 60 };
#define ENOUGH_OBSERVATIONS 30
#define PIVOT_WEIGHT 0.05 /* against one observation */
#define TOLERATED_ERROR 0.3

struct layout {
    struct graph graph;
    double *lengths, *weights; /* of each arc's spring */
    uint32_t pivots[PIVOTS], pivot_count;
    double *from_pivot[PIVOTS];
};

static void build_graph(struct layout *layout, const struct spring springs[],
                        size_t count, uint32_t nodes)
{
    size_t *first = allocate(nodes + 2U, sizeof *first);

    layout->graph =
        (struct graph){nodes, first, allocate(2 * count, sizeof(struct arc))};
    layout->lengths = allocate(2 * count, sizeof *layout->lengths);
    layout->weights = allocate(2 * count, sizeof *layout->weights);
    for (size_t i = 0; i < count; i++) {
        first[springs[i].a + 2]++;
        first[springs[i].b + 2]++;
    }
    for (uint32_t i = 0; i < nodes; i++)
        first[i + 2] += first[i + 1];
    for (size_t i = 0; i < 2 * count; i++) {
        const struct spring *spring = &springs[i / 2];
        const size_t at = first[(i % 2 ? spring->b : spring->a) + 1]++;
        const double seen = larger(spring->observations, 1);

        /* Paths would seek out every lucky ride, so thin springs count long. */
        layout->graph.arcs[at] =
            (struct arc){i % 2 ? spring->a : spring->b,
                         spring->length * (1 + 1 / (seen * seen))};
        layout->lengths[at] = spring->length;
        layout->weights[at] =
            smaller(spring->observations, ENOUGH_OBSERVATIONS);
    }
}

static size_t degree(const struct graph *graph, uint32_t node)
{
    return graph->first[node + 1] - graph->first[node];
}

/* Each pivot is far from the earlier ones, and preferably well connected. */
static void choose_pivots(struct layout *layout, double stranded)
{
    const struct graph *graph = &layout->graph;
    double *nearest = allocate(graph->nodes, sizeof *nearest);

    for (uint32_t i = 0; i < graph->nodes; i++)
        nearest[i] = 1e9;
    for (; layout->pivot_count < PIVOTS && layout->pivot_count < graph->nodes;
         layout->pivot_count++) {
        double *lengths = allocate(graph->nodes, sizeof *lengths);
        uint32_t pivot = 0;
        double best = 0;

        for (uint32_t i = 0; i < graph->nodes; i++) {
            const double merit =
                nearest[i] * sqrt((double)degree(graph, i) + 0.01);

            if (merit > best) {
                best = merit;
                pivot = i;
            }
        }
        shortest_paths(graph, pivot, lengths);
        for (uint32_t i = 0; i < graph->nodes; i++) {
            lengths[i] = isinf(lengths[i]) ? stranded : lengths[i];
            nearest[i] = smaller(nearest[i], lengths[i]);
        }
        layout->pivots[layout->pivot_count] = pivot;
        layout->from_pivot[layout->pivot_count] = lengths;
    }
    free(nearest);
}

/* The squared distances to the pivots, with row and column means removed. */
static double *centred_squares(const struct layout *layout)
{
    const size_t nodes = layout->graph.nodes;
    double *matrix = allocate(nodes * PIVOTS, sizeof *matrix);

    for (size_t p = 0; p < layout->pivot_count; p++) {
        const double *lengths = layout->from_pivot[p];
        double mean = 0;

        for (size_t i = 0; i < nodes; i++)
            mean += lengths[i] * lengths[i] / (double)nodes;
        for (size_t i = 0; i < nodes; i++)
            matrix[i * PIVOTS + p] = lengths[i] * lengths[i] - mean;
    }
    for (double *row = matrix; row < matrix + nodes * PIVOTS; row += PIVOTS) {
        double mean = 0;

        for (size_t p = 0; p < layout->pivot_count; p++)
            mean += row[p] / layout->pivot_count;
        for (size_t p = 0; p < layout->pivot_count; p++)
            row[p] -= mean;
    }
    return matrix;
}

static double dot(const double a[PIVOTS], const double b[PIVOTS])
{
    double sum = 0;

    for (size_t p = 0; p < PIVOTS; p++)
        sum += a[p] * b[p];
    return sum;
}

/* By power iteration: the matrix's main axis at right angles to `other`. */
static void find_axis(const double *matrix, size_t rows,
                      const double other[PIVOTS], double axis[PIVOTS])
{
    for (size_t p = 0; p < PIVOTS; p++)
        axis[p] = sin((double)(p * p + 1));
    for (int step = 0; step < POWER_STEPS; step++) {
        double next[PIVOTS] = {0};

        for (const double *row = matrix; row < matrix + rows * PIVOTS;
             row += PIVOTS) {
            const double along = dot(row, axis);

            for (size_t p = 0; p < PIVOTS; p++)
                next[p] += along * row[p];
        }

        const double overlap = dot(next, other);
        for (size_t p = 0; p < PIVOTS; p++)
            next[p] -= overlap * other[p];

        const double norm = larger(sqrt(dot(next, next)), 1e-100);
        for (size_t p = 0; p < PIVOTS; p++)
            axis[p] = next[p] / norm;
    }
}

static void scale_classically(const struct layout *layout,
                              struct point points[])
{
    const uint32_t nodes = layout->graph.nodes;
    double *matrix = centred_squares(layout);
    double axes[3][PIVOTS] = {{0}};
    double wanted = 0;
    double got = 1e-100;

    find_axis(matrix, nodes, axes[0], axes[1]);
    find_axis(matrix, nodes, axes[1], axes[2]);
    for (size_t i = 0; i < nodes; i++)
        points[i] = (struct point){dot(matrix + i * PIVOTS, axes[1]),
                                   dot(matrix + i * PIVOTS, axes[2])};
    for (uint32_t p = 0; p < layout->pivot_count; p++)
        for (uint32_t i = 0; i < nodes; i++) {
            wanted += layout->from_pivot[p][i];
            got += distance(points[i], points[layout->pivots[p]]);
        }
    /* The nudge separates points that the pivots cannot tell apart. */
    for (uint32_t i = 0; i < nodes; i++)
        points[i] = (struct point){points[i].x / got * wanted + cos(i),
                                   points[i].y / got * wanted + sin(i)};
    free(matrix);
}

struct pull {
    struct point sum;
    double weight;
};

/* Short springs matter most; once `robust`, badly strained ones fade. */
static inline void add_pull(struct pull *pull, struct point self,
                            struct point other, double length, double weight,
                            bool robust)
{
    const double gap = distance(self, other) + 1e-9;
    const double strain = robust ? (gap - length) / TOLERATED_ERROR : 0;
    const double stretch = length / gap;

    weight /= length * length + strain * strain;
    pull->sum.x += weight * (other.x + stretch * (self.x - other.x));
    pull->sum.y += weight * (other.y + stretch * (self.y - other.y));
    pull->weight += weight;
}

/* `is_free` may be null, if all the points are. */
static void relax(const struct layout *layout, struct point points[],
                  const bool is_free[], bool robust)
{
    const struct graph *graph = &layout->graph;

    for (uint32_t i = 0; i < graph->nodes; i++) {
        struct pull pull = {0};

        if (is_free && !is_free[i])
            continue;

        for (size_t arc = graph->first[i]; arc < graph->first[i + 1]; arc++)
            add_pull(&pull, points[i], points[graph->arcs[arc].to],
                     layout->lengths[arc], layout->weights[arc], robust);
        for (uint32_t p = 0; p < layout->pivot_count; p++)
            if (layout->pivots[p] != i)
                add_pull(&pull, points[i], points[layout->pivots[p]],
                         layout->from_pivot[p][i], PIVOT_WEIGHT, robust);
        if (pull.weight > 0)
            points[i] = (struct point){pull.sum.x / pull.weight,
                                       pull.sum.y / pull.weight};
    }
}

static void relax_and_free(struct layout *layout, struct point points[],
                           const bool is_free[])
{
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        relax(layout, points, is_free, sweep >= SWEEPS / 8);
    for (uint32_t p = 0; p < layout->pivot_count; p++)
        free(layout->from_pivot[p]);
    free(layout->lengths);
    free(layout->weights);
    graph_free(&layout->graph);
}

void lay_out(const struct spring springs[], size_t count, double stranded,
             struct point points[], uint32_t point_count)
{
    struct layout layout = {0};

    build_graph(&layout, springs, count, point_count);
    choose_pivots(&layout, stranded);
    scale_classically(&layout, points);
    relax_and_free(&layout, points, NULL);
}

/* Beside the known point at the end of its shortest spring, or else far off. */
static struct point first_guess(const struct layout *layout,
                                const struct point points[],
                                const bool is_free[], uint32_t self,
                                struct point far_off)
{
    const struct graph *graph = &layout->graph;
    struct point guess = far_off;
    double shortest = INFINITY;

    for (size_t arc = graph->first[self]; arc < graph->first[self + 1]; arc++)
        if (!is_free[graph->arcs[arc].to] &&
            graph->arcs[arc].length < shortest) {
            shortest = graph->arcs[arc].length;
            guess = points[graph->arcs[arc].to];
        }
    return (struct point){guess.x + cos(self), guess.y + sin(self)};
}

void lay_out_rest(const struct spring springs[], size_t count, double stranded,
                  struct point points[], uint32_t point_count)
{
    struct layout layout = {0};
    bool *is_free = allocate(point_count, sizeof *is_free);
    struct point far_off = {-INFINITY, 0};

    build_graph(&layout, springs, count, point_count);
    for (uint32_t i = 0; i < point_count; i++) {
        is_free[i] = isnan(points[i].x);
        if (points[i].x + stranded > far_off.x)
            far_off = (struct point){points[i].x + stranded, points[i].y};
    }
    for (uint32_t i = 0; i < point_count; i++)
        if (is_free[i])
            points[i] = first_guess(&layout, points, is_free, i, far_off);
    relax_and_free(&layout, points, is_free);
    free(is_free);
}
