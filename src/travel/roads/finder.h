/* The piece of road nearest to a point, by a tree of bounding boxes. */
#ifndef TRAVEL_ROADS_FINDER_H
#define TRAVEL_ROADS_FINDER_H

#include "base/geo.h"

#include <stddef.h>
#include <stdint.h>

/* A straight piece of road, and the node at which its riders are served. */
struct piece {
    float ends[2][2]; /* by end and axis, from the finder's origin */
    uint32_t node;
};

/* Start as {0}, add the pieces, and then plant it. */
struct finder {
    struct point origin; /* keeps the numbers small enough for floats */
    struct piece *pieces;
    size_t count, capacity;
    struct branch *branches;
    size_t branch_count, branch_capacity;
};

void finder_add(struct finder *finder, struct point a, struct point b,
                uint32_t node);
/* There must be a piece. */
void finder_plant(struct finder *finder);
void finder_free(struct finder *finder);

struct nearest {
    uint32_t node;
    double metres; /* to the piece */
};

struct nearest finder_nearest(const struct finder *finder, struct point point);

#endif
