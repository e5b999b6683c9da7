/* Rows that are no trips: repeats of others, and those that cancel a fare. */
#include "config.h"

#include "input/cleaning.h"

#include <stdlib.h>

/* Trips of one instant, which are the only ones that can match. */
struct run {
    struct trip *trips;
    size_t count;
};

enum { FEW = 16 };

static bool is_same_ride(const struct trip *a, const struct trip *b)
{
    return a->origin.x == b->origin.x && a->dest.x == b->dest.x &&
           a->origin.y == b->origin.y && a->dest.y == b->dest.y &&
           (a->ride == b->ride || (isnan(a->ride) && isnan(b->ride)));
}

/* Whether any two might match. It is rarely so, and this test is cheap. */
static bool may_match(struct run run)
{
    if (run.count > FEW)
        return true;
    for (size_t i = 1; i < run.count; i++)
        for (size_t earlier = 0; earlier < i; earlier++)
            if (is_same_ride(&run.trips[i], &run.trips[earlier]))
                return true;
    return false;
}

static uint64_t key_of(const struct trip *trip, uint64_t detail)
{
    const double ride = isnan(trip->ride) ? 0 : trip->ride;
    uint64_t bits = 0;

    memcpy(&bits, &ride, sizeof bits);
    return hash_word(hash_word(hash_word(hash_word(0, detail), bits),
                               (uint64_t)(uint32_t)trip->origin.x << 32 |
                                   (uint32_t)trip->origin.y),
                     (uint64_t)(uint32_t)trip->dest.x << 32 |
                         (uint32_t)trip->dest.y);
}

static void set_aside(struct demand *demand, struct trip *trip, enum flaw flaw)
{
    note_flaw(demand, trip->row, flaw);
    trip->time = NAN;
}

static bool shows_seconds(const struct trip *trip)
{
    return fmod(trip->time, MINUTE) != 0;
}

/* Where times are rounded, two riders can well make the same row. */
static bool has_times_to_the_second(const struct demand *demand)
{
    const size_t step = demand->count / 100 + 1;
    size_t sampled = 0;
    size_t precise = 0;

    for (size_t i = 0; i < demand->count; i += step) {
        sampled++;
        precise += shows_seconds(&demand->trips[i]);
    }
    return 2 * precise > sampled;
}

static void mark_repeats(struct demand *demand, struct run run,
                         bool to_the_second)
{
    struct keymap seen = {0};

    for (struct trip *trip = run.trips; trip < run.trips + run.count; trip++) {
        const uint64_t hash = demand->row_hashes[trip->row];
        const uint32_t distinct = seen.count;

        if (hash && (to_the_second || hash & HASH_HAS_ID) &&
            keymap_add(&seen, key_of(trip, hash)) < distinct)
            set_aside(demand, trip, REPEAT);
    }
    free(seen.slots);
}

static uint64_t fare_key(const struct trip *trip)
{
    const float fare = fabsf(trip->fare);
    uint32_t bits = 0;

    memcpy(&bits, &fare, sizeof bits);
    return key_of(trip, bits);
}

/* A negative fare is a reversal only beside the trip that it cancels. */
static void mark_reversals(struct demand *demand, struct run run)
{
    struct keymap charged = {0};
    bool any = false;

    for (size_t i = 0; i < run.count; i++)
        any |= run.trips[i].fare < 0;
    for (size_t i = 0; i < run.count && any; i++)
        if (run.trips[i].fare > 0)
            keymap_add(&charged, fare_key(&run.trips[i]));
    for (struct trip *trip = run.trips; any && trip < run.trips + run.count;
         trip++)
        if (trip->fare < 0 && !isnan(trip->time) &&
            keymap_find(&charged, fare_key(trip)) != NO_INDEX)
            set_aside(demand, trip, REVERSAL);
    free(charged.slots);
}

void drop_repeats(struct demand *demand)
{
    const bool to_the_second = has_times_to_the_second(demand);
    const size_t flawed_before = demand->flawed_count;
    size_t kept = 0;

    for (size_t first = 0, end = 0; first < demand->count; first = end) {
        for (end = first + 1;
             end < demand->count &&
             demand->trips[end].time == demand->trips[first].time;
             end++)
            continue;

        const struct run run = {demand->trips + first, end - first};
        if (run.count == 1 || !may_match(run))
            continue;
        if (demand->row_hashes)
            mark_repeats(demand, run,
                         to_the_second || shows_seconds(run.trips));
        mark_reversals(demand, run);
    }
    free(demand->row_hashes);
    demand->row_hashes = NULL;
    if (demand->flawed_count == flawed_before)
        return;
    for (size_t i = 0; i < demand->count; i++)
        if (!isnan(demand->trips[i].time))
            demand->trips[kept++] = demand->trips[i];
    demand->count = kept;
}
