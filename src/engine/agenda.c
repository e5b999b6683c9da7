#include "config.h"

#include "agenda.h"

enum {
    SMALL_BUCKET = 12, /* goes into the heap whole; a larger one is split */
    LONG_LIST = 512,   /* more than this is dealt into lanes */
    LARGE_HEAP = 32    /* makes the horizon retreat */
};

static inline uint64_t key_of(const struct ts_node *node)
{
    return ts_agenda_key(node->time);
}

static inline uint64_t bit(unsigned index)
{
    return UINT64_C(1) << index;
}

void ts_agenda_init(struct ts_agenda *agenda)
{
    agenda->horizon = UINT64_MAX;
}

static inline void place(struct ts_agenda *agenda, struct ts_node *node)
{
    const uint64_t key = key_of(node);

    if (key <= agenda->horizon) {
        if (agenda->due.count < TS_SHORT_CHAIN)
            ts_heap_sink(&agenda->due, node);
        else
            ts_heap_insert(&agenda->due, node);
        return;
    }

    const unsigned top = 63U - (unsigned)__builtin_clzll(key ^ agenda->horizon);
    const unsigned level = top / TS_DIGIT_BITS;
    const unsigned slot = (unsigned)(key >> level * TS_DIGIT_BITS) % TS_SLOTS;
    struct ts_bucket *bucket = &agenda->buckets[level][slot];
    const uint64_t earliest = bucket->count ? bucket->earliest : UINT64_MAX;

    bucket->earliest = key < earliest ? key : earliest;
    bucket->count++;
    ts_node_prepend(
        &bucket
             ->lanes[bucket->count > LONG_LIST ? bucket->count % TS_LANES : 0],
        node);
    agenda->slots_used[level] |= bit(slot);
    agenda->levels_used |= bit(level);
}

static void place_all(struct ts_agenda *agenda, struct ts_node *list)
{
    while (list) {
        struct ts_node *node = list;

        list = node->next;
        place(agenda, node);
    }
}

/* A bucket that was nearly empty when it fell due can fill up afterwards. */
static void retreat(struct ts_agenda *agenda)
{
    const uint64_t earliest = key_of(agenda->due.root);
    struct ts_node *list = NULL;

    while (agenda->due.root)
        ts_heap_set_aside(&agenda->due, &list);
    if (earliest > agenda->floor)
        agenda->floor = earliest;
    agenda->horizon = agenda->floor;
    place_all(agenda, list);
}

void ts_agenda_insert_far(struct ts_agenda *agenda, struct ts_node *node)
{
    place(agenda, node);
    if (agenda->due.count > LARGE_HEAP && agenda->floor < agenda->horizon)
        retreat(agenda);
}

void ts_agenda_remove(struct ts_agenda *agenda, struct ts_node *node)
{
    if (key_of(node) <= agenda->horizon)
        ts_heap_remove(&agenda->due, node);
    else
        ts_node_unlink(node);
}

static void place_lanes(struct ts_agenda *agenda, struct ts_bucket *bucket)
{
    for (bool more = true; more;) {
        more = false;
        for (size_t lane = 0; lane < TS_LANES; lane++) {
            struct ts_node *node = bucket->lanes[lane];

            if (!node)
                continue;
            bucket->lanes[lane] = node->next;
            __builtin_prefetch(node->next);
            place(agenda, node);
            more = true;
        }
    }
}

/* Previews a bucket once, not again as each part of it is split further. */
static inline void show(struct ts_agenda *agenda,
                        const struct ts_bucket *bucket, ts_preview *preview)
{
    if (agenda->previewed < bucket->count) {
        agenda->previewed = bucket->count;
        for (const struct ts_node *node = bucket->lanes[0]; node;
             node = node->next)
            preview(node);
    }
    if (bucket->count <= SMALL_BUCKET)
        agenda->previewed -= bucket->count;
}

void ts_agenda_refill(struct ts_agenda *agenda, ts_preview *preview)
{
    while (!agenda->due.root && agenda->levels_used) {
        const unsigned level = (unsigned)__builtin_ctzll(agenda->levels_used);
        uint64_t *slots = &agenda->slots_used[level];
        struct ts_bucket *bucket =
            &agenda->buckets[level][__builtin_ctzll(*slots)];

        *slots &= *slots - 1;
        if (!*slots)
            agenda->levels_used &= ~bit(level);
        agenda->floor = agenda->horizon = bucket->earliest;
        if (bucket->count <= SMALL_BUCKET)
            agenda->horizon |= bit(level * TS_DIGIT_BITS) - 1;

        if (bucket->count > LONG_LIST) {
            place_lanes(agenda, bucket);
        } else {
            if (preview)
                show(agenda, bucket, preview);
            place_all(agenda, bucket->lanes[0]);
            bucket->lanes[0] = NULL;
        }
        bucket->count = 0;
    }
}
