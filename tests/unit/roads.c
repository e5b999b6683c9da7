/* Matrices and road graphs, against plain algorithms. */
#include "world.h"

static double time_between(const struct world *world, uint32_t from,
                           uint32_t to)
{
    return travel_drive(&world->travel, &(struct spot){.node = from},
                        &(struct spot){.node = to}, 0)
        .seconds;
}

START_TEST(road_times_agree_with_floyd_and_warshall)
{
    enum { NODES = 12 };
    double times[NODES][NODES];
    struct world *world = world_new();
    ts_rng rng;

    ts_rng_seed(&rng, 7, (uint64_t)_i);
    fputs("request_time,origin,destination\n", world->trips);
    fputs("from,to,seconds\n", world->links);
    for (int i = 0; i < NODES * NODES; i++) {
        const int a = i / NODES;
        const int b = i % NODES;

        times[a][b] = a == b                   ? 0
                      : ts_uniform(&rng) < 0.2 ? (double)ts_below(&rng, 99)
                                               : INFINITY;
        fprintf(world->trips, "0,%d,%d\n", a, b);
        fprintf(world->links, "%d,%d,%g\n", a, b, times[a][b]);
    }
    ck_assert(world_load(world));
    for (int via = 0; via < NODES; via++)
        for (int i = 0; i < NODES * NODES; i++)
            times[i / NODES][i % NODES] =
                fmin(times[i / NODES][i % NODES],
                     times[i / NODES][via] + times[via][i % NODES]);
    for (uint32_t i = 0; i < NODES * NODES; i++)
        ck_assert(time_between(world, i / NODES, i % NODES) ==
                  times[i / NODES][i % NODES]);
    world_free(world);
}
END_TEST

START_TEST(a_matrix_stands_as_given_and_its_gaps_take_stops)
{
    struct world *world = world_new();

    fputs("request_time,origin,destination\n0,0,1\n", world->trips);
    fputs("origin,destination,seconds\n", world->links);
    for (int i = 1; i < 25; i++)
        if (i != 4) /* from 0 to 4 */
            fprintf(world->links, "%d,%d,%d\n", i / 5, i % 5,
                    (i / 5 - i % 5) * (i / 5 - i % 5));
    ck_assert(world_load(world));
    ck_assert_double_eq(time_between(world, 4, 0), 16);
    ck_assert_double_eq(time_between(world, 0, 4), 1 + 1 + 1 + 1);
    ck_assert(!world->travel.has_dead_ends);
    world_free(world);
}
END_TEST

void add_roads_tests(TCase *tests)
{
    tcase_add_test(tests, a_matrix_stands_as_given_and_its_gaps_take_stops);
    tcase_add_loop_test(tests, road_times_agree_with_floyd_and_warshall, 0, 5);
}
