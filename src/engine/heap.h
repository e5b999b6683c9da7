/* An intrusive pairing heap, ordered by (time, rank, sequence). */
#ifndef TS_HEAP_H
#define TS_HEAP_H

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

void ts_heap_insert(struct ts_heap *heap, struct ts_node *node);
void ts_heap_remove(struct ts_heap *heap, struct ts_node *node);

/* Sibling lists, which the agenda also uses for its buckets. */
static inline void ts_node_prepend(struct ts_node **list, struct ts_node *node)
{
    node->next = *list;
    if (node->next)
        node->next->link = &node->next;
    node->link = list;
    *list = node;
}

static inline void ts_node_unlink(struct ts_node *node)
{
    *node->link = node->next;
    if (node->next)
        node->next->link = node->link;
    node->link = NULL;
}

#endif
