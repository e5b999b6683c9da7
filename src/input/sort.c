/* An in-place bucket sort: times are spread evenly enough to skip comparing. */
#include "config.h"

#include "input/cleaning.h"

#include "base/order.h"

enum { BUCKETS = 256, SHORT_RUN = 24 };

static inline bool precedes(const struct trip *a, const struct trip *b)
{
    return a->time != b->time ? a->time < b->time : a->row < b->row;
}

static void insertion_sort(struct trip trips[], size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const struct trip trip = trips[i];
        size_t at = i;

        for (; at > 0 && precedes(&trip, &trips[at - 1]); at--)
            trips[at] = trips[at - 1];
        trips[at] = trip;
    }
}

struct scale {
    bool by_row; /* the times are all one */
    double low, high;
};

static inline double key_of(const struct trip *trip, bool by_row)
{
    return by_row ? trip->row : trip->time;
}

static struct scale measure(const struct trip trips[], size_t count,
                            bool by_row)
{
    struct scale scale = {by_row, INFINITY, -INFINITY};

    for (size_t i = 0; i < count; i++) {
        scale.low = smaller(scale.low, key_of(&trips[i], by_row));
        scale.high = larger(scale.high, key_of(&trips[i], by_row));
    }
    return scale;
}

static inline size_t bucket_of(const struct trip *trip, struct scale scale,
                               size_t buckets)
{
    const double share =
        (key_of(trip, scale.by_row) - scale.low) / (scale.high - scale.low);

    return (size_t)(int)(share * ((double)buckets - 0.5));
}

void sort_trips(struct trip trips[], size_t count)
{
    size_t sorted = 1;

    while (sorted < count && precedes(&trips[sorted - 1], &trips[sorted]))
        sorted++;
    if (sorted >= count)
        return;
    if (count <= SHORT_RUN) {
        insertion_sort(trips, count);
        return;
    }

    struct scale scale = measure(trips, count, false);
    if (scale.low == scale.high)
        scale = measure(trips, count, true);

    const size_t buckets = count / 4 < BUCKETS ? count / 4 : BUCKETS;
    uint32_t next[BUCKETS] = {0};
    uint32_t end[BUCKETS] = {0};
    for (size_t i = 0; i < count; i++)
        end[bucket_of(&trips[i], scale, buckets)]++;
    for (size_t i = 1; i < buckets; i++) {
        next[i] = end[i - 1];
        end[i] += next[i];
    }

    /* Each swap settles one trip, and none waits for the one before. */
    for (size_t left = count; left > 0;)
        for (size_t bucket = 0; bucket < buckets; bucket++)
            for (size_t i = next[bucket]; i < end[bucket]; i++, left--) {
                const struct trip trip = trips[i];
                struct trip *home =
                    &trips[next[bucket_of(&trip, scale, buckets)]++];

                trips[i] = *home;
                *home = trip;
            }
    for (size_t bucket = 0, start = 0; bucket < buckets; start = end[bucket++])
        sort_trips(trips + start, end[bucket] - start);
}
