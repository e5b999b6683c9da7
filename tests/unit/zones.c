/* Trips with zones, in cities whose truth is known. */
#include "world.h"

#include "travel/outside.h"
#include "travel/zone_plane.h"

enum { SIDE = 7, ZONES = SIDE * SIDE };

/* A grid of zones, four minutes apart, where each ride takes 90 s to start. */
static double true_ride(int from, int to)
{
    const int rows = from / SIDE - to / SIDE;

    return from == to ? 400 : 90 + 240 * hypot(from % SIDE - to % SIDE, rows);
}

/* Rides within a zone are slow, some are absurd, and two zones lie apart. */
static struct world *grid_city(void)
{
    struct world *world = world_new();
    ts_rng rng;

    ts_rng_seed(&rng, 6, 0);
    fputs("request_time,duration,origin_zone,dest_zone\n"
          "0,5,0,48\n"
          "0,9000,6,42\n"
          "0,300,90,91\n",
          world->trips);
    for (int i = 0; i < 40000; i++) {
        const int from = (int)ts_below(&rng, ZONES);
        const int to = (int)ts_below(&rng, ZONES);

        if (true_ride(from, to) < 900) /* the longer pairs are never seen */
            fprintf(world->trips, "%d,%.0f,%d,%d\n", i % 2 * HOUR,
                    true_ride(from, to) * (i % 2 ? 1.25 : 0.8) *
                        ts_lognormal(&rng, 0, 0.15),
                    from, to);
    }
    ck_assert(world_load(world));
    return world;
}

static double modelled_ride(const struct world *world, int from, int to,
                            double time)
{
    return travel_ride(
        &world->travel,
        &(struct trip){.ride = NAN, .origin.x = from, .dest.x = to}, time);
}

static struct spot scattered(const struct world *world, int zone, uint64_t draw)
{
    return world->travel.model->locate(&world->travel, (struct place){zone, 0},
                                       (struct stream){1, draw});
}

START_TEST(a_city_is_learned_despite_gaps_and_odd_rides)
{
    struct world *world = grid_city();
    const struct zone_plane *plane = world->travel.state;

    for (int zone = 1; zone < ZONES; zone += 3)
        ck_assert_double_eq_tol(modelled_ride(world, 0, zone, 0) /
                                    (0.8 * true_ride(0, zone)),
                                1, 0.25);
    ck_assert_double_eq_tol(modelled_ride(world, 3, 4, HOUR) /
                                modelled_ride(world, 3, 4, 0),
                            1.25 / 0.8, 0.08);
    /* Two zones on in a line, two rides of 330 s make one of 570 s. */
    ck_assert_double_eq_tol(pairs_power(&plane->pairs, ZONES),
                            1 - log2(660 / 570.0), 0.06);
    /* To the two that lie apart. */
    ck_assert_double_lt(modelled_ride(world, 0, ZONES, 0), HOUR);
    ck_assert_double_lt(world->travel.fit.error, 0.15);
    world_free(world);
}
END_TEST

/* The nearest corners of zones three apart are two zones from each other. */
START_TEST(no_drive_between_far_zones_is_short)
{
    struct world *world = grid_city();

    for (int i = 0; i < 20 * ZONES * ZONES; i++) {
        const int from = i % ZONES;
        const int to = i / ZONES % ZONES;
        const struct spot a = scattered(world, from, 2 * (uint64_t)i);
        const struct spot b = scattered(world, to, 2 * (uint64_t)i + 1);
        const double drive =
            travel_drive(&world->travel, &a, &b, 0).seconds / 0.8;

        if (true_ride(from, to) > 800 && drive < true_ride(from, to) / 2)
            ck_abort_msg("from %d to %d in %g s", from, to, drive);
    }
    world_free(world);
}
END_TEST

struct survey {
    struct zone zones[ZONES];
    struct trip trips[100 * ZONES];
    struct point points[ZONES];
    struct demand demand;
};

