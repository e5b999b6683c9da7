/* The perfect-foresight bound, against a plain matching on the whole graph. */
#include "world.h"

#include "base/memory.h"
#include "fleet/requests.h"
#include "study/bound.h"

#include <stdlib.h>

struct ride_graph {
    size_t count;
    bool *follows; /* [earlier * count + later] */
    bool *seen;
    size_t *before; /* each ride's match, or `count` */
};

struct known_ride {
    struct request request;
    double end;
};

/* Tries setting off at once, and at the start of every later hour. */
static bool can_follow(const struct travel *travel, const struct known_ride *a,
                       const struct known_ride *b)
{
    double start = a->end;

    while (start <= b->request.time) {
        if (start + travel_drive(travel, &a->request.dest, &b->request.origin,
                                 start)
                        .seconds <=
            b->request.time)
            return true;
        start = (floor(start / HOUR) + 1) * HOUR;
    }
    return false;
}

static bool find_successor(struct ride_graph *graph, size_t ride)
{
    for (size_t next = 0; next < graph->count; next++) {
        if (!graph->follows[ride * graph->count + next] || graph->seen[next])
            continue;
        graph->seen[next] = true;
        if (graph->before[next] == graph->count ||
            find_successor(graph, graph->before[next])) {
            graph->before[next] = ride;
            return true;
        }
    }
    return false;
}

static size_t cover_plainly(const struct travel *travel,
                            const struct known_ride rides[], size_t count)
{
    struct ride_graph graph = {count, allocate(count * count + 1, sizeof(bool)),
                               allocate(count + 1, sizeof(bool)),
                               allocate(count + 1, sizeof(size_t))};
    size_t taxis = count;

    for (size_t a = 0; a < count; a++) {
        graph.before[a] = count;
        for (size_t b = 0; b < count; b++) {
            const bool both_are_instants =
                rides[b].end <= rides[a].request.time;

            graph.follows[a * count + b] =
                (a < b || !both_are_instants) &&
                can_follow(travel, &rides[a], &rides[b]);
        }
    }
    for (size_t ride = 0; ride < count; ride++) {
        memset(graph.seen, 0, count);
        taxis -= find_successor(&graph, ride);
    }
    free(graph.follows);
    free(graph.seen);
    free(graph.before);
    return taxis;
}

static void check_bound(struct world *world, const struct settings *settings)
{
    const struct study study = {.scenario = &world->scenario, .seed = 1};
    const struct bound bound = bound_of(&study, settings);
    const struct travel travel = travel_for(&world->scenario, settings);
    struct requests requests =
        requests_begin(&world->scenario, &bound.settings);
    struct known_ride *rides = allocate(bound.requests + 1, sizeof *rides);
    size_t count = 0;

    for (struct request request; requests_next(&requests, &request);) {
        const double ride = travel_ride(
            &travel, &world->demand.trips[request.trip], request.time);

        if (!request.counts || isinf(ride))
            continue;
        ck_assert_uint_lt(count, bound.requests);
        rides[count++] = (struct known_ride){
            request,
            request.time + (ride + settings->values[SETTING_BOARDING])};
    }
    ck_assert_uint_eq(count, bound.requests);
    ck_assert_uint_eq(bound.taxis, cover_plainly(&travel, rides, count));
    ck_assert_uint_ge(bound.taxis, bound.peak);
    requests_end(&requests);
    free(rides);
    world_free(world);
}

START_TEST(the_bound_is_a_minimum_path_cover)
{
    struct settings settings;
    struct world *world =
        random_world((enum world_kind)(_i % 3), (uint64_t)_i, &settings);

    settings.values[SETTING_RIDES] = RIDES_RECORDED;
    check_bound(world, &settings);
}
END_TEST

/* Hours differ in speed up to twentyfold, so it often pays to set off later. */
START_TEST(the_bound_allows_for_hourly_speeds)
{
    const struct settings settings = plain_settings(1, 0, 0);
    struct world *world = world_new();
    ts_rng rng;

    ts_rng_seed(&rng, 7, (uint64_t)_i);
    fputs("request_time,duration,origin_x,origin_y,dest_x,dest_y\n",
          world->trips);
    for (int i = 0; i < 300; i++) {
        fprintf(world->trips, "%.1f", 6 * HOUR * ts_uniform(&rng));
        fprintf(world->trips, ",%.1f", 300 + 900 * ts_uniform(&rng));
        for (int part = 0; part < 4; part++)
            fprintf(world->trips, ",%.0f", 9000 * ts_uniform(&rng));
        putc('\n', world->trips);
    }
    ck_assert(world_load(world));
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        world->travel.speeds[hour] = 0.5 * pow(20, ts_uniform(&rng));
    check_bound(world, &settings);
}
END_TEST

void add_bound_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_bound_is_a_minimum_path_cover, 0, 45);
    tcase_add_loop_test(tests, the_bound_allows_for_hourly_speeds, 0, 20);
}
