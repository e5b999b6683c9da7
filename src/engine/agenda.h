/*
 * The event queue: a pairing heap, with far-off events staged in front of it.
 *
 * Events up to the horizon are in the heap. Later ones lie unsorted in buckets
 * until they fall due, which keeps the heap small enough to stay in the cache.
 * The bits of a non-negative double sort as the double does, so an event's
 * bucket is the first 6-bit digit in which its time differs from the horizon.
 * There is no bucket width to tune, and whatever the distribution of times, an
 * event moves at most once a level.
 */
#ifndef TS_AGENDA_H
#define TS_AGENDA_H

#include "heap.h"

#include <string.h>

enum {
    TS_SHORT_CHAIN = 32, /* a heap this small is kept as a chain */
    TS_LANES = 8,
    TS_DIGIT_BITS = 6,
    TS_SLOTS = 1 << TS_DIGIT_BITS,
    TS_LEVELS = (64 + TS_DIGIT_BITS - 1) / TS_DIGIT_BITS
};

/* Removals leave `count` and `lead` alone: they are bounds. */
struct ts_bucket {
    uint64_t lead; /* the complement of the earliest key, so 0 when empty */
    size_t count;
    struct ts_node *lanes[TS_LANES]; /* walked abreast, to overlap misses */
};

struct ts_agenda {
    struct ts_heap due;
    uint64_t horizon;
    uint64_t floor;   /* the horizon may be pulled back as far as this */
    size_t previewed; /* about how many of the next events have been */
    uint64_t levels_used;
    uint64_t slots_used[TS_LEVELS];
    struct ts_bucket buckets[TS_LEVELS][TS_SLOTS];
};

typedef void ts_preview(const struct ts_node *node);

/* Takes zeroed memory. Times must be +0.0 or more. */
void ts_agenda_init(struct ts_agenda *agenda);
void ts_agenda_insert_far(struct ts_agenda *agenda, struct ts_node *node);
void ts_agenda_remove(struct ts_agenda *agenda, struct ts_node *node);
/* If the heap is empty, moves the next events in, showing each to `preview`. */
void ts_agenda_refill(struct ts_agenda *agenda, ts_preview *preview);

static inline uint64_t ts_agenda_key(double time)
{
    uint64_t key = 0;

    memcpy(&key, &time, sizeof key);
    return key;
}

/* Whether an event at this time would sink into a small heap. */
static inline bool ts_agenda_is_near(const struct ts_agenda *agenda,
                                     double time)
{
    return ts_agenda_key(time) <= agenda->horizon &&
           agenda->due.count < TS_SHORT_CHAIN;
}

static inline void ts_agenda_insert(struct ts_agenda *agenda,
                                    struct ts_node *node)
{
    if (ts_agenda_is_near(agenda, node->time))
        ts_heap_sink(&agenda->due, node);
    else
        ts_agenda_insert_far(agenda, node);
}

/* Whether every event is known to be later than this time. */
static inline bool ts_agenda_is_later(const struct ts_agenda *agenda,
                                      double time)
{
    return agenda->due.root ? time < agenda->due.root->time
                            : !agenda->levels_used;
}

#endif
