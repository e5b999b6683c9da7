#include "config.h"

#include "base/keymap.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

struct keymap_slot {
    uint64_t key;
    uint32_t ordinal; /* the index plus one; 0 when empty */
};

static inline struct keymap_slot *probe(const struct keymap *map, uint64_t key)
{
    for (size_t at = (size_t)hash_word(key >> 29, key);; at++) {
        struct keymap_slot *slot = &map->slots[at & (map->size - 1)];

        if (slot->key == key || slot->ordinal == 0)
            return slot;
    }
}

uint32_t keymap_find(const struct keymap *map, uint64_t key)
{
    return map->size ? probe(map, key)->ordinal - 1 : NO_INDEX;
}

static void grow(struct keymap *map)
{
    const struct keymap old = *map;

    map->size = old.size ? 2 * old.size : 64;
    map->slots = allocate(map->size, sizeof *map->slots);
    for (size_t i = 0; i < old.size; i++)
        if (old.slots[i].ordinal)
            *probe(map, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

uint32_t keymap_add(struct keymap *map, uint64_t key)
{
    if (map->count >= map->size / 4)
        grow(map);

    struct keymap_slot *slot = probe(map, key);
    if (slot->ordinal == 0)
        *slot = (struct keymap_slot){key, ++map->count};
    return slot->ordinal - 1;
}

void keymap_renumber(struct keymap *map, const uint32_t new_index[])
{
    for (size_t i = 0; i < map->size; i++)
        if (map->slots[i].ordinal)
            map->slots[i].ordinal = new_index[map->slots[i].ordinal - 1] + 1;
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    const unsigned char *next = bytes;

    for (uint64_t word = 0; size >= sizeof word; size -= sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = hash_word(hash, word);
        next += sizeof word;
    }
    for (size_t i = 0; i < size; i++)
        hash = hash_word(hash, next[i]);
    return hash_word(hash, size);
}
