/* Learns a city from the rides between its zones. */
#include "config.h"

#include "travel/zone_map.h"

#include "base/memory.h"
#include "base/order.h"
#include "travel/layout.h"

#include <stdlib.h>

enum {
    MOST_RIDES = 100000,
    PLENTY_OF_RIDES = 40000,
    POLISHES = 3,
    WELL_OBSERVED = 5 /* rides, for a pair's median to be a yardstick */
};
#define PRIOR_RIDES 1.5 /* what the plane's opinion of a pair is worth */
#define ODD_RIDE 0.7    /* how far, in logs, a thin pair may differ from it */
#define RADIUS_PER_RIDE 0.9 /* of a zone, against a ride within it */

static uint64_t pair_key(uint32_t a, uint32_t b)
{
    return a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}

static uint32_t *index_pairs(struct zone_map *map, const struct ride rides[],
                             size_t count)
{
    uint32_t *pair_of = allocate(count, sizeof *pair_of);

    for (size_t i = 0; i < count; i++)
        pair_of[i] =
            keymap_add(&map->pair_index, pair_key((uint32_t)rides[i].origin.x,
                                                  (uint32_t)rides[i].dest.x));
    map->pairs = allocate(map->pair_index.count, sizeof *map->pairs);
    for (size_t i = 0; i < count; i++) {
        struct zone_pair *pair = &map->pairs[pair_of[i]];

        *pair =
            (struct zone_pair){(uint32_t)rides[i].origin.x,
                               (uint32_t)rides[i].dest.x, pair->rides + 1, 0};
    }
    return pair_of;
}

static void take_medians(struct zone_map *map, const uint32_t pair_of[],
                         const double logs[], size_t count)
{
    const uint32_t pairs = map->pair_index.count;
    size_t *next = allocate(pairs + 1U, sizeof *next);
    double *grouped = allocate(count, sizeof *grouped);

    for (uint32_t i = 0; i < pairs; i++)
        next[i + 1] = next[i] + map->pairs[i].rides;
    for (size_t i = 0; i < count; i++)
        grouped[next[pair_of[i]]++] = logs[i];
    for (uint32_t i = 0; i < pairs; i++) {
        const size_t rides = map->pairs[i].rides;
        double *own = grouped + next[i] - rides;
        double middle = median(own, rides);

        if (rides % 2 == 0) /* the lower of the two alone would run short */
            middle =
                (middle + quantile(own, rides, 0.5 + 0.5 / (double)rides)) / 2;
        map->pairs[i].log_seconds = middle;
    }
    free(grouped);
    free(next);
}

/* Median polish: a part of each ride for its pair, and a part for its hour. */
static void learn_pairs(struct zone_map *map, const struct ride rides[],
                        size_t count)
{
    uint32_t *pair_of = index_pairs(map, rides, count);
    double *logs = allocate(2 * count, sizeof *logs);
    double *residuals = logs + count;

    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        map->slowness[hour] = 1;
    for (size_t i = 0; i < count; i++)
        logs[i] = log(rides[i].seconds);
    take_medians(map, pair_of, logs, count);
    for (int pass = 0; pass < POLISHES; pass++) {
        double by_hour[HOURS_A_DAY];

        for (size_t i = 0; i < count; i++) {
            const struct zone_pair *pair = &map->pairs[pair_of[i]];

            residuals[i] = pair->rides >= WELL_OBSERVED
                               ? logs[i] - pair->log_seconds
                               : NAN;
        }
        if (isnan(hourly_medians(rides, residuals, count, by_hour)))
            break;
        for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
            map->slowness[hour] *= exp(by_hour[hour]);
        for (size_t i = 0; i < count; i++)
            logs[i] -= by_hour[rides[i].hour];
        take_medians(map, pair_of, logs, count);
    }
    free(logs);
    free(pair_of);
}

/* The median of how much longer, in logs, rides are than distances. */
static double log_pace(const struct zone_map *map, const struct point points[])
{
    double *logs = allocate(map->pair_index.count, sizeof *logs);
    size_t count = 0;

    for (uint32_t i = 0; i < map->pair_index.count; i++) {
        const struct zone_pair *pair = &map->pairs[i];
        const double gap = distance(points[pair->a], points[pair->b]);

        if (gap > 0)
            logs[count++] = pair->log_seconds - log(gap);
    }

    const double pace = median(logs, count);
    free(logs);
    return pace;
}

/* Centres tie each zone loosely to its neighbours where no ride does. */
static size_t add_neighbours(const struct zone_map *map,
                             const struct zones *zones, struct spring springs[])
{
    struct point *centres = zone_centres(zones);
    const double pace = exp(log_pace(map, centres));
    size_t count = 0;

    for (uint32_t a = 0; a < zones->count && !isnan(pace); a++) {
        uint32_t nearest[NEIGHBOURS];

        for (size_t i = nearest_points(centres, zones->count, a, nearest);
             i-- > 0;)
            if (keymap_find(&map->pair_index, pair_key(a, nearest[i])) ==
                NO_INDEX)
                springs[count++] = (struct spring){
                    a, nearest[i],
                    larger(pace * distance(centres[a], centres[nearest[i]]), 1),
                    0.5};
    }
    free(centres);
    return count;
}

