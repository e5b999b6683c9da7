/* What OpenStreetMap's tags mean, and what is learned on its roads. */
#include "town.h"

#include "base/memory.h"
#include "input/osm_tags.h"

#include <stdlib.h>

static const struct {
    const char *tags;
    bool forward, backward;
} ways[] = {
    {"highway=residential", true, true},
    {"name=highway%3d%primary,highway=footway", false, false},
    {"highway=service,area=yes", false, false},
    {"highway=service,service=emergency_access", false, false},
    {"highway=primary,oneway=yes", true, false},
    {"highway=primary,oneway=1", true, false},
    {"highway=primary,oneway=true", true, false},
    {"highway=primary,oneway=-1", false, true},
    {"highway=primary,oneway=reversible", false, false},
    {"highway=primary,oneway:bicycle=no,oneway=yes", true, false},
    {"highway=primary,oneway=yes,oneway:psv=no", true, true},
    {"highway=motorway", true, false},
    {"highway=motorway,oneway=no", true, true},
    {"highway=tertiary,junction=roundabout", true, false},
    {"highway=tertiary,access=private", false, false},
    {"highway=tertiary,access=no,motorcar=destination", true, true},
    {"highway=tertiary,access=yes,motor_vehicle=no", false, false},
    {"highway=tertiary,motorcar=no,psv=yes", true, true},
    {"highway=tertiary,psv=yes,taxi=no", false, false},
    {"highway=tertiary,vehicle=forestry;delivery", true, true},
    {"highway=busway", false, false},
    {"highway=busway,access=no,taxi=designated", true, true},
    {"", false, false},
};

START_TEST(ways_follow_the_rules_for_taxis)
{
    struct way_rules rules = {0};

    ck_assert(way_rules_of(cell_of(ways[_i].tags), &rules) ==
              (ways[_i].forward || ways[_i].backward));
    ck_assert(rules.forward == ways[_i].forward);
    ck_assert(rules.backward == ways[_i].backward);
}
END_TEST

static double km_h(const char *tags)
{
    struct way_rules rules;

    ck_assert(way_rules_of(cell_of(tags), &rules));
    return rules.speed * 3.6;
}

START_TEST(limits_and_barriers_are_read)
{
    ck_assert_double_eq_tol(km_h("highway=primary,maxspeed=30"), 30, 1e-4);
    ck_assert_double_eq_tol(km_h("highway=primary,maxspeed=25%20%mph"), 40.2336,
                            1e-4);
    ck_assert_double_eq(km_h("highway=primary,maxspeed=DE:urban"),
                        km_h("highway=primary,maxspeed=0"));
    ck_assert(node_blocks(cell_of("barrier=bollard")));
    ck_assert(node_blocks(cell_of("access=private,barrier=gate")));
    ck_assert(!node_blocks(cell_of("barrier=bollard,taxi=yes")));
    ck_assert(!node_blocks(cell_of("barrier=toll_booth")));
    ck_assert(!node_blocks(cell_of("highway=crossing")));
}
END_TEST

/* Of a degree, in metres. */
#define THOUSANDTH (EARTH_RADIUS * PI / 180 / 1000)
#define TRIP_HEADER                                                            \
    "request_time,duration,origin_lon,origin_lat,dest_lon,dest_lat\n"

/*
 * A rectangle of roads, 4 by 2 thousandths of a degree, with its corners 1 to 4
 * and the node 5 in the middle of its base, from 1 to 2.
 */
static const struct {
    const char *base;
    double there, back; /* between 1 and 2, in thousandths */
} rectangles[] = {
    {"n5 x30.002 y0\nw1 Thighway=primary Nn1,n5,n2", 4, 4},
    {"n5 x30.002 y0\nw1 Thighway=primary,oneway=yes Nn1,n5,n2", 4, 8},
    {"n5 x30.002 y0\nw1 Thighway=primary,oneway=-1 Nn1,n5,n2", 8, 4},
    {"n5 Tbarrier=block x30.002 y0\nw1 Thighway=primary Nn1,n5,n2", 8, 8},
    {"w1 Thighway=primary Nn1,n5,n2", 8, 8}, /* clipped */
    {"w1 Thighway=primary Nn1,n-5,n2\nn-5 x30.002 y0\nn5 x31 y1", 4, 4},
    {"w1 Thighway=primary Nn1,n4294967299,n2\nn4294967299 x30.002 y0", 4, 4},
    /* An island and a one-way dead end, each nearer to the riders. */
    {"w1 Thighway=primary Nn6x30y-0.0001,n7x30.004y-0.0001", 8, 8},
    {"w1 Thighway=primary,oneway=yes Nn1,n6x30y-0.0001,n7x30.004y-0.0001", 8,
     8},
};

