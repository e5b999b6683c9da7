/* Trips with coordinates: straight lines, at speeds fitted to the rides. */
#include "config.h"

#include "travel/models.h"

#include "base/memory.h"
#include "travel/plane.h"

#include <stdlib.h>

enum { MOST_RIDES = 50000 };
#define SHORTEST_TELLING_RIDE 50 /* metres; less is a round trip or noise */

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
    return metres_between(travel->demand, trip->origin, trip->dest) /
           travel_speed(travel, time);
}

static const struct travel_model model = {
    .name = "coordinates",
    .in_metres = true,
    .locate = locate,
    .drive = plane_drive,
    .ride = ride,
    .position = plane_position,
    .district = plane_district,
    .search = plane_search,
    .describe = plane_describe,
};

static void fit_speeds(struct travel *travel)
{
    size_t count = 0;
    struct ride *rides = sample_rides(travel->demand, MOST_RIDES, &count);
    double *speeds = allocate(count, sizeof *speeds);
    size_t telling = 0;

    for (size_t i = 0; i < count; i++) {
        const double metres =
            metres_between(travel->demand, rides[i].origin, rides[i].dest);

        speeds[telling] = metres / rides[i].seconds;
        rides[telling] = rides[i];
        telling += metres >= SHORTEST_TELLING_RIDE;
    }
    if (telling > 0) {
        travel->usual_speed =
            hourly_medians(rides, speeds, telling, travel->speeds);
        for (size_t i = 0; i < telling; i++)
            speeds[i] /= travel->speeds[rides[i].hour];
        travel->fit = judge_fit(speeds, telling);
    }
    free(speeds);
    free(rides);
}

void use_coordinates(struct travel *travel, bool speed_given)
{
    travel->model = &model;
    if (!speed_given)
        fit_speeds(travel);
}