static void place_zones(struct zone_map *map, const struct zones *zones,
                        double shortest, double longest)
{
    const uint32_t pairs = map->pair_index.count;
    struct spring *springs =
        allocate(pairs + (size_t)NEIGHBOURS * zones->count, sizeof *springs);
    size_t count = add_neighbours(map, zones, springs);

    for (const struct zone_pair *pair = map->pairs; pair < map->pairs + pairs;
         pair++) {
        const double seconds = exp(pair->log_seconds);

        /* A meter stopped at once must not fold the city in two. */
        if (pair->a != pair->b && (pair->rides >= 3 || seconds >= shortest))
            springs[count++] = (struct spring){pair->a, pair->b,
                                               larger(seconds, 1), pair->rides};
    }
    map->points = allocate(zones->count, sizeof *map->points);
    lay_out(springs, count, longest, map->points, zones->count);
    map->log_bias = log_pace(map, map->points);
    if (isnan(map->log_bias))
        map->log_bias = 0;
    free(springs);
}

static double typical_ride(const struct zone_map *map, uint32_t from,
                           uint32_t to)
{
    const uint32_t index = keymap_find(&map->pair_index, pair_key(from, to));
    const double prior =
        from == to ? map->log_inner_ride
                   : larger(log(distance(map->points[from], map->points[to])) +
                                map->log_bias,
                            map->log_inner_ride - ODD_RIDE);

    if (index == NO_INDEX)
        return exp(prior);

    const struct zone_pair *pair = &map->pairs[index];
    const double seen =
        pair->rides >= 3
            ? pair->log_seconds
            : clamp(pair->log_seconds, prior - ODD_RIDE, prior + ODD_RIDE);
    return exp((pair->rides * seen + PRIOR_RIDES * prior) /
               (pair->rides + PRIOR_RIDES));
}

double zone_map_ride(const struct zone_map *map, uint32_t from, uint32_t to,
                     unsigned hour)
{
    return typical_ride(map, from, to) * map->slowness[hour];
}

static void learn(struct zone_map *map, const struct zones *zones,
                  const struct ride rides[], size_t count)
{
    double *seconds = allocate(count, sizeof *seconds);
    size_t inner = 0;

    *map = (struct zone_map){0};
    learn_pairs(map, rides, count);
    for (size_t i = 0; i < count; i++)
        seconds[i] = rides[i].seconds;

    const double usual = larger(median(seconds, count), 1);
    const double longest = larger(quantile(seconds, count, 0.9), 1);
    for (size_t i = 0; i < count; i++)
        if (rides[i].origin.x == rides[i].dest.x &&
            rides[i].seconds >= usual / 10)
            seconds[inner++] = rides[i].seconds;
    map->log_inner_ride = log(inner ? median(seconds, inner) : usual / 2.5);
    free(seconds);
    place_zones(map, zones, usual / 8, longest);

    map->radii = allocate(zones->count, sizeof *map->radii);
    for (uint32_t i = 0; i < zones->count; i++)
        map->radii[i] = RADIUS_PER_RIDE * typical_ride(map, i, i);
    cap_radii(map->radii, zones->count,
              RADIUS_PER_RIDE * exp(map->log_inner_ride));
}

/* Learns without every `step`th ride, and is judged on those. */
static struct fit try_out(struct zone_map *map, const struct zones *zones,
                          const struct ride rides[], size_t count, size_t step)
{
    struct ride *kept = allocate(count, sizeof *kept);
    double *ratios = allocate(count / step, sizeof *ratios);
    size_t used = 0;

    for (size_t i = 0; i < count; i++)
        if ((i + 1) % step != 0)
            kept[used++] = rides[i];
    learn(map, zones, kept, used);
    used = 0;
    for (size_t i = step - 1; i < count; i += step)
        ratios[used++] =
            zone_map_ride(map, (uint32_t)rides[i].origin.x,
                          (uint32_t)rides[i].dest.x, rides[i].hour) /
            rides[i].seconds;

    const struct fit fit = judge_fit(ratios, used);
    free(ratios);
    free(kept);
    return fit;
}

bool zone_map_learn(struct zone_map *map, const struct demand *demand,
                    struct fit *fit)
{
    size_t count = 0;
    struct ride *rides = sample_rides(demand, MOST_RIDES, &count);
    const bool plentiful = count >= PLENTY_OF_RIDES;

    if (count > 0)
        *fit = try_out(map, &demand->zones, rides, count, plentiful ? 25 : 10);
    if (count > 0 && !plentiful) { /* then every ride is needed */
        zone_map_free(map);
        learn(map, &demand->zones, rides, count);
    }
    free(rides);
    return count > 0;
}

void zone_map_free(struct zone_map *map)
{
    free(map->points);
    free(map->radii);
    free(map->pairs);
    free(map->pair_index.slots);
}
