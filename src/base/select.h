/* Quickselect, inlined so that each caller's size and order are compiled in. */
#ifndef BASE_SELECT_H
#define BASE_SELECT_H

#include "base/keymap.h"

#include <assert.h>
#include <stdbool.h>
#include <string.h>

enum { LARGEST_SELECTED = 32 }; /* bytes */

typedef bool precedence(const void *item, const void *other);

static inline void swap_items(char *a, char *b, size_t size)
{
    char from_a[LARGEST_SELECTED];
    char from_b[LARGEST_SELECTED];

    memcpy(from_a, a, size);
    memcpy(from_b, b, size);
    memcpy(a, from_b, size);
    memcpy(b, from_a, size);
}

/*
 * Puts at `rank` the item that sorting would, with none greater before it and
 * none less after it.
 */
__attribute__((always_inline)) static inline void
select_rank(void *array, size_t count, size_t size, size_t rank,
            precedence *precedes)
{
    char *items = array;

    assert(rank < count && size <= LARGEST_SELECTED);
    for (size_t low = 0, high = count;;) {
        char *last = items + (high - 1) * size;
        _Alignas(max_align_t) char pivot[LARGEST_SELECTED];
        size_t front = low;

        assert(low < high);
        swap_items(items + (low + hash_word(low, high) % (high - low)) * size,
                   last, size);
        memcpy(pivot, last, size);
        for (size_t i = low; i + 1 < high; i++) { /* no branch on the data */
            const bool is_less = precedes(items + i * size, pivot);

            swap_items(items + i * size, items + front * size, size);
            front += is_less;
        }
        swap_items(items + front * size, last, size);
        if (rank < front) {
            high = front;
            continue;
        }

        /* A least pivot takes its equals along, or they would go one by one. */
        const bool is_least = front == low;
        low = front + 1;
        for (size_t i = low; is_least && i < high; i++)
            if (!precedes(pivot, items + i * size))
                swap_items(items + i * size, items + low++ * size, size);
        if (rank < low)
            return;
    }
}

#endif
