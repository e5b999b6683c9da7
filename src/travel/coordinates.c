/* Trips with coordinates: straight lines, at speeds fitted to the rides. */
#include "config.h"

#include "travel/models.h"

#include "base/memory.h"
#include "travel/plane.h"

#include <stdlib.h>

enum { MOST_RIDES = 50000, HELD_OUT_STEP = 10, PLENTY_OF_RIDES = 10000 };
#define SHORTEST_OF_ALL 50 /* where most rides are that short */

static double metres_between(const struct demand *demand, struct place a,
                             struct place b)
{
    return distance(demand_point(demand, a), demand_point(demand, b));
}

static struct spot locate(const struct travel *travel, struct place place,
                          struct stream stream)
{
    (void)stream;
    return (struct spot){.point = demand_point(travel->demand, place)};
}

static double ride(const struct travel *travel, const struct trip *trip,
                   double time)
{
    return plane_seconds(
        travel, metres_between(travel->demand, trip->origin, trip->dest),
        hour_of_day(time));
}

static const struct travel_model model = {
    .name = "coordinates",
    .in_metres = true,
    .is_plane = true,
    .locate = locate,
    .drive = plane_drive,
    .ride = ride,
    .position = plane_position,
    .district = plane_district,
    .search = plane_search,
    .describe = plane_describe,
};

/* Gives the rides their lengths, and keeps those that say something. */
static size_t keep_telling(const struct demand *demand, struct ride rides[],
                           size_t count)
{
    size_t long_enough = 0;
    size_t moved = 0;
    size_t kept = 0;

    for (size_t i = 0; i < count; i++) {
        rides[i].length =
            metres_between(demand, rides[i].origin, rides[i].dest);
        long_enough += rides[i].length >= SHORTEST_TELLING_RIDE;
        moved += rides[i].length >= SHORTEST_OF_ALL;
    }
    for (size_t i = 0; i < count; i++)
        if (rides[i].length >= (2 * long_enough >= moved ? SHORTEST_TELLING_RIDE
                                                         : SHORTEST_OF_ALL))
            rides[kept++] = rides[i];
    return kept;
}

struct ride *telling_rides(const struct demand *demand, size_t *count)
{
    struct ride *rides = sample_rides(demand, MOST_RIDES, count);

    *count = keep_telling(demand, rides, *count);
    return rides;
}

static double predict(const struct travel *travel, const struct ride *held)
{
    return plane_seconds(travel, held->length, held->hour);
}

static void learn(struct travel *travel)
{
    size_t count = 0;
    struct ride *rides = telling_rides(travel->demand, &count);

    if (count > 0) {
        const size_t kept = hold_out(rides, count, HELD_OUT_STEP);

        plane_fit(travel, rides, kept);
        travel->fit = judge_fit(travel, predict, rides + kept, count - kept);
        if (kept < count && count < PLENTY_OF_RIDES)
            plane_fit(travel, rides, count);
    }
    free(rides);
}

void use_coordinates(struct travel *travel, bool speed_given)
{
    travel->model = &model;
    if (!speed_given)
        learn(travel);
}
