/*
 * The spatial index, for taxis and riders alike: a k-d tree that rebalances as
 * it changes, or in a network one such tree for each node. Entries at one
 * point are split by key, so a queue at a kerb costs no more than a crowd.
 */
#ifndef FLEET_LOCATOR_H
#define FLEET_LOCATOR_H

#include "fleet/space.h"

enum { LEAF_SIZE = 48 };

struct entry {
    struct point point;
    uint32_t key; /* unique; orders ties, or age */
    uint32_t id;
};

struct subtree {
    struct subtree *children[2];
    struct entry *entries; /* of a leaf; else null */
    double split;          /* the second child starts at (split, split_key) */
    uint32_t split_key;
    bool split_on_y;
    uint32_t count;
    uint32_t least_key;     /* a bound, not always tight */
    struct point low, high; /* likewise */
};

/* Subtrees of one size, kept close together and recycled. */
struct nursery {
    struct subtree *spare; /* chained through their first child */
    char *blocks[40];      /* each twice the one before */
    size_t block_count, unused;
};

struct locator {
    struct nursery branches, leaves;
    const struct network *network; /* null in a plane */
    struct subtree **roots;
    size_t count;
    struct entry *scratch;
    size_t scratch_capacity;
};

void locator_init(struct locator *locator, const struct space *space);
void locator_free(struct locator *locator);
void locator_add(struct locator *locator, struct spot spot, uint32_t key,
                 uint32_t id);
void locator_remove(struct locator *locator, struct spot spot, uint32_t key);
/* Writes every id, and gives the end of what it wrote. */
uint32_t *locator_list(const struct locator *locator, uint32_t ids[]);

/* The visitor narrows a search as it goes, by lowering the three limits. */
struct search {
    struct spot at;
    bool inbound; /* entries drive to `at`, not the reverse */
    bool oldest_first;
    double speed;
    double reach;     /* nothing farther than this drive is wanted, */
    double tie_reach; /* and from this drive on, */
    uint32_t tie_key; /* only keys below this one */
    void (*visit)(struct search *search, const struct entry *entry,
                  double drive);
};

/* Visits every entry within the limits, and perhaps a few more. */
void locator_search(const struct locator *locator, struct search *search);

#endif
