/* With every trip at one point, a fleet is a queue whose answers are known. */
#include "world.h"

#include "base/memory.h"
#include "study/sizing.h"
#include "study/sweep.h"

#include <stdlib.h>

/* 100 requests in 30 minutes, rides of 3 minutes on average, and 14 taxis. */
static const struct {
    double patience, within;
    enum metric metric;
    double value;
} theory[] = {
    {INFINITY, 0, METRIC_SERVICE_LEVEL, 1 - 0.174132},
    {INFINITY, 20, METRIC_SERVICE_LEVEL, 0.888350},
    {0, 0, METRIC_SERVED_SHARE, 1 - 0.056819},
};

struct queue {
    struct demand demand;
    struct travel travel;
    struct scenario scenario;
};

static void make_queue(struct queue *queue, size_t requests, uint64_t seed)
{
    struct demand *demand = &queue->demand;
    double time = 0;
    ts_rng rng;

    *demand =
        (struct demand){.trips = allocate(requests, sizeof *demand->trips),
                        .count = requests,
                        .place_kind = METRES,
                        .steps_per_unit = 1};
    ts_rng_seed(&rng, seed, 0);
    for (size_t i = 0; i < requests; i++) {
        time += ts_exponential(&rng, 18);
        demand->trips[i] =
            (struct trip){.time = time, .ride = ts_exponential(&rng, 180)};
    }
    ck_assert(travel_build(&queue->travel, demand,
                           &(struct travel_input){.speed_given = true},
                           &(struct failure){0}));
    queue->scenario =
        (struct scenario){.demand = demand, .travel = &queue->travel};
    scenario_cover(&queue->scenario, HOUR / 2.0);
}

static void free_queue(struct queue *queue)
{
    grouping_free(&queue->scenario.grouping);
    demand_free(&queue->demand);
}

static struct result run_queue(int row, size_t requests, uint64_t seed)
{
    struct settings settings =
        plain_settings(14, theory[row].patience, theory[row].within);
    struct queue queue;
    const struct study study = {&queue.scenario, seed, 1, NULL,
                                &(struct failure){0}};

    settings.values[SETTING_DISPATCH] = seed % 2 ? FIFO : NEAREST;
    settings.values[SETTING_REPOSITION] = TOWARD_DEMAND;
    make_queue(&queue, requests, seed);

    struct run run = run_of(&settings, 0, 0);
    ck_assert(study_perform(&study, &run, 1));
    free_queue(&queue);
    return run.result;
}

START_TEST(a_long_run_agrees_with_erlang)
{
    const double value =
        run_queue(_i, 400000, (uint64_t)_i).metrics[theory[_i].metric];

    ck_assert_double_eq_tol(value, theory[_i].value,
                            theory[_i].patience ? 0.012 : 0.003);
}
END_TEST

START_TEST(intervals_cover_erlang_about_95_times_in_100)
{
    enum { STUDIES = 150, REPLICATIONS = 4 };
    int covered = 0;

    for (uint64_t study = 0; study < STUDIES; study++) {
        struct result results[REPLICATIONS];

        for (uint64_t i = 0; i < REPLICATIONS; i++)
            results[i] = run_queue(
                _i, 1000, 1000 * (uint64_t)_i + REPLICATIONS * study + i);

        const struct estimate estimate =
            metric_estimate(results, REPLICATIONS, theory[_i].metric);
        covered += estimate.low <= theory[_i].value &&
                   theory[_i].value <= estimate.high;
    }
    /* 142.5 are expected, give or take 2.7; a normal quantile gives 128. */
    ck_assert_int_ge(covered, 134);
    ck_assert_int_le(covered, 149);
}
END_TEST

/* Erlang C gives 80.0% within 20 s for 13 taxis, 88.8% for 14, 94.1% for 15. */
START_TEST(size_finds_the_erlang_fleet)
{
    struct failure failure = {0};
    struct queue queue;
    struct sizing sizing;
    const struct study study = {&queue.scenario, 1, 2, NULL, &failure};
    struct settings variant = plain_settings(NAN, INFINITY, 20);

    variant.values[SETTING_SHARE] = 0.85;
    make_queue(&queue, 20000, 5);
    ck_assert(sizing_perform(
        &sizing, &study,
        &(struct sizing_task){.variant = variant, .replications = 2}));
    ck_assert(sizing.reached);
    ck_assert_uint_eq(sizing.final.taxis, 14);
    ck_assert_uint_eq(sizing.fewest, 14);
    /* No taxi ever drives empty here. */
    ck_assert(sizing.optimistic == 14 && sizing.pessimistic == 14);
    sizing_free(&sizing);
    free_queue(&queue);
}
END_TEST

void add_erlang_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_long_run_agrees_with_erlang, 0, CASES(theory));
    tcase_add_loop_test(tests, intervals_cover_erlang_about_95_times_in_100, 1,
                        CASES(theory));
    tcase_add_test(tests, size_finds_the_erlang_fleet);
}
