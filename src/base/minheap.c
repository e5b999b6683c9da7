#include "config.h"

#include "base/minheap.h"

#include "base/memory.h"

#include <stdbool.h>

static inline bool precedes(struct keyed a, struct keyed b)
{
    return a.key != b.key ? a.key < b.key : a.value < b.value;
}

int compare_keyed(const void *left, const void *right)
{
    const struct keyed *a = left;
    const struct keyed *b = right;

    return precedes(*b, *a) - precedes(*a, *b);
}

static inline void rise(struct keyed items[], size_t hole, struct keyed item)
{
    for (; hole > 0 && precedes(item, items[(hole - 1) / 2]);
         hole = (hole - 1) / 2)
        items[hole] = items[(hole - 1) / 2];
    items[hole] = item;
}

void minheap_push(struct minheap *heap, double key, uint64_t value)
{
    RESERVE(heap->items, heap->capacity, heap->count + 1);
    rise(heap->items, heap->count++, (struct keyed){key, value});
}

struct keyed minheap_pop(struct minheap *heap)
{
    struct keyed *items = heap->items;
    const struct keyed least = items[0];
    const size_t last = --heap->count;
    size_t hole = 0;

    for (size_t child = 1; child < last; child = 2 * hole + 1) {
        child += precedes(items[child + 1], items[child]);
        items[hole] = items[child];
        hole = child;
    }
    rise(items, hole, items[last]);
    return least;
}
