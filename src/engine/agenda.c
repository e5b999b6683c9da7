#include "config.h"

#include "agenda.h"

enum {
    BATCH = 16,     /* events that go into the heap at once; more are split */
    LONG_LIST = 512 /* more than this is dealt into lanes */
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

/* For an event beyond the horizon. */
static inline void stage(struct ts_agenda *agenda, struct ts_node *node)
{
    const uint64_t key = key_of(node);
    const unsigned top = 63U - (unsigned)__builtin_clzll(key ^ agenda->horizon);
    const unsigned level = top / TS_DIGIT_BITS;
    const unsigned slot = (unsigned)(key >> level * TS_DIGIT_BITS) % TS_SLOTS;
    struct ts_bucket *bucket = &agenda->buckets[level][slot];

    bucket->lead = ~key > bucket->lead ? ~key : bucket->lead;
    bucket->count++;
    ts_node_prepend(
        &bucket
             ->lanes[bucket->count > LONG_LIST ? bucket->count % TS_LANES : 0],
        node);
    agenda->slots_used[level] |= bit(slot);
    agenda->levels_used |= bit(level);
}

static inline void place(struct ts_agenda *agenda, struct ts_node *node)
{
    if (key_of(node) > agenda->horizon)
        stage(agenda, node);
    else if (agenda->due.count < TS_SHORT_CHAIN)
        ts_heap_sink(&agenda->due, node);
    else
        ts_heap_insert(&agenda->due, node);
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
__attribute__((noinline)) static void retreat(struct ts_agenda *agenda)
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
    if (key_of(node) > agenda->horizon) {
        stage(agenda, node);
        return;
    }
    ts_heap_insert(&agenda->due, node);
    if (agenda->due.count > TS_SHORT_CHAIN && agenda->floor < agenda->horizon)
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
    if (bucket->count <= BATCH)
        agenda->previewed -= bucket->count;
}

static inline void clear(struct ts_bucket *bucket)
{
    bucket->lead = 0;
    bucket->count = 0;
    bucket->lanes[0] = NULL;
}

/* Spreads the first bucket of a level over the levels below. */
static void split_first(struct ts_agenda *agenda, unsigned level,
                        ts_preview *preview)
{
    uint64_t *slots = &agenda->slots_used[level];
    struct ts_bucket *bucket = &agenda->buckets[level][__builtin_ctzll(*slots)];

    *slots &= *slots - 1;
    agenda->horizon = agenda->floor;
    if (bucket->count > LONG_LIST) {
        place_lanes(agenda, bucket);
    } else {
        if (preview)
            show(agenda, bucket, preview);
        place_all(agenda, bucket->lanes[0]);
    }
    clear(bucket);
}

/* Moves a level's first buckets into the heap, as many as make a batch. */
static void take_batch(struct ts_agenda *agenda, unsigned level,
                       ts_preview *preview)
{
    struct ts_bucket *batch[BATCH];
    uint64_t slots = agenda->slots_used[level];
    size_t taken = 0;

    for (size_t events = 0; slots; slots &= slots - 1) {
        struct ts_bucket *bucket =
            &agenda->buckets[level][__builtin_ctzll(slots)];

        events += bucket->count;
        if (events > BATCH)
            break;
        if (preview)
            show(agenda, bucket, preview);
        batch[taken++] = bucket;
        agenda->horizon = ~bucket->lead;
    }
    agenda->slots_used[level] = slots;
    agenda->horizon |= bit(level * TS_DIGIT_BITS) - 1;

    /* Latest first, so that each sinks only past its own bucket's. */
    while (taken > 0) {
        struct ts_bucket *bucket = batch[--taken];

        for (struct ts_node *next = bucket->lanes[0]; next;) {
            struct ts_node *node = next;

            next = node->next;
            ts_heap_sink(&agenda->due, node);
        }
        clear(bucket);
    }
}

void ts_agenda_refill(struct ts_agenda *agenda, ts_preview *preview)
{
    while (!agenda->due.root && agenda->levels_used) {
        const unsigned level = (unsigned)__builtin_ctzll(agenda->levels_used);
        const struct ts_bucket *first =
            &agenda->buckets[level][__builtin_ctzll(agenda->slots_used[level])];

        agenda->floor = ~first->lead;
        if (first->count > BATCH)
            split_first(agenda, level, preview);
        else
            take_batch(agenda, level, preview);
        if (!agenda->slots_used[level])
            agenda->levels_used &= ~bit(level);
    }
}
