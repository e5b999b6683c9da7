/* An intrusive pairing heap, ordered by (time, rank, sequence). */
#ifndef TS_HEAP_H
#define TS_HEAP_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct ts_node {
    double time;
    uint64_t sequence;
    int rank;
    int tag; /* the owner's to use */
    struct ts_node *child, *next;
    struct ts_node **link; /* what points here; null when not queued */
};

/* The root points back at its heap, so a heap in use must not move. */
struct ts_heap {
    struct ts_node *root;
    size_t count;
};

/*
 * Sibling lists, which the agenda also uses for its buckets. Where there is no
 * neighbour, the node writes to itself: that is cheaper than a branch.
 */
static inline void ts_node_prepend(struct ts_node **list, struct ts_node *node)
{
    node->next = *list;
    (node->next ? node->next : node)->link = &node->next;
    node->link = list;
    *list = node;
}

static inline void ts_node_unlink(struct ts_node *node)
{
    *node->link = node->next;
    (node->next ? node->next : node)->link = node->link;
    node->link = NULL;
}

static inline bool ts_node_precedes(const struct ts_node *a,
                                    const struct ts_node *b)
{
    if (__builtin_expect(a->time != b->time, true))
        return a->time < b->time;
    return a->rank != b->rank ? a->rank < b->rank : a->sequence < b->sequence;
}

/* Leaves the winner's `next` and `link` for the caller to set. */
static inline struct ts_node *ts_node_meld(struct ts_node *a, struct ts_node *b)
{
    struct ts_node *const both[] = {a, b};
    const bool b_wins = ts_node_precedes(b, a);

    ts_node_prepend(&both[b_wins]->child, both[!b_wins]);
    return both[b_wins];
}

struct ts_node *ts_node_meld_siblings(struct ts_node *rest);

static inline void ts_heap_adopt(struct ts_heap *heap, struct ts_node *tree)
{
    heap->root = heap->root ? ts_node_meld(heap->root, tree) : tree;
    heap->root->next = NULL;
    heap->root->link = &heap->root;
}

static inline void ts_heap_insert(struct ts_heap *heap, struct ts_node *node)
{
    node->child = NULL;
    ts_heap_adopt(heap, node);
    heap->count++;
}

/*
 * An insertion for small heaps: the node sinks along first children to its
 * place. A heap built this way is a chain, which pops without melding.
 */
static inline void ts_heap_sink(struct ts_heap *heap, struct ts_node *node)
{
    struct ts_node **link = &heap->root;
    struct ts_node *below = *link;

    while (below &&
           (below->time < node->time || ts_node_precedes(below, node))) {
        link = &below->child;
        below = *link;
    }
    node->child = below;
    node->next = NULL;
    node->link = link;
    *link = node;
    heap->count++;
    if (!below)
        return;
    below->link = &node->child;
    if (below->next) {
        node->next = below->next;
        node->next->link = &node->next;
        below->next = NULL;
    }
}

/* Whether it is a link of a chain: no later sibling, and no second child. */
static inline bool ts_node_is_chained(const struct ts_node *node)
{
    return !node->next && (!node->child || !node->child->next);
}

/* Removes such a node, whose child takes its place. */
static inline void ts_heap_bypass(struct ts_heap *heap, struct ts_node *node)
{
    *node->link = node->child;
    (node->child ? node->child : node)->link = node->link;
    node->link = NULL;
    heap->count--;
}

static inline void ts_heap_remove(struct ts_heap *heap, struct ts_node *node)
{
    assert(node->link);
    if (ts_node_is_chained(node)) {
        ts_heap_bypass(heap, node);
        return;
    }
    ts_node_unlink(node);
    if (node->child)
        ts_heap_adopt(heap, ts_node_meld_siblings(node->child));
    heap->count--;
}

static inline struct ts_node *ts_heap_pop(struct ts_heap *heap)
{
    struct ts_node *root = heap->root;

    ts_heap_remove(heap, root);
    return root;
}

/* Moves the root to the front of a list, which thus runs from last to first. */
static inline void ts_heap_set_aside(struct ts_heap *heap,
                                     struct ts_node **list)
{
    struct ts_node *node = ts_heap_pop(heap);

    node->next = *list;
    *list = node;
}

/* Puts such a list back. It forms a chain, so the next walk is linear. */
void ts_heap_put_back(struct ts_heap *heap, struct ts_node *list);

/* Walks the nodes in order, and gives the first that is accepted, or null. */
struct ts_node *
ts_heap_find(struct ts_heap *heap,
             bool (*accept)(const struct ts_node *node, void *arg), void *arg);

#endif
