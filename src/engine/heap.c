#include "config.h"

#include "heap.h"

/* The two-pass pairing, as loops: a sibling list can be a million long. */
struct ts_node *ts_node_meld_siblings(struct ts_node *rest)
{
    struct ts_node *pairs = NULL;

    do {
        struct ts_node *pair = rest;
        struct ts_node *partner = pair->next;

        rest = partner ? partner->next : NULL;
        if (partner)
            pair = ts_node_meld(pair, partner);
        pair->next = pairs;
        pairs = pair;
    } while (rest);

    struct ts_node *tree = pairs;
    for (pairs = tree->next; pairs; pairs = rest) {
        rest = pairs->next;
        tree = ts_node_meld(tree, pairs);
    }
    return tree;
}

void ts_heap_put_back(struct ts_heap *heap, struct ts_node *list)
{
    while (list) {
        struct ts_node *node = list;

        list = node->next;
        ts_heap_insert(heap, node);
    }
}

struct ts_node *
ts_heap_find(struct ts_heap *heap,
             bool (*accept)(const struct ts_node *node, void *arg), void *arg)
{
    struct ts_node *refused = NULL;

    while (heap->root && !accept(heap->root, arg))
        ts_heap_set_aside(heap, &refused);

    struct ts_node *found = heap->root;
    ts_heap_put_back(heap, refused);
    return found;
}
