/* The index and moving taxis on roads, against scans of every entry. */
#include "town.h"

#include "base/memory.h"
#include "policy/rules.h"
#include "travel/locator.h"
#include "travel/roads/roads.h"

#include <stdlib.h>

/* In the town or, with a margin, perhaps that many blocks outside it. */
static struct point draw_place(ts_rng *rng, double margin)
{
    const double side = TOWN_SIDE - 1 + 2 * margin;
    const double x = side * ts_uniform(rng) - margin;

    return town_junction(x, side * ts_uniform(rng) - margin);
}

/* Rides start in the west and take a fixed time plus one for each block. */
static struct world *town_world(ts_rng *rng, double margin)
{
    struct world *world = world_new();

    fputs("request_time,duration,origin_lon,origin_lat,dest_lon,dest_lat\n",
          world->trips);
    for (int i = 0; i < 280; i++) {
        struct point from = draw_place(rng, 0);
        const struct point to = draw_place(rng, i % 2 ? margin : 0);

        from.x = 30 + (from.x - 30) / 3;
        fprintf(world->trips, "%.1f,%.0f,%.6f,%.6f,%.6f,%.6f\n", 30.0 * i,
                60 + 15000 * (fabs(to.x - from.x) + fabs(to.y - from.y)),
                from.x, from.y, to.x, to.y);
    }
    world_load_on(world, town_streets(rng));
    return world;
}

static struct spot draw_spot(const struct world *world, ts_rng *rng,
                             double margin)
{
    return spot_of(world,
                   demand_place(&world->demand, draw_place(rng, margin)));
}

enum { MOST_ENTRIES = 400 };

struct noted_search {
    struct search search;
    bool narrows; /* to the nearest so far */
    double drives[MOST_ENTRIES];
    int visits[MOST_ENTRIES];
};

static void note_visit(struct search *search, const struct entry *entry,
                       double drive)
{
    struct noted_search *noted = (struct noted_search *)search;

    noted->drives[entry->id] = drive;
    noted->visits[entry->id]++;
    if (noted->narrows && drive < search->reach)
        search->reach = drive;
}

static void check_search(const struct locator *locator,
                         struct noted_search *noted, const struct spot spots[])
{
    const struct travel *travel = locator->travel;
    const struct search *search = &noted->search;

    locator_search(locator, &noted->search);
    for (size_t i = 0; i < locator->count; i++) {
        const struct spot *from = search->inbound ? &spots[i] : &search->at;
        const struct spot *to = search->inbound ? &search->at : &spots[i];
        const double drive =
            roads_drive(travel, from, to, search->speed).seconds;

        if (noted->visits[i] ? noted->visits[i] > 1 || noted->drives[i] != drive
                             : drive <= search->reach)
            ck_abort_msg("entry %zu, %g away, had %d visits", i, drive,
                         noted->visits[i]);
    }
}

/* With few entries and many, on the roads and off them, as they move about. */
START_TEST(a_search_visits_once_all_that_are_in_reach)
{
    static const uint32_t counts[] = {3, 40, MOST_ENTRIES};
    const uint32_t count = counts[_i % CASES(counts)];
    struct spot spots[MOST_ENTRIES];
    struct locator locator;
    ts_rng rng;

    ts_rng_seed(&rng, 9, (uint64_t)_i);

    struct world *world = town_world(&rng, 4);
    locator_init(&locator, &world->travel);
    for (uint32_t i = 0; i < count; i++) {
        spots[i] = draw_spot(world, &rng, 4);
        locator_add(&locator, spots[i], i, i);
    }
    for (uint32_t trial = 0; trial < 200; trial++) {
        const uint32_t moved = (uint32_t)ts_below(&rng, count);
        struct noted_search noted = {
            .search = {.at = draw_spot(world, &rng, 4),
                       .inbound = trial % 2,
                       .oldest_first = trial % 5 == 0,
                       .speed = 4,
                       .reach = trial % 7 ? 600 * ts_uniform(&rng) : INFINITY,
                       .tie_reach = INFINITY,
                       .tie_key = UINT32_MAX,
                       .visit = note_visit},
            .narrows = trial % 3 == 0};

        check_search(&locator, &noted, spots);
        locator_remove(&locator, spots[moved], moved);
        spots[moved] = draw_spot(world, &rng, 4);
        locator_add(&locator, spots[moved], moved, moved);
    }
    locator_free(&locator);
    world_free(world);
}
END_TEST

