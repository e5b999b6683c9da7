/* The optimal matching, against trying every matching. */
#include "test.h"

#include "policy/matching.h"

enum { MOST = 6, PER_MATCH = -1000000 };

static double best_by_hand(const struct graph *graph, uint32_t row,
                           unsigned taken)
{
    if (row == graph->nodes)
        return 0;

    double best = best_by_hand(graph, row + 1, taken);
    for (size_t i = graph->first[row]; i < graph->first[row + 1]; i++)
        if (!(taken >> graph->arcs[i].to & 1))
            best =
                fmin(best, PER_MATCH + graph->arcs[i].length +
                               best_by_hand(graph, row + 1,
                                            taken | 1U << graph->arcs[i].to));
    return best;
}

START_TEST(serves_the_most_at_the_least_cost)
{
    struct matcher matcher = {0};
    ts_rng rng;

    ts_rng_seed(&rng, 3, 0);
    for (int trial = 0; trial < 3000; trial++) {
        size_t first[MOST + 1] = {0};
        size_t chosen[MOST];
        struct arc arcs[MOST * MOST];
        const struct graph graph = {1 + (uint32_t)ts_below(&rng, MOST), first,
                                    arcs};
        const uint32_t columns = 1 + (uint32_t)ts_below(&rng, MOST);
        const double density = ts_uniform(&rng);
        unsigned taken = 0;
        double total = 0;

        for (uint32_t row = 0; row < graph.nodes; row++) {
            first[row + 1] = first[row];
            for (uint32_t column = 0; column < columns; column++)
                if (ts_uniform(&rng) < density)
                    arcs[first[row + 1]++] =
                        (struct arc){column, (double)ts_below(&rng, 20) - 8};
        }
        match_optimally(&matcher, &graph, columns, chosen);
        for (uint32_t row = 0; row < graph.nodes; row++) {
            if (chosen[row] == UNMATCHED)
                continue;
            ck_assert(chosen[row] >= first[row] &&
                      chosen[row] < first[row + 1] &&
                      !(taken >> arcs[chosen[row]].to & 1));
            taken |= 1U << arcs[chosen[row]].to;
            total += PER_MATCH + arcs[chosen[row]].length;
        }
        ck_assert_double_eq(total, best_by_hand(&graph, 0, 0));
    }
    matcher_free(&matcher);
}
END_TEST

void add_matching_tests(TCase *tests)
{
    tcase_add_test(tests, serves_the_most_at_the_least_cost);
}
