/* Travel models, against geometry and cities whose truth is known. */
#include "world.h"

#include "travel/plane.h"

static double haversine(struct point a, struct point b)
{
    const double radians = PI / 180;
    const double north = sin((b.y - a.y) * radians / 2);
    const double east = sin((b.x - a.x) * radians / 2);

    return 2 * EARTH_RADIUS *
           asin(sqrt(north * north +
                     cos(a.y * radians) * cos(b.y * radians) * east * east));
}

START_TEST(distances_agree_with_the_great_circle)
{
    static const struct point pairs[][2] = {
        {{-73.9855, 40.7580}, {-73.7781, 40.6413}}, /* Times Square to JFK */
        {{18.9553, 69.6492}, {19.9, 69.9}},         /* far north */
        {{151.2093, -33.8688}, {150.7, -33.75}},    /* south */
        {{179.95, -16.8}, {-179.9, -16.7}},         /* over the date line */
    };
    const struct point *ends = pairs[_i];
    struct world *world = world_new();

    fprintf(
        world->trips,
        "request_time,origin_lat,origin_lon,dest_lat,dest_lon\n0,%f,%f,%f,%f\n",
        ends[0].y, ends[0].x, ends[1].y, ends[1].x);
    ck_assert(world_load(world));
    ck_assert_double_eq_tol(
        travel_ride(&world->travel, world->demand.trips, 0) * ASSUMED_SPEED /
            haversine(ends[0], ends[1]),
        1, 1e-4);
    world_free(world);
}
END_TEST

START_TEST(a_drive_costs_seconds_and_metres)
{
    struct world *world = world_new();

    fputs("request_time,duration,origin_x,origin_y,dest_x,dest_y\n"
          "0,500,0,0,3000,4000\n",
          world->trips);
    ck_assert(world_load(world));

    const struct spot from = spot_of(world, world->demand.trips[0].origin);
    const struct spot to = spot_of(world, world->demand.trips[0].dest);
    const struct cost cost = travel_drive(&world->travel, &from, &to, 0);
    ck_assert_double_eq_tol(cost.seconds, 500, 1e-9);
    ck_assert_double_eq(cost.metres, 5000);
    world_free(world);
}
END_TEST

START_TEST(speed_is_fitted_by_hour_where_there_are_enough_rides)
{
    struct world *world = world_new();

    fputs("request_time,duration,origin_x,origin_y,dest_x,dest_y\n"
          "7300,1,0,0,3000,4000\n",
          world->trips);
    for (int i = 0; i < 100; i++)
        fprintf(world->trips, "%d,%d,0,0,3000,4000\n", i < 60 ? i : HOUR + i,
                i < 60 ? 500 : 1000);
    ck_assert(world_load(world));
    ck_assert_double_eq_tol(world->travel.speeds[0], 10, 1e-9);
    ck_assert_double_eq_tol(world->travel.speeds[1], 5, 1e-9);
    /* All the metres over all the seconds, less the ride of one second. */
    ck_assert_double_eq_tol(world->travel.speeds[2],
                            100 * 5000 / (60 * 500 + 40 * 1000.0), 1e-9);
    world_free(world);
}
END_TEST

static double true_drive(int shape, double metres)
{
    const double seconds[] = {metres / 8, 90 + metres / 4,
                              3 * pow(metres, 0.7)};

    return seconds[shape];
}

/* Rides scatter about a known mean, and one in twenty is a round trip. */
START_TEST(time_is_learned_for_every_length)
{
    struct world *world = world_new();
    ts_rng rng;

    ts_rng_seed(&rng, 8, (uint64_t)_i);
    fputs("request_time,duration,origin_x,origin_y,dest_x,dest_y\n",
          world->trips);
    for (int i = 0; i < 20000; i++) {
        const double metres = fmin(ts_lognormal(&rng, 7.5, 0.9), 30000);

        fprintf(world->trips, "%d,%.1f,0,0,%.1f,0\n", i % HOUR,
                true_drive(_i, metres) * ts_lognormal(&rng, -0.045, 0.3),
                i % 20 ? metres : 30);
    }
    ck_assert(world_load(world));

    const struct curve *curve = &world->travel.curve;
    for (int step = 0; step < 6; step++) {
        const double metres = 300 << step;
        const double effort = curve_effort(curve, metres);

        ck_assert_double_eq_tol(
            plane_seconds(&world->travel, metres, 0) / true_drive(_i, metres),
            1, step > 0 ? 0.06 : 0.1); /* the first is below every band */
        ck_assert_double_eq_tol(curve_length(curve, effort), metres, 1e-6);
        ck_assert_double_le(curve_effort(curve, 2 * metres), 2 * effort + 1e-9);
    }
    ck_assert_double_eq(curve_effort(curve, 0), 0);
    world_free(world);
}
END_TEST

void add_travel_tests(TCase *tests)
{
    tcase_add_loop_test(tests, distances_agree_with_the_great_circle, 0, 4);
    tcase_add_test(tests, a_drive_costs_seconds_and_metres);
    tcase_add_test(tests, speed_is_fitted_by_hour_where_there_are_enough_rides);
    tcase_add_loop_test(tests, time_is_learned_for_every_length, 0, 3);
}