/* What is left of the way shrinks evenly, and no stop is far ahead. */
START_TEST(a_moving_taxi_follows_its_route)
{
    ts_rng rng;

    ts_rng_seed(&rng, 4, (uint64_t)_i);

    struct world *world = town_world(&rng, 4);
    const struct travel *travel = &world->travel;
    const struct spot from = draw_spot(world, &rng, _i % 2 ? 4 : 0);
    const struct spot to = draw_spot(world, &rng, _i % 4 == 2 ? 4 : 0);
    const struct cost whole = travel_drive(travel, &from, &to, 0);
    struct leg leg = {
        .from = from, .to = to, .start = 5, .end = 5 + whole.seconds};
    struct spot last = from;
    double metres = 0;

    ck_assert_double_eq(travel_position(travel, &leg, 2).delay, 3);
    for (int now = 5; now < leg.end + 1; now++) {
        const struct position position = travel_position(travel, &leg, now);

        ck_assert(position.delay >= 0 &&
                  now + position.delay <= fmax(leg.end, now) + 1e-6);
        ck_assert_double_le(distance(last.point, position.spot.point), 100);
        metres += distance(last.point, position.spot.point);
        last = position.spot;
    }
    ck_assert_double_eq_tol(metres, whole.metres, 1 + whole.metres / 100);
    world_free(world);
}
END_TEST

static void note_least(struct search *search, const struct entry *entry,
                       double drive)
{
    (void)entry;
    search->reach = fmin(search->reach, drive);
}

/* Runs before dispatch, and compares the index with every available taxi. */
static void audit(struct fleet *fleet, void *state, uint32_t rider)
{
    const struct spot *origin = &fleet_riders(fleet)[rider].request.origin;
    uint32_t *taxis = allocate(available_count(fleet), sizeof *taxis);
    struct search search = {.at = *origin,
                            .inbound = true,
                            .speed = fleet_speed(fleet),
                            .reach = INFINITY,
                            .tie_reach = INFINITY,
                            .tie_key = UINT32_MAX,
                            .visit = note_least};
    double least = INFINITY;

    (void)state;
    available_search(fleet, &search);
    available_list(fleet, taxis);
    for (size_t i = 0; i < available_count(fleet); i++) {
        const struct position position = fleet_position(fleet, taxis[i]);

        least =
            fmin(least, position.delay +
                            fleet_drive(fleet, &position.spot, origin).seconds);
    }
    ck_assert(search.reach == least);
    free(taxis);
}

START_TEST(dispatch_finds_the_nearest_taxi_moving_or_not)
{
    struct settings settings = plain_settings(40, 900, 120);
    size_t diverted = 0;
    ts_rng rng;

    ts_rng_seed(&rng, 6, (uint64_t)_i);
    settings.values[SETTING_REPOSITION] = TOWARD_DEMAND;

    struct world *world = town_world(&rng, 0);
    const struct rule auditor = {.on_request = audit};
    const struct policy policy = {{&auditor,
                                   rule_for(SETTING_DISPATCH, NEAREST),
                                   rule_for(SETTING_REPOSITION, TOWARD_DEMAND)},
                                  3};
    struct recording run = world_run_with(
        world, (struct run){.settings = settings, .policy = policy}, true);
    for (size_t i = 0; i < run.change_count; i++)
        diverted += run.changes[i].before == TAXI_REPOSITION &&
                    run.changes[i].state == TAXI_PICKUP;
    ck_assert_uint_gt(diverted, 0);
    recording_free(&run);
    world_free(world);
}
END_TEST

void add_on_roads_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_search_visits_once_all_that_are_in_reach, 0,
                        6);
    tcase_add_loop_test(tests, a_moving_taxi_follows_its_route, 0, 12);
    tcase_add_loop_test(tests, dispatch_finds_the_nearest_taxi_moving_or_not, 0,
                        4);
}
