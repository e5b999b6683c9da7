/* Numbers distinct keys 0, 1, 2... in order of first appearance. */
#ifndef BASE_KEYMAP_H
#define BASE_KEYMAP_H

#include <stddef.h>
#include <stdint.h>

#define NO_INDEX UINT32_MAX

/* Start as {0}; free `slots` when done. */
struct keymap {
    struct keymap_slot *slots;
    size_t size;
    uint32_t count;
};

uint32_t keymap_find(const struct keymap *map, uint64_t key); /* or NO_INDEX */
uint32_t keymap_add(struct keymap *map, uint64_t key);
void keymap_renumber(struct keymap *map, const uint32_t new_index[]);

/* Folds a word into a running hash. */
static inline uint64_t hash_word(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 32;
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);

#endif