/* Zones a kilometre apart, each with one request. */
static void survey_grid(struct survey *survey)
{
    survey->demand = (struct demand){.trips = survey->trips,
                                     .count = ZONES,
                                     .zones = {.items = survey->zones,
                                               .count = ZONES,
                                               .centres_in_metres = true}};
    for (int i = 0; i < ZONES; i++) {
        const int row = i / SIDE;

        survey->points[i] = (struct point){1000 * (i % SIDE), 1000 * row};
        survey->zones[i] = (struct zone){.centre = survey->points[i],
                                         .sightings = 1,
                                         .outside_of = NO_INDEX};
        survey->trips[i].origin = (struct place){i, 0};
    }
}

START_TEST(a_zone_with_only_a_centre_gets_the_ground_nearest_it)
{
    static struct survey survey;
    struct regions regions;
    ts_rng rng;

    survey_grid(&survey);
    regions_draw(&regions, &survey.demand, survey.points, true, 0);
    ts_rng_seed(&rng, 1, 0);
    for (int i = 0; i < 1000; i++) {
        const struct point point =
            region_point(&regions, (struct place){24, 0}, &rng);

        if (fmax(fabs(point.x - 3000), fabs(point.y - 3000)) > 525)
            ck_abort_msg("(%g, %g) is in another zone", point.x, point.y);
    }
    /* A square's spread is its side over the root of six. */
    ck_assert_double_eq_tol(regions.items[24].spread, 1000 / sqrt(6), 10);
    regions_free(&regions);

    for (; survey.demand.count < 100 * (size_t)ZONES; survey.demand.count++)
        survey.trips[survey.demand.count].origin.x = 24;
    regions_draw(&regions, &survey.demand, survey.points, true, 0);
    ck_assert_double_lt(regions.items[24].spread, 300); /* it is now a hub */
    regions_free(&regions);
}
END_TEST

/* A square of 800 m with a square hole of 400 m in its upper right quarter. */
START_TEST(riders_are_scattered_evenly_inside_an_outline)
{
    static struct survey survey;
    struct point corners[] = {{0, 0},     {800, 0},   {800, 800}, {0, 800},
                              {400, 400}, {800, 400}, {800, 800}, {400, 800}};
    size_t ring_ends[] = {4, 8};
    int quarters[2][2] = {{0}};
    struct regions regions;
    ts_rng rng;

    survey_grid(&survey);
    survey.zones[0].outline = (struct outline){.corners = corners,
                                               .corner_count = 8,
                                               .ring_ends = ring_ends,
                                               .ring_count = 2};
    regions_draw(&regions, &survey.demand, survey.points, true, 0);
    ts_rng_seed(&rng, 1, 0);
    for (int i = 0; i < 9000; i++) {
        const struct point point =
            region_point(&regions, (struct place){0, 0}, &rng);

        if (fmin(point.x, point.y) < 0 || fmax(point.x, point.y) > 800)
            ck_abort_msg("(%g, %g) is outside", point.x, point.y);
        quarters[point.x > 400][point.y > 400]++;
    }
    ck_assert_int_eq(quarters[1][1], 0);
    ck_assert_double_eq_tol(quarters[0][0], 3000, 150);
    ck_assert_double_eq_tol(quarters[1][0], 3000, 150);
    regions_free(&regions);
}
END_TEST

/* From the western edge's middle, only due west is 5 km from every zone. */
START_TEST(a_trip_out_of_the_city_leads_away_from_it)
{
    static struct survey survey;
    const double lengths[ZONES] = {[ZONES - 1] = 5000};

    survey_grid(&survey);
    survey.zones[ZONES - 1].outside_of = 21;
    place_outside_zones(&survey.demand.zones, survey.points, lengths);
    ck_assert_double_eq_tol(survey.points[ZONES - 1].x, -5000, 1e-6);
    ck_assert_double_eq_tol(survey.points[ZONES - 1].y, 3000, 1e-6);
}
END_TEST

void add_zones_tests(TCase *tests)
{
    tcase_add_test(tests, a_city_is_learned_despite_gaps_and_odd_rides);
    tcase_add_test(tests, no_drive_between_far_zones_is_short);
    tcase_add_test(tests, a_zone_with_only_a_centre_gets_the_ground_nearest_it);
    tcase_add_test(tests, riders_are_scattered_evenly_inside_an_outline);
    tcase_add_test(tests, a_trip_out_of_the_city_leads_away_from_it);
}
