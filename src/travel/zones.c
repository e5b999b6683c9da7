/* Trips with zones: riders are scattered over regions of a plane. */
#include "config.h"

#include "travel/models.h"

#include "base/memory.h"
#include "base/words.h"
#include "travel/centres.h"
#include "travel/plane.h"
#include "travel/zone_plane.h"

#include <stdlib.h>

enum { MOST_RIDES = 100000, PLENTY_OF_RIDES = 40000 };

static struct spot locate(const struct travel *travel, struct place place,
                          struct stream stream)
{
    const struct zone_plane *plane = travel->state;
    ts_rng rng;

    ts_rng_seed(&rng, stream.seed, stream.number);
    return (struct spot){.point = region_point(&plane->regions, place, &rng),
                         .zone = (uint32_t)place.x};
}

static double ride(const struct travel *travel, const struct trip *trip,
                   double time)
{
    const struct zone_plane *plane = travel->state;

    if (travel->is_fitted)
        return zone_plane_ride(plane, travel, trip->origin, trip->dest,
                               hour_of_day(time));

    const struct region *within = region_of(&plane->regions, trip->origin);
    const double length =
        trip->origin.x == trip->dest.x
            ? region_gap(within, region_of(&plane->regions, trip->dest))
            : distance(plane->points[trip->origin.x],
                       plane->points[trip->dest.x]);
    return plane_seconds(travel, length, hour_of_day(time));
}

static char *describe_learned(const struct travel *travel, const char *speed)
{
    (void)speed;
    return format_text(
        "learned from the rides between %s",
        say_many(zones_inside(&travel->demand->zones), "zone").text);
}

static void free_plane(void *plane)
{
    zone_plane_free(plane);
    free(plane);
}

#define IN_ZONES                                                               \
    .locate = locate, .drive = plane_drive, .ride = ride,                      \
    .position = plane_position, .district = plane_district, .is_plane = true,  \
    .search = plane_search, .free_state = free_plane

static const struct travel_model learned_model = {
    IN_ZONES, .name = "learned zones", .describe = describe_learned};
static const struct travel_model centres_model = {
    IN_ZONES, .name = "zone centres", .in_metres = true,
    .describe = plane_describe};
static const struct travel_model outlines_model = {
    IN_ZONES, .name = "zone outlines", .in_metres = true,
    .describe = plane_describe};

/* The map serves if it has most rides' ends; the rides then place the rest. */
static const struct travel_model *
choose_model(const struct zones *zones, const struct ride rides[], size_t count)
{
    size_t surveyed = 0;

    for (size_t i = 0; i < count; i++)
        surveyed += zones->items[rides[i].origin.x].sightings > 0 &&
                    zones->items[rides[i].dest.x].sightings > 0;
    if (2 * surveyed < count)
        return &learned_model;
    for (uint32_t i = 0; i < zones->count; i++)
        if (zones->items[i].outline.ring_count > 0)
            return &outlines_model;
    return &centres_model;
}

static double predict(const struct travel *travel, const struct ride *held)
{
    return zone_plane_ride(travel->state, travel, held->origin, held->dest,
                           held->hour);
}

static void learn(struct travel *travel, struct ride rides[], size_t count)
{
    const bool surveyed = travel->model != &learned_model;
    const size_t kept =
        hold_out(rides, count, count < PLENTY_OF_RIDES ? 10 : 25);
    struct travel trial = *travel;

    zone_plane_build(travel->state, &trial, rides, kept, surveyed);
    trial.fit = judge_fit(&trial, predict, rides + kept, count - kept);
    if (kept < count && count < PLENTY_OF_RIDES) { /* every ride is needed */
        travel->fit = trial.fit;
        zone_plane_free(travel->state);
        zone_plane_build(travel->state, travel, rides, count, surveyed);
    } else {
        *travel = trial;
    }
    travel->is_fitted = true;
}

void use_zones(struct travel *travel, bool speed_given)
{
    size_t count = 0;
    struct ride *rides = sample_rides(travel->demand, MOST_RIDES, &count);
    struct zone_plane *plane = allocate(1, sizeof *plane);

    travel->model =
        choose_model(&travel->demand->zones, rides, speed_given ? 0 : count);
    travel->state = plane;
    if (count > 0 && !speed_given) {
        learn(travel, rides, count);
    } else { /* any rides only place the zones outside the city */
        struct travel fitted = *travel;

        zone_plane_build(plane, &fitted, rides, count, true);
    }
    if (travel->model == &learned_model)
        travel->schematic = plane->points;
    free(rides);
}
