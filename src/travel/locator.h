/*
 * The spatial index, for taxis and riders alike: a k-d tree that rebalances as
 * it changes, or in a network one such tree for each node. Entries at one
 * point are split by key, so a queue at a kerb costs no more than a crowd.
 */
#ifndef TRAVEL_LOCATOR_H
#define TRAVEL_LOCATOR_H

#include "base/memory.h"
#include "travel/travel.h"

enum { LEAF_SIZE = 48, LARGE_TREE = 2000 };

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
struct subtree_pool {
    struct subtree *spare; /* chained through their first child */
    char *blocks[40];      /* each twice the one before */
    size_t block_count, unused;
};

struct locator {
    struct subtree_pool branches, leaves;
    const struct travel *travel;
    struct subtree **roots; /* by node; null if it has no entries */
    size_t count;
    /*
     * The nodes that have entries, and each one's slot in that list. First come
     * those at which an entry has been outlying.
     */
    uint32_t *occupied, occupied_count, outlying_count, *slots;
    void *workspace; /* the model's, for searching */
    struct entry *scratch;
    size_t scratch_capacity;
};

void locator_init(struct locator *locator, const struct travel *travel);
void locator_free(struct locator *locator);
void locator_add(struct locator *locator, struct spot spot, uint32_t key,
                 uint32_t id);
void locator_remove(struct locator *locator, struct spot spot, uint32_t key);
/* In a plane: quicker than taking each entry out and putting it back. */
void locator_move_all(struct locator *locator,
                      struct point (*move)(void *context, uint32_t id),
                      void *context);
/* Writes every id, and gives the end of what it wrote. */
uint32_t *locator_list(const struct locator *locator, uint32_t ids[]);

/*
 * search.c: visits the entries at one node, which is `drive` away. False if
 * that is out of reach.
 */
bool search_node(const struct locator *locator, uint32_t node,
                 struct search *search, double drive);

/*
 * A leaf's entries follow it in memory. In a large tree both have left the
 * cache, so they are asked for together.
 */
static inline void prefetch_child(const struct subtree *tree, size_t side)
{
    if (tree->count < 2 * LEAF_SIZE)
        prefetch(tree->children[side],
                 sizeof *tree + tree->count / 2 * sizeof(struct entry));
    else
        prefetch(tree->children[side], sizeof *tree);
}

static inline uint32_t count_at_node(const struct locator *locator,
                                     uint32_t node)
{
    return locator->roots[node] ? locator->roots[node]->count : 0;
}

/* Visits every entry within the limits, and perhaps a few more. */
static inline void locator_search(const struct locator *locator,
                                  struct search *search)
{
    if (locator->count > 0)
        locator->travel->model->search(locator, search);
}

#endif
