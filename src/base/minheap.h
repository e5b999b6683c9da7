/* A binary heap of numbers, for merging streams and finding shortest paths. */
#ifndef BASE_MINHEAP_H
#define BASE_MINHEAP_H

#include <stddef.h>
#include <stdint.h>

/* Ordered by key, then value. */
struct keyed {
    double key;
    uint64_t value;
};

/* Start as {0}; free `items` when done. items[0] is the least. */
struct minheap {
    struct keyed *items;
    size_t count, capacity;
};

void minheap_push(struct minheap *heap, double key, uint64_t value);
struct keyed minheap_pop(struct minheap *heap);

/* For qsort. */
int compare_keyed(const void *left, const void *right);

#endif
