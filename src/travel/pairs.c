#include "config.h"

#include "travel/pairs.h"

#include "base/memory.h"
#include "base/order.h"

#include <stdlib.h>

enum {
    POLISHES = 3,
    MOST_SPLITS = 1000,
    FEWEST_SPLITS = 10,
    WELL_OBSERVED = 5 /* rides, for a pair's median to be a yardstick */
};
#define LONGEST_SPLIT 1.3 /* against the usual ride */
#define LONGEST_PART 0.75 /* of a ride that is split in two */
#define PRIOR_RIDES 1.5   /* what a guess at a pair is worth */
#define ODD_RIDE 0.7      /* how far, in logs, a thin pair may differ from it */

static uint64_t pair_key(uint32_t a, uint32_t b)
{
    return a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}

static uint32_t *index_pairs(struct zone_pairs *pairs,
                             const struct ride rides[], size_t count)
{
    uint32_t *pair_of = allocate(count, sizeof *pair_of);

    for (size_t i = 0; i < count; i++)
        pair_of[i] =
            keymap_add(&pairs->index, pair_key((uint32_t)rides[i].origin.x,
                                               (uint32_t)rides[i].dest.x));
    pairs->items = allocate(pairs->index.count, sizeof *pairs->items);
    for (size_t i = 0; i < count; i++) {
        struct zone_pair *pair = &pairs->items[pair_of[i]];

        *pair =
            (struct zone_pair){(uint32_t)rides[i].origin.x,
                               (uint32_t)rides[i].dest.x, pair->rides + 1, 0};
    }
    return pair_of;
}

static void take_medians(struct zone_pairs *pairs, const uint32_t pair_of[],
                         const double logs[], size_t count)
{
    const uint32_t pair_count = pairs->index.count;
    size_t *next = allocate(pair_count + 1U, sizeof *next);
    double *grouped = allocate(count, sizeof *grouped);

    for (uint32_t i = 0; i < pair_count; i++)
        next[i + 1] = next[i] + pairs->items[i].rides;
    for (size_t i = 0; i < count; i++)
        grouped[next[pair_of[i]]++] = logs[i];
    for (uint32_t i = 0; i < pair_count; i++) {
        const size_t rides = pairs->items[i].rides;
        double *own = grouped + next[i] - rides;
        double middle = median(own, rides);

        if (rides % 2 == 0) /* the lower of the two alone would run short */
            middle =
                (middle + quantile(own, rides, 0.5 + 0.5 / (double)rides)) / 2;
        pairs->items[i].log_seconds = middle;
    }
    free(grouped);
    free(next);
}

/* Median polish: a part of each ride for its pair, and a part for its hour. */
static void polish(struct zone_pairs *pairs, const struct ride rides[],
                   size_t count)
{
    uint32_t *pair_of = index_pairs(pairs, rides, count);
    double *logs = allocate(2 * count, sizeof *logs);
    double *residuals = logs + count;

    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        pairs->slowness[hour] = 1;
    for (size_t i = 0; i < count; i++)
        logs[i] = log(rides[i].seconds);
    take_medians(pairs, pair_of, logs, count);
    for (int pass = 0; pass < POLISHES; pass++) {
        double by_hour[HOURS_A_DAY];

        for (size_t i = 0; i < count; i++) {
            const struct zone_pair *pair = &pairs->items[pair_of[i]];

            residuals[i] = pair->rides >= WELL_OBSERVED
                               ? logs[i] - pair->log_seconds
                               : NAN;
        }
        if (isnan(hourly_medians(rides, residuals, count, by_hour)))
            break;
        for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
            pairs->slowness[hour] *= exp(by_hour[hour]);
        for (size_t i = 0; i < count; i++)
            logs[i] -= by_hour[rides[i].hour];
        take_medians(pairs, pair_of, logs, count);
    }
    free(logs);
    free(pair_of);
}

void pairs_learn(struct zone_pairs *pairs, const struct ride rides[],
                 size_t count)
{
    double *seconds = allocate(count, sizeof *seconds);
    size_t inner = 0;

    polish(pairs, rides, count);
    for (size_t i = 0; i < count; i++)
        seconds[i] = rides[i].seconds;
    pairs->usual_ride = larger(median(seconds, count), 1);
    pairs->long_ride = larger(quantile(seconds, count, 0.9), 1);
    for (size_t i = 0; i < count; i++)
        if (rides[i].origin.x == rides[i].dest.x &&
            rides[i].seconds >= pairs->usual_ride / 10)
            seconds[inner++] = rides[i].seconds;
    pairs->inner_ride =
        inner ? median(seconds, inner) : pairs->usual_ride / 2.5;
    free(seconds);
}

void pairs_free(struct zone_pairs *pairs)
{
    free(pairs->items);
    free(pairs->index.slots);
}

const struct zone_pair *pairs_find(const struct zone_pairs *pairs, uint32_t a,
                                   uint32_t b)
{
    const uint32_t index = keymap_find(&pairs->index, pair_key(a, b));

    return index == NO_INDEX ? NULL : &pairs->items[index];
}

double pairs_ride(const struct zone_pairs *pairs, uint32_t from, uint32_t to,
                  double guess)
{
    const struct zone_pair *pair = pairs_find(pairs, from, to);
    const double log_inner = log(pairs->inner_ride);
    const double prior =
        from == to ? log_inner : larger(log(guess), log_inner - ODD_RIDE);

    if (!pair)
        return exp(prior);

    const double seen =
        pair->rides >= 3
            ? pair->log_seconds
            : clamp(pair->log_seconds, prior - ODD_RIDE, prior + ODD_RIDE);
    return exp((pair->rides * seen + PRIOR_RIDES * prior) /
               (pair->rides + PRIOR_RIDES));
}

/* INFINITY unless the pair is well observed. */
static double sure_ride(const struct zone_pair *pair)
{
    return pair && pair->rides >= WELL_OBSERVED ? exp(pair->log_seconds)
                                                : INFINITY;
}

/* Two rides by the zone most nearly half way, over the one; or NaN. */
static double split_ratio(const struct zone_pairs *pairs,
                          const struct zone_pair *pair, uint32_t zones)
{
    double longer_part = LONGEST_PART * sure_ride(pair);
    double both_parts = NAN;

    for (uint32_t stop = 0; stop < zones; stop++) {
        const double first = sure_ride(pairs_find(pairs, pair->a, stop));

        if (first >= longer_part || stop == pair->a || stop == pair->b)
            continue;

        const double second = sure_ride(pairs_find(pairs, stop, pair->b));
        if (second < longer_part) {
            longer_part = larger(first, second);
            both_parts = first + second;
        }
    }
    return both_parts / sure_ride(pair);
}

double pairs_power(const struct zone_pairs *pairs, uint32_t zones)
{
    double ratios[MOST_SPLITS];
    size_t count = 0;
    size_t tried = 0;

    for (const struct zone_pair *pair = pairs->items;
         pair < pairs->items + pairs->index.count && tried < MOST_SPLITS;
         pair++) {
        if (pair->a == pair->b ||
            sure_ride(pair) > LONGEST_SPLIT * pairs->usual_ride)
            continue;
        tried++;
        ratios[count] = split_ratio(pairs, pair, zones);
        if (!isnan(ratios[count]))
            count++;
    }
    return count >= FEWEST_SPLITS
               ? clamp(1 - log2(median(ratios, count)), 0.5, 1)
               : 1;
}
