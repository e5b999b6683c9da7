#include "config.h"

#include "fleet/sites.h"

#include "base/memory.h"
#include "base/minheap.h"
#include "fleet/distance.h"

#include <stdlib.h>

enum { MOST_SAMPLES = 20000 };
/* About how far a taxi drives empty for each ride. */
#define EMPTY_METRES 1000.0

/* A site is in the same spot of its zone whatever the seed. */
static struct spot spot_of(const struct travel *travel, struct place place,
                           uint32_t row)
{
    return travel->model->locate(travel, place, (struct stream){1, row});
}

static struct site_map map_stations(const struct stations *stations,
                                    const struct travel *travel)
{
    const struct site_map map = {
        .sites = allocate(stations->count, sizeof *map.sites),
        .count = stations->count};

    for (size_t i = 0; i < map.count; i++) {
        const struct station *station = &stations->items[i];

        map.sites[i] =
            (struct site){spot_of(travel, station->place, station->row),
                          station->plugs, station->kw, station->name};
    }
    return map;
}

struct ride_end {
    struct spot spot;
    uint32_t district;
    double metres;
};

/* Gives the number of districts that they lie in. */
static size_t sample_ends(const struct scenario *scenario,
                          struct ride_end ends[], size_t count)
{
    const struct period *period = &scenario->period;
    const struct travel *travel = scenario->travel;
    const uint64_t trips = period->end - period->first;
    struct keymap districts = {0};

    for (size_t i = 0; i < count; i++) {
        const struct trip *trip =
            &period->demand->trips[period->first + i * trips / count];

        ends[i].spot = spot_of(travel, trip->dest, trip->row);
        ends[i].metres = trip_metres(scenario, trip) + EMPTY_METRES;
        ends[i].district = keymap_add(
            &districts, travel->model->district(travel, &ends[i].spot));
    }
    free(districts.slots);
    return districts.count;
}

/* Their middle may be in a river, so a site takes the end nearest to that. */
static void place_among_ends(struct site_map *map, const struct ride_end ends[],
                             size_t count)
{
    struct point *middles = allocate(map->count, sizeof *middles);

    for (const struct ride_end *end = ends; end < ends + count; end++) {
        struct point *middle = &middles[end->district];

        map->metres[end->district] += end->metres;
        map->sites[end->district] = (struct site){.spot = end->spot, .kw = NAN};

        const double weight = end->metres / map->metres[end->district];
        middle->x += weight * (end->spot.point.x - middle->x);
        middle->y += weight * (end->spot.point.y - middle->y);
    }
    for (const struct ride_end *end = ends; end < ends + count; end++) {
        struct site *site = &map->sites[end->district];
        const struct point middle = middles[end->district];

        if (distance(end->spot.point, middle) <
            distance(site->spot.point, middle))
            site->spot = end->spot;
    }
    free(middles);
}

static struct site_map map_ride_ends(const struct scenario *scenario)
{
    const struct period *period = &scenario->period;
    const size_t count =
        (size_t)smaller((double)(period->end - period->first), MOST_SAMPLES);
    struct ride_end *ends = allocate(count, sizeof *ends);
    struct site_map map = {.count = sample_ends(scenario, ends, count)};

    map.sites = allocate(map.count, sizeof *map.sites);
    map.metres = allocate(map.count, sizeof *map.metres);
    place_among_ends(&map, ends, count);
    free(ends);
    return map;
}

/* Of the warm-up, which copies no bookings. */
static double metres_in_first_hour(const struct scenario *scenario)
{
    const struct period *period = &scenario->period;
    const struct trip *trips = period->demand->trips;
    const double end = trips[period->first_replayed].time + HOUR;
    double metres = 0;

    for (size_t i = period->first_replayed;
         i < period->end && trips[i].time < end; i++)
        if (i < period->first || !is_booking(period->demand, i))
            metres += trip_metres(scenario, &trips[i]) + EMPTY_METRES;
    return metres;
}

struct site_map map_sites(const struct scenario *scenario,
                          const struct stations *stations)
{
    struct site_map map = stations->count > 0
                              ? map_stations(stations, scenario->travel)
                              : map_ride_ends(scenario);

    map.metres_an_hour = metres_in_first_hour(scenario);
    return map;
}

void site_map_free(struct site_map *map)
{
    free(map->sites);
    free(map->metres);
}

/*
 * Each plug in turn goes where it leaves the most driving to a plug, so a
 * larger number only adds to a smaller. Sites are listed as they get their
 * first.
 */
static size_t share_plugs(const struct site_map *map, uint32_t plugs,
                          struct site sites[])
{
    struct site **opened = allocate(map->count, sizeof(struct site *));
    struct minheap plugs_a_metre = {0}; /* with one more */
    size_t count = 0;

    for (size_t i = 0; i < map->count; i++)
        minheap_push(&plugs_a_metre, 1.0 / map->metres[i], i);
    for (; plugs > 0; plugs--) {
        const size_t i = (size_t)minheap_pop(&plugs_a_metre).value;

        if (!opened[i]) {
            opened[i] = &sites[count++];
            *opened[i] = map->sites[i];
            opened[i]->plugs = 0;
        }
        opened[i]->plugs++;
        minheap_push(&plugs_a_metre, (opened[i]->plugs + 1.0) / map->metres[i],
                     i);
    }
    free(plugs_a_metre.items);
    free(opened);
    return count;
}

struct site *sites_for(const struct site_map *map,
                       const struct settings *settings, size_t *count)
{
    struct site *sites = allocate(map->count, sizeof *sites);

    *count = map->count;
    if (!map->metres)
        memcpy(sites, map->sites, map->count * sizeof *sites);
    else
        *count =
            share_plugs(map, (uint32_t)settings->values[SETTING_PLUGS], sites);
    for (size_t i = 0; i < *count; i++)
        if (isnan(sites[i].kw))
            sites[i].kw = settings->values[SETTING_PLUG_POWER];
    return sites;
}

uint64_t site_map_fingerprint(uint64_t hash, const struct site_map *map)
{
    for (size_t i = 0; i < map->count; i++) {
        const struct site *site = &map->sites[i];
        const double fields[] = {site->spot.point.x, site->spot.point.y,
                                 site->spot.node, site->plugs,
                                 isnan(site->kw) ? 0 : site->kw};

        hash = hash_bytes(hash, fields, sizeof fields);
    }
    return hash;
}
