/* The line through single runs, on readings whose true line is known. */
#include "test.h"

#include "study/line.h"

enum { READINGS = 4, CROSSING = 1000, FALL = 8 };

static struct service_line fit_with_noise(double middle, double noise,
                                          ts_rng *rng)
{
    struct reading readings[READINGS];

    for (int i = 0; i < READINGS; i++) {
        const double taxis = middle + 16 * i - 24;

        readings[i] =
            (struct reading){taxis, FALL * (log(CROSSING / taxis) +
                                            noise * ts_normal(rng, 0, 1))};
    }
    return fit_service_line(readings, READINGS);
}

START_TEST(an_exact_line_is_recovered)
{
    ts_rng rng;

    ts_rng_seed(&rng, 1, 0);

    const struct service_line line = fit_with_noise(1010, 0, &rng);
    ck_assert_double_eq_tol(line.crossing, CROSSING, 1e-6);
    ck_assert_double_eq_tol(line.fall, FALL, 1e-6);
    ck_assert_double_eq_tol(line.doubt, 0, 1e-6);
    ck_assert_double_eq_tol(crossing_from((struct reading){500, FALL}, FALL),
                            500 * M_E, 1e-6);
    /* Every run passes, so the target lies beyond what they show. */
    ck_assert(isinf(fit_with_noise(1100, 0, &rng).doubt));
}
END_TEST

START_TEST(the_crossing_is_below_its_interval_once_in_40)
{
    int below = 0;
    ts_rng rng;

    ts_rng_seed(&rng, 2, (uint64_t)_i);
    for (int i = 0; i < 20000; i++) {
        const struct service_line line =
            fit_with_noise(CROSSING + 12 * (_i - 1), 0.003, &rng);

        below += CROSSING < line.crossing * exp(-line.doubt);
    }
    /* 500 are expected, give or take 22. */
    ck_assert_int_gt(below, 420);
    ck_assert_int_lt(below, 580);
}
END_TEST

/* Student's t is 3.182 with three degrees of freedom, and 2.262 with nine. */
START_TEST(margins_follow_students_table)
{
    ck_assert_double_eq_tol(margin_of_mean(4), 3.182 / 2, 1e-3);
    ck_assert_double_eq_tol(margin_of_mean(10), 2.262 / sqrt(10), 1e-3);
}
END_TEST

void add_line_tests(TCase *tests)
{
    tcase_add_test(tests, an_exact_line_is_recovered);
    tcase_add_loop_test(tests, the_crossing_is_below_its_interval_once_in_40, 0,
                        3);
    tcase_add_test(tests, margins_follow_students_table);
}
