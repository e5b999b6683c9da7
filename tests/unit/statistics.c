/* Quantiles and Student's t, against sorting and published tables. */
#include "test.h"

#include "base/order.h"
#include "study/interval.h"

START_TEST(t_matches_the_table)
{
    static const double table[][2] = {
        {1, 12.7062}, {2, 4.3027},   {3, 3.1824},   {9, 2.2622},
        {30, 2.0423}, {100, 1.9840}, {120, 1.9799}, {1e6, 1.9600}};

    for (int i = 0; i < CASES(table); i++)
        ck_assert_double_eq_tol(student_t((uint64_t)table[i][0]), table[i][1],
                                1e-4);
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

        for (int i = 0; i < count; i++)
            values[i] = (double)ts_below(&rng, count % 2 ? 5 : 1000);

        const double found = quantile(values, (size_t)count, percent / 100.0);
        for (int i = 0; i < count; i++)
            below += values[i] < found, up_to += values[i] <= found;
        ck_assert(below < rank && rank <= up_to);
    }
}
END_TEST

void add_statistics_tests(TCase *tests)
{
    tcase_add_test(tests, t_matches_the_table);
    tcase_add_test(tests, quantiles_are_by_nearest_rank);
}
