/*
 * Riders call from the same corners again and again, so what a flood finds is
 * kept: the nodes around each one, the nearest first.
 */
#ifndef TRAVEL_ROADS_VICINITY_H
#define TRAVEL_ROADS_VICINITY_H

#include "base/keymap.h"
#include "travel/roads/flood.h"

struct vicinity {
    uint32_t *nodes; /* but not its own */
    uint64_t *weights;
    uint32_t count;
    uint32_t credit; /* the nodes that it would have paid to flood */
    bool is_whole;
};

/* Belongs to one thread. */
struct vicinities {
    struct flood flood;
    const struct vicinity *flooded; /* that the flood can go on with */
    struct keymap index;
    struct vicinity *items;
    size_t capacity, listed;
};

void vicinities_init(struct vicinities *all, const struct digraph *graph);
void vicinities_free(struct vicinities *all);

/* It may be empty so far. It lasts until the next is asked for. */
struct vicinity *vicinity_of(struct vicinities *all, uint32_t node,
                             enum heading heading);
/* For that one. False if it is whole, or its credit will not pay for more. */
bool vicinity_extend(struct vicinities *all, struct vicinity *vicinity,
                     uint32_t node, enum heading heading);

#endif
