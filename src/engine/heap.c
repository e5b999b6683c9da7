#include "config.h"

#include "heap.h"

static inline bool precedes(const struct ts_node *a, const struct ts_node *b)
{
    if (a->time != b->time)
        return a->time < b->time;
    if (a->rank != b->rank)
        return a->rank < b->rank;
    return a->sequence < b->sequence;
}

/* Leaves the winner's `next` and `link` for the caller to set. */
static inline struct ts_node *meld(struct ts_node *a, struct ts_node *b)
{
    const bool swap = precedes(b, a);
    struct ts_node *winner = swap ? b : a;

    ts_node_prepend(&winner->child, swap ? a : b);
    return winner;
}

/* The two-pass pairing, as loops: a sibling list can be a million long. */
static struct ts_node *meld_siblings(struct ts_node *rest)
{
    struct ts_node *pairs = NULL;

    while (rest) {
        struct ts_node *pair = rest;
        struct ts_node *partner = pair->next;

        rest = partner ? partner->next : NULL;
        if (partner)
            pair = meld(pair, partner);
        pair->next = pairs;
        pairs = pair;
    }

    struct ts_node *tree = pairs;
    for (pairs = tree->next; pairs; pairs = rest) {
        rest = pairs->next;
        tree = meld(tree, pairs);
    }
    return tree;
}

static inline void adopt(struct ts_heap *heap, struct ts_node *tree)
{
    heap->root = heap->root ? meld(heap->root, tree) : tree;
    heap->root->next = NULL;
    heap->root->link = &heap->root;
}

void ts_heap_insert(struct ts_heap *heap, struct ts_node *node)
{
    node->child = NULL;
    adopt(heap, node);
    heap->count++;
}

void ts_heap_remove(struct ts_heap *heap, struct ts_node *node)
{
    ts_node_unlink(node);
    if (node->child)
        adopt(heap, meld_siblings(node->child));
    heap->count--;
}
