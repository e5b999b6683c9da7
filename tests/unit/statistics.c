/* Statistics and replications, against sorting, tables and queueing theory. */
#include "test.h"

#include "base/order.h"

/* The margin of a tally whose standard error is 1. */
static double student_t(double degrees, double confidence)
{
    const ts_tally tally = {.count = (uint64_t)degrees + 1,
                            .weight = degrees + 1,
                            .squares = degrees * (degrees + 1)};

    return ts_tally_interval(&tally, confidence).high;
}

START_TEST(t_matches_the_table)
{
    static const double table[][2] = {
        {1, 12.7062}, {2, 4.3027},   {3, 3.1824},   {9, 2.2622},
        {30, 2.0423}, {100, 1.9840}, {120, 1.9799}, {1e6, 1.9600}};

    for (int i = 0; i < CASES(table); i++)
        ck_assert_double_eq_tol(student_t(table[i][0], 0.95), table[i][1],
                                1e-4);
    ck_assert_double_eq_tol(student_t(5, 0.99), 4.0321, 1e-4);
    ck_assert_double_eq_tol(student_t(120, 0.999), 3.3735, 1e-4);
}
END_TEST

START_TEST(quantiles_are_by_nearest_rank)
{
    ts_rng rng;

    ts_rng_seed(&rng, 4, 0);
    for (int count = 1; count <= 200; count++) {
        const int percent = 1 + (int)ts_below(&rng, 100);
        const int rank = (percent * count + 99) / 100;
        double values[200];
        int below = 0;
        int up_to = 0;
        ts_sample halves[2] = {{0}};

        for (int i = 0; i < count; i++) {
            values[i] = (double)ts_below(&rng, count % 2 ? 5 : 1000);
            ck_assert(ts_sample_add(&halves[i % 2], values[i], 1));
        }
        /* This sorts it, and the merge must undo that. */
        ts_sample_quantile(&halves[0], 0.5);
        ck_assert(ts_sample_merge(&halves[0], &halves[1]));

        const double found = quantile(values, (size_t)count, percent / 100.0);
        for (int i = 0; i < count; i++) {
            below += values[i] < found;
            up_to += values[i] <= found;
        }
        ck_assert(below < rank && rank <= up_to);
        ck_assert_double_eq(ts_sample_quantile(&halves[0], percent / 100.0),
                            found);
        ts_sample_free(&halves[0]);
        ts_sample_free(&halves[1]);
    }
}
END_TEST

START_TEST(a_sample_is_weighted)
{
    static const double seen[][2] = {{5, 1}, {-1, 2}, {2, 6}, {9, 0}, {0, 1}};
    ts_sample sample = {0};
    double weights[4];

    ck_assert(isnan(ts_sample_quantile(&sample, 0.5)));
    for (int i = 0; i < CASES(seen); i++)
        ck_assert(ts_sample_add(&sample, seen[i][0], seen[i][1]));
    ck_assert(!ts_sample_add(&sample, NAN, 1) &&
              !ts_sample_add(&sample, 1, -1));
    ck_assert_double_eq(ts_sample_quantile(&sample, 0.31), 2);
    ck_assert_double_eq(ts_sample_quantile(&sample, 1), 5);
    ts_sample_histogram(&sample, (const double[]){0, 3, 5}, 3, weights);
    ck_assert(weights[0] == 2 && weights[1] == 7 && weights[2] == 0 &&
              weights[3] == 1);
    ts_sample_free(&sample);
}
END_TEST

START_TEST(merged_tallies_equal_one_of_everything)
{
    ts_tally parts[3] = {{0}};
    ts_tally merged = {0};

    for (int i = 1; i <= 100; i++)
        ts_tally_add(&parts[i > 30 ? 0 : 2], i);
    for (int i = 0; i < 3; i++)
        ts_tally_merge(&merged, &parts[i]);
    ck_assert(merged.count == 100 && merged.min == 1 && merged.max == 100);
    ck_assert_double_eq_tol(merged.mean, 50.5, 1e-12);
    ck_assert_double_eq_tol(ts_tally_variance(&merged), 100.0 * 101 / 12, 1e-9);
}
END_TEST

