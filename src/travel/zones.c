/* Trips with zones: discs in a plane, learned from rides or drawn on a map. */
#include "config.h"

#include "travel/models.h"

#include "base/memory.h"
#include "base/words.h"
#include "travel/plane.h"
#include "travel/zone_map.h"

#include <stdlib.h>

static struct spot locate(const struct travel *travel, struct place place,
                          struct stream stream)
{
    const struct zone_map *map = travel->state;
    const struct point centre = map->points[place.x];
    const double radius = map->radii[place.x];
    ts_rng rng;

    ts_rng_seed(&rng, stream.seed, stream.number);
    for (;;) {
        const double x = 2 * ts_uniform(&rng) - 1;
        const double y = 2 * ts_uniform(&rng) - 1;

        if (x * x + y * y <= 1)
            return (struct spot){
                .point = {centre.x + radius * x, centre.y + radius * y},
                .zone = (uint32_t)place.x};
    }
}

static double learned_ride(const struct travel *travel, const struct trip *trip,
                           double time)
{
    return zone_map_ride(travel->state, (uint32_t)trip->origin.x,
                         (uint32_t)trip->dest.x, hour_of_day(time));
}

static double drawn_ride(const struct travel *travel, const struct trip *trip,
                         double time)
{
    const double mean_chord = 128 / (45 * PI); /* within a unit disc */
    const struct zone_map *map = travel->state;
    const int32_t from = trip->origin.x;
    const int32_t to = trip->dest.x;
    const double metres = from == to
                              ? mean_chord * map->radii[from]
                              : distance(map->points[from], map->points[to]);

    return metres / travel_speed(travel, time);
}

static char *describe_learned(const struct travel *travel, const char *speed)
{
    (void)speed;
    return format_text("learned from the rides between %s",
                       say_many(travel->demand->zones.count, "zone").text);
}

static void free_map(void *map)
{
    zone_map_free(map);
    free(map);
}

static const struct travel_model learned_model = {
    .name = "learned zones",
    .locate = locate,
    .drive = plane_drive,
    .ride = learned_ride,
    .position = plane_position,
    .district = plane_district,
    .search = plane_search,
    .describe = describe_learned,
    .free_state = free_map,
};

static const struct travel_model drawn_model = {
    .name = "zone centres",
    .in_metres = true,
    .locate = locate,
    .drive = plane_drive,
    .ride = drawn_ride,
    .position = plane_position,
    .district = plane_district,
    .search = plane_search,
    .describe = plane_describe,
    .free_state = free_map,
};

bool use_learned_zones(struct travel *travel)
{
    struct zone_map *map = allocate(1, sizeof *map);

    if (!zone_map_learn(map, travel->demand, &travel->fit)) {
        free(map);
        return false;
    }
    travel->model = &learned_model;
    travel->state = map;
    travel->schematic = map->points;
    travel->usual_speed = 1;
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        travel->speeds[hour] = 1 / map->slowness[hour];
    return true;
}

void use_zone_centres(struct travel *travel)
{
    travel->model = &drawn_model;
    travel->state = allocate(1, sizeof(struct zone_map));
    zone_map_draw(travel->state, &travel->demand->zones);
}
