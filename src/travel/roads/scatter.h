/* The streets over which each zone's riders are scattered. */
#ifndef TRAVEL_ROADS_SCATTER_H
#define TRAVEL_ROADS_SCATTER_H

#include "travel/regions.h"
#include "travel/roads/roadmap.h"
#include "travel/roads/roads.h"

/* Region i has the nodes from first[i] up to first[i + 1]. Start as {0}. */
struct scatter {
    const struct regions *regions;
    size_t *first;
    uint32_t *nodes;
    size_t count, capacity;
};

/*
 * The regions must be in the roads' plane, and outlast the scatter. Also tells
 * the roads which zone each node is in, or else nearest to.
 */
void scatter_build(struct scatter *scatter, struct roads *roads,
                   const struct roadmap *roadmap, const struct zones *zones,
                   const struct regions *regions);
void scatter_free(struct scatter *scatter);

/* One of a region's nodes or, if it has none, any point in it. */
struct spot scatter_draw(const struct scatter *scatter,
                         const struct roads *roads, struct place place,
                         struct stream stream);

#endif
