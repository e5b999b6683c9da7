#include "config.h"

#include "travel/roads/lessons.h"

#include "base/memory.h"
#include "travel/models.h"
#include "travel/plane.h"
#include "travel/roads/learn.h"
#include "travel/roads/roads.h"

#include <stdlib.h>

enum { MOST_RIDES = 50000, HELD_OUT_STEP = 10 };

/* The recorded rides: those to learn from, and then those held out. */
struct lessons {
    struct ride *rides;
    size_t kept, count;
    struct ends {
        struct spot from, to;
    } * ends; /* of those to learn from */
    /* The ones among them that stay on the roads. */
    struct road_ride *on_road;
    size_t on_road_count;
};

/* A ride within one zone may have been a round trip. */
static struct ride *rides_between_zones(const struct demand *demand,
                                        size_t *count)
{
    size_t all = 0;
    struct ride *rides = sample_rides(demand, MOST_RIDES, &all);

    *count = 0;
    for (size_t i = 0; i < all; i++)
        if (rides[i].origin.x != rides[i].dest.x)
            rides[(*count)++] = rides[i];
    return rides;
}

static bool leaves_the_roads(const struct roads *roads, const struct ends *ends)
{
    return is_off_road(roads, &ends->from) || is_off_road(roads, &ends->to);
}

/* Where in its zones a ride began and ended is drawn at random. */
static struct lessons gather_lessons(const struct travel *travel)
{
    const struct roads *roads = travel->state;
    struct lessons lessons = {0};

    lessons.rides = roads->scatters
                        ? rides_between_zones(travel->demand, &lessons.count)
                        : telling_rides(travel->demand, &lessons.count);
    lessons.kept = hold_out(lessons.rides, lessons.count, HELD_OUT_STEP);
    lessons.ends = allocate(lessons.kept, sizeof *lessons.ends);
    lessons.on_road = allocate(lessons.kept, sizeof *lessons.on_road);
    for (size_t i = 0; i < lessons.kept; i++) {
        struct ride *ride = &lessons.rides[i];
        const struct ends ends = {
            travel->model->locate(travel, ride->origin, (struct stream){0, i}),
            travel->model->locate(travel, ride->dest, (struct stream){1, i})};

        lessons.ends[i] = ends;
        ride->length = larger(distance(ends.from.point, ends.to.point), 1);
        if (ends.from.node != ends.to.node && !leaves_the_roads(roads, &ends))
            lessons.on_road[lessons.on_road_count++] = (struct road_ride){
                ends.from.node, ends.to.node, ride->seconds, ride->hour};
    }
    return lessons;
}

/* The hours' speeds make the modelled time add up to the recorded. */
static void fit_hours(struct travel *travel, const struct lessons *lessons)
{
    struct ride *rides = allocate(lessons->on_road_count, sizeof *rides);

    for (size_t i = 0; i < lessons->on_road_count; i++) {
        const struct road_ride ride = lessons->on_road[i];
        const struct spot from = node_spot(travel->state, ride.from);
        const struct spot to = node_spot(travel->state, ride.to);

        rides[i] =
            (struct ride){.seconds = ride.seconds,
                          .hour = ride.hour,
                          .length = roads_drive(travel, &from, &to, 1).seconds};
    }
    plane_fit_speeds(travel, rides, lessons->on_road_count);
    free(rides);
}

/* Seconds off the roads, over some rides. */
struct shortfall {
    double rides, modelled, unexplained;
};

static double correction(struct shortfall shortfall)
{
    return shortfall.rides < ENOUGH_FOR_AN_HOUR
               ? 1
               : clamp(1 + shortfall.unexplained / shortfall.modelled,
                       1.0 / WILDEST_RATIO, WILDEST_RATIO);
}

/* Likewise for what is driven off the roads, where traffic is often lighter. */
static void fit_off_road(const struct travel *travel,
                         const struct lessons *lessons)
{
    struct roads *roads = travel->state;
    struct shortfall direct = {0};
    struct shortfall spurs = {0};

    for (size_t i = 0; i < lessons->kept; i++) {
        const struct ends *ends = &lessons->ends[i];

        if (!leaves_the_roads(roads, ends))
            continue;

        const struct ride *ride = &lessons->rides[i];
        const double speed = travel->speeds[ride->hour];
        const double whole =
            roads_drive(travel, &ends->from, &ends->to, speed).seconds;
        const double unexplained =
            smaller(ride->seconds, WILDEST_RATIO * whole) - whole;
        if (is_direct(roads, &ends->from, &ends->to)) {
            direct.rides++;
            direct.modelled += whole;
            direct.unexplained += unexplained;
        } else {
            spurs.rides++;
            spurs.modelled += spur_cost(roads, &ends->from, speed).seconds +
                              spur_cost(roads, &ends->to, speed).seconds;
            spurs.unexplained += unexplained;
        }
    }
    roads->spur_effort *= correction(spurs);
    for (size_t i = 0; i < roads->curve.count; i++) {
        roads->curve.lines[i].start *= correction(direct);
        roads->curve.lines[i].slope *= correction(direct);
    }
}

static double predict(const struct travel *travel, const struct ride *ride)
{
    const struct trip trip = {.origin = ride->origin, .dest = ride->dest};

    return roads_ride(travel, &trip, (double)ride->hour * HOUR);
}

bool learn_from_rides(struct travel *travel, const struct roadmap *roadmap)
{
    struct roads *roads = travel->state;
    struct lessons lessons = gather_lessons(travel);
    struct travel plane = *travel;

    if (lessons.kept > 0)
        plane_fit(&plane, lessons.rides, lessons.kept);
    roads->curve = plane.curve;
    roads->speed = plane.usual_speed;
    travel_set_speed(travel, plane.usual_speed);

    const bool ok =
        learn_roads(&roads->router, &roads->overhead, roadmap, lessons.on_road,
                    lessons.on_road_count, !roads->scatters);
    if (ok && lessons.on_road_count > 0) {
        fit_hours(travel, &lessons);
        fit_off_road(travel, &lessons);
        travel->fit = judge_fit(travel, predict, lessons.rides + lessons.kept,
                                lessons.count - lessons.kept);
    }
    travel->overhead = roads->overhead * roads->speed;
    free(lessons.rides);
    free(lessons.ends);
    free(lessons.on_road);
    return ok;
}
