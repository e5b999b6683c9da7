/* Distributions, against theory. */
#include "test.h"

#include "engine/ziggurat.h"

enum { DRAWS = 200000 };

static const struct {
    double mean, variance;
} moments[] = {
    {0.5, 1.0 / 12},
    {3, 9},
    {-2, 16},
    {1.133148, 0.364696},
    {0.6, 1.2},
    {15, 45},
    {1.772454, 0.858407},
    {3, 7.0 / 6},
    {3.5, 3.5},
    {5000, 5000},
    {3, 4},
    {1.5, 0.75},
    {2.0 / 7, 10.0 / 392},
    {0.25, 0.1875 / 1.004},
    {40.0 / 19, 80.0 / 361 / 18},
    {1.75, 16.0 / 3 - 1.75 * 1.75},
    {6, 4.2},
    {30, 21},
    {2e9, 2e9 * 0.998},
    {5, 20},
};

static double draw(ts_rng *rng, int kind)
{
    switch (kind) {
    case 0:
        return ts_uniform(rng);
    case 1:
        return ts_exponential(rng, 3);
    case 2:
        return ts_normal(rng, -2, 4);
    case 3:
        return ts_lognormal(rng, 0, 0.5);
    case 4:
        return ts_gamma(rng, 0.3, 2);
    case 5:
        return ts_gamma(rng, 5, 3);
    case 6:
        return ts_weibull(rng, 2, 2);
    case 7:
        return ts_triangular(rng, 1, 2, 6);
    case 8:
        return (double)ts_poisson(rng, 3.5);
    case 9:
        return (double)ts_poisson(rng, 5000);
    case 10:
        return (double)ts_below(rng, 7);
    case 11:
        return (double)ts_discrete(rng, (const double[]){1, 0, 3, 0}, 4);
    case 12:
        return ts_beta(rng, 2, 5);
    case 13:
        return ts_beta(rng, 0.001, 0.003);
    case 14:
        return ts_pareto(rng, 20, 2);
    case 15: /* half uniform from 0 to 1, and half from 1 to 5 */
        return ts_empirical(rng, (const double[]){0, 1, 5}, 3);
    case 16:
        return (double)ts_binomial(rng, 20, 0.3);
    case 17:
        return (double)ts_binomial(rng, 100, 0.3);
    case 18:
        return (double)ts_binomial(rng, 1000000000000, 0.002);
    default:
        return (double)ts_geometric(rng, 0.2);
    }
}

START_TEST(has_the_right_moments)
{
    ts_tally tally = {0};
    ts_rng rng;

    ts_rng_seed(&rng, 0, _i);
    for (int i = 0; i < DRAWS; i++)
        ts_tally_add(&tally, draw(&rng, _i));
    ck_assert_double_eq_tol(tally.mean, moments[_i].mean,
                            4 * sqrt(moments[_i].variance / DRAWS));
    ck_assert_double_eq_tol(ts_tally_variance(&tally) / moments[_i].variance, 1,
                            0.04);
}
END_TEST

START_TEST(exponential_draws_fit_the_whole_curve)
{
    enum { BINS = 100, SAMPLES = 2000000 };
    double seen[BINS] = {0};
    double chi_square = 0;
    ts_rng rng;

    ts_rng_seed(&rng, 2, 0);
    for (int i = 0; i < SAMPLES; i++)
        seen[(int)fmin(10 * ts_exponential(&rng, 1), BINS - 1)]++;
    for (int i = 0; i < BINS; i++) {
        const double above = i == BINS - 1 ? 0 : exp(-(i + 1) / 10.0);
        const double expected = SAMPLES * (exp(-i / 10.0) - above);

        chi_square += pow(seen[i] - expected, 2) / expected;
    }
    ck_assert_double_lt(chi_square, 148.2); /* the 99.9% point */

    const double area = (ts_layer_edge[1] + 1) * exp(-ts_layer_edge[1]);
    for (int i = 1; i < TS_LAYERS; i++)
        ck_assert_double_eq_tol(ts_layer_edge[i] * (exp(-ts_layer_edge[i + 1]) -
                                                    exp(-ts_layer_edge[i])),
                                area, 1e-12);
}
END_TEST

/* Models seed one stream for each customer, so first draws matter most. */
START_TEST(neighbouring_streams_are_uncorrelated)
{
    ts_tally products = {0};

    for (uint64_t i = 0; i < DRAWS; i++) {
        ts_rng a;
        ts_rng b;

        ts_rng_seed(&a, _i ? i : 0, _i ? 0 : i);
        ts_rng_seed(&b, _i ? i + 1 : 0, _i ? 0 : i + 1);
        ts_tally_add(&products,
                     12 * (ts_uniform(&a) - 0.5) * (ts_uniform(&b) - 0.5));
    }
    ck_assert_double_eq_tol(products.mean, 0, 4 / sqrt(DRAWS));
}
END_TEST

START_TEST(certain_outcomes_need_no_luck)
{
    ts_rng rng;

    ts_rng_seed(&rng, 0, 0);
    ck_assert_uint_eq(ts_binomial(&rng, UINT64_MAX, 0), 0);
    ck_assert_uint_eq(ts_binomial(&rng, UINT64_MAX, 1), UINT64_MAX);
    ck_assert_uint_eq(ts_geometric(&rng, 1), 1);
    ck_assert_uint_eq(ts_geometric(&rng, 0), UINT64_MAX);
    ck_assert_double_eq(ts_empirical(&rng, (const double[]){3}, 1), 3);
    ck_assert(isnan(ts_beta(&rng, 0, 1)) && isnan(ts_pareto(&rng, -1, 1)));
}
END_TEST

void add_random_tests(TCase *tests)
{
    tcase_add_loop_test(tests, has_the_right_moments, 0, CASES(moments));
    tcase_add_test(tests, exponential_draws_fit_the_whole_curve);
    tcase_add_loop_test(tests, neighbouring_streams_are_uncorrelated, 0, 2);
    tcase_add_test(tests, certain_outcomes_need_no_luck);
}