START_TEST(drives_keep_to_the_connected_roads)
{
    struct world *world = world_new();

    fputs(TRIP_HEADER "0,,30,-0.0002,30.004,-0.0002\n", world->trips);
    world_load_on(
        world,
        format_text(
            "n1 x30 y0\nn2 x30.004 y0\nn3 x30.004 y0.002\nn4 x30 y0.002\n"
            "w2 Thighway=primary Nn2,n3,n4,n1\n%s\n",
            rectangles[_i].base));

    const struct spot a = spot_of(world, world->demand.trips->origin);
    const struct spot b = spot_of(world, world->demand.trips->dest);
    ck_assert_double_eq_tol(travel_drive(&world->travel, &a, &b, 0).metres,
                            rectangles[_i].there * THOUSANDTH, 1);
    ck_assert_double_eq_tol(travel_drive(&world->travel, &b, &a, 0).metres,
                            rectangles[_i].back * THOUSANDTH, 1);
    world_free(world);
}
END_TEST

/* In blocks, along streets that run east or west and north or south. */
struct walk {
    int x, y, to_x, to_y;
};

/* Going east is three times as slow as any other way, and hour 9 is slow. */
static double true_seconds(struct walk walk, double time)
{
    const int east = walk.to_x - walk.x;
    const int blocks = (east > 0 ? 3 * east : -east) + abs(walk.to_y - walk.y);

    return (60 + 25.0 * blocks) * (hour_of_day(time) == 9 ? 1.5 : 1);
}

static struct walk draw_walk(ts_rng *rng)
{
    int numbers[4];

    for (int i = 0; i < 4; i++)
        numbers[i] = (int)ts_below(rng, TOWN_SIDE);
    return (struct walk){numbers[0], numbers[1], numbers[2], numbers[3]};
}

static struct spot junction(const struct world *world, int x, int y)
{
    return spot_of(world, demand_place(&world->demand, town_junction(x, y)));
}

/* The rides are noisy, and one in 50 is wrong by far. */
START_TEST(a_known_city_is_learned_from_its_rides)
{
    enum { RIDES = 4000, TRIALS = 500 };
    const double noise = 0.2;
    struct world *world = world_new();
    double errors[TRIALS];
    double sums[2][2] = {{0}}; /* short and long drives: modelled and true */
    ts_rng rng;

    ts_rng_seed(&rng, 3, (uint64_t)_i);
    fputs(TRIP_HEADER, world->trips);
    for (int i = 0; i < RIDES; i++) {
        const struct walk walk = draw_walk(&rng);
        const double time = 8 * HOUR + 2.0 * HOUR * i / RIDES;
        const double oddity = i % 50 ? 1 : 0.1 + 1.8 * (i / 50 % 2);
        const struct point from = town_junction(walk.x, walk.y);
        const struct point to = town_junction(walk.to_x, walk.to_y);

        fprintf(world->trips, "%.1f,%.1f,%.3f,%.3f,%.3f,%.3f\n", time,
                oddity * true_seconds(walk, time) *
                    ts_lognormal(&rng, -noise * noise / 2, noise),
                from.x, from.y, to.x, to.y);
    }
    world_load_on(world, town_streets(NULL));
    for (int i = 0; i < TRIALS; i++) {
        const struct walk walk = draw_walk(&rng);
        const double time = (8 + i % 2) * HOUR;
        const struct spot from = junction(world, walk.x, walk.y);
        const struct spot to = junction(world, walk.to_x, walk.to_y);
        const double truth =
            from.node == to.node ? 0 : true_seconds(walk, time);
        const double model =
            travel_drive(&world->travel, &from, &to, time).seconds;
        const bool is_long = true_seconds(walk, 0) > 200;

        errors[i] = fabs(model - truth) / fmax(truth, 1);
        sums[is_long][0] += model;
        sums[is_long][1] += truth;
    }
    ck_assert_double_lt(median(errors, TRIALS), noise / 4);
    ck_assert_double_eq_tol(sums[0][0] / sums[0][1], 1, 0.05);
    ck_assert_double_eq_tol(sums[1][0] / sums[1][1], 1, 0.03);
    /* The median size of a normal error is 0.674 deviations. */
    ck_assert_double_eq_tol(world->travel.fit.error, 0.674 * noise, 0.03);
    world_free(world);
}
END_TEST

void add_streets_tests(TCase *tests)
{
    tcase_add_loop_test(tests, ways_follow_the_rules_for_taxis, 0, CASES(ways));
    tcase_add_test(tests, limits_and_barriers_are_read);
    tcase_add_loop_test(tests, drives_keep_to_the_connected_roads, 0,
                        CASES(rectangles));
    tcase_add_loop_test(tests, a_known_city_is_learned_from_its_rides, 0, 2);
}