START_TEST(a_gauge_weights_by_time)
{
    ts_gauge gauge = {0};

    ts_gauge_set(&gauge, 10, 2);
    ts_gauge_set(&gauge, 13, 100);
    ts_gauge_set(&gauge, 13, 6);

    const ts_tally tally = ts_gauge_tally(&gauge, 14);
    ck_assert_double_eq_tol(tally.mean, 3, 1e-12);
    ck_assert_double_eq_tol(ts_tally_variance(&tally), 3, 1e-12);
    ck_assert_double_eq(tally.min, 2);
    ck_assert_double_eq(tally.max, 6);
}
END_TEST

struct shop {
    ts_resource *servers;
    ts_rng rng;
};

static void customer(ts_sim *sim, void *arg)
{
    struct shop *shop = arg;
    ts_want server = {.resource = shop->servers};

    ts_spawn(sim, ts_now(sim) + ts_exponential(&shop->rng, 1), 0, customer,
             shop);
    if (ts_below(&shop->rng, 2))
        ts_resource_acquire(shop->servers, INFINITY);
    else
        ts_wait_all(sim, &server, 1, INFINITY);
    ts_hold(sim, ts_exponential(&shop->rng, 1));
}

/* M/M/2 at load 1/2: the mean wait and the mean queue are both 1/3. */
static double run_shop(ts_sim *sim, size_t index, void *usages)
{
    struct shop shop = {.servers = ts_resource_new(sim, 2)};
    ts_usage *usage = (ts_usage *)usages + index;

    ts_rng_seed(&shop.rng, 1, index);
    ts_spawn(sim, 0, 0, customer, &shop);
    ts_run(sim, 50);
    ts_resource_measure(shop.servers);
    ts_run(sim, 4000);
    *usage = ts_resource_usage(shop.servers);
    return usage->waits.mean;
}

START_TEST(replications_agree_with_erlang_on_any_threads)
{
    ts_usage usages[20];
    ts_study alone = {
        .trial = run_shop, .arg = usages, .count = 20, .threads = 1};
    ts_study shared = alone;
    ts_tally queue = {0};
    ts_tally utilisation = {0};

    shared.threads = 3;
    ck_assert(ts_replicate(&alone) && ts_replicate(&shared));
    ck_assert(alone.interval.low == shared.interval.low &&
              shared.tally.count == 20);
    ck_assert(shared.interval.low < 1.0 / 3 && 1.0 / 3 < shared.interval.high);
    ck_assert_double_lt(shared.interval.high - shared.interval.low, 0.06);
    for (int i = 0; i < CASES(usages); i++) {
        ts_tally_merge(&queue, &usages[i].waiting);
        ts_tally_add(&utilisation, usages[i].utilisation);
    }
    ck_assert_double_eq_tol(queue.mean, 1.0 / 3, 0.03);
    ck_assert_double_eq_tol(utilisation.mean, 0.5, 0.01);
}
END_TEST

static double fail_from_the_fifth(ts_sim *sim, size_t index, void *arg)
{
    (void)arg;
    if (index >= 4)
        ts_abort(sim, "no");
    return 1;
}

START_TEST(a_study_names_its_first_failure)
{
    ts_study study = {.trial = fail_from_the_fifth, .count = 100};

    ck_assert(!ts_replicate(&study) && isnan(study.interval.mean));
    ck_assert_str_eq(study.error, "replication 4: ts_abort: no (at time 0)");
}
END_TEST

void add_statistics_tests(TCase *tests)
{
    tcase_add_test(tests, a_sample_is_weighted);
    tcase_add_test(tests, a_gauge_weights_by_time);
    tcase_add_test(tests, merged_tallies_equal_one_of_everything);
    tcase_add_test(tests, replications_agree_with_erlang_on_any_threads);
    tcase_add_test(tests, a_study_names_its_first_failure);
    tcase_add_test(tests, t_matches_the_table);
    tcase_add_test(tests, quantiles_are_by_nearest_rank);
}
