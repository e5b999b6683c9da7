/* A directed graph of one-way links, which can be walked either way. */
#ifndef TRAVEL_ROADS_DIGRAPH_H
#define TRAVEL_ROADS_DIGRAPH_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/*
 * A weight holds milliseconds above decimetres. So one sum adds both, and the
 * least weight is the shortest of the quickest ways. A way of NO_WAY or more,
 * about 198 days, counts as none; three weights can be added safely.
 */
enum { LENGTH_BITS = 28 };
#define NO_WAY (UINT64_C(1) << 62)

/* Never 0, so that each step along a quickest way gets nearer to its end. */
static inline uint64_t weight_of(double seconds, double metres)
{
    return (uint64_t)llround(seconds * 1000) << LENGTH_BITS |
           (uint64_t)llround(fmin(fmax(metres * 10, 1), 1e8));
}

static inline double weight_seconds(uint64_t weight)
{
    return weight < NO_WAY ? (double)(weight >> LENGTH_BITS) / 1000 : INFINITY;
}

static inline double weight_metres(uint64_t weight)
{
    return weight < NO_WAY ? (double)(weight % (1U << LENGTH_BITS)) / 10
                           : INFINITY;
}

static inline uint64_t lighter(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* With the traffic or against it. */
enum heading { FORWARD, BACKWARD };

static inline enum heading opposite(enum heading heading)
{
    return heading == FORWARD ? BACKWARD : FORWARD;
}

struct edge {
    uint32_t from, to;
    uint64_t weight;
};

/* An edge as seen from one of its ends. */
struct step {
    uint32_t node; /* the other end */
    uint32_t edge; /* its index in the list that the graph was made from */
    uint64_t weight;
};

struct steps {
    const struct step *begin, *end;
};

struct digraph {
    uint32_t nodes;
    uint32_t *first[2]; /* by heading and node: where its steps begin */
    struct step *steps[2];
};

/* Edges from a node to itself are left out. */
void digraph_build(struct digraph *graph, uint32_t nodes,
                   const struct edge edges[], size_t count);
void digraph_free(struct digraph *graph);

/*
 * Numbers the parts within which every node can reach every other, so that no
 * edge leads to a part with a lower number. Returns how many there are.
 */
uint32_t digraph_parts(const struct digraph *graph, uint32_t part_of[]);
/* Whether each node is in the largest of them. To be freed. */
bool *main_part(const struct digraph *graph);

static inline struct steps steps_from(const struct digraph *graph,
                                      uint32_t node, enum heading heading)
{
    const uint32_t *first = &graph->first[heading][node];

    return (struct steps){graph->steps[heading] + first[0],
                          graph->steps[heading] + first[1]};
}

#endif
