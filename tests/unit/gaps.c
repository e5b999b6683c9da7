/* A matrix's gaps, against Floyd and Warshall. */
#include "test.h"

#include "travel/gaps.h"

enum { MOST_NODES = 40 };

/* In every order of the places: a chain of three quick links, past two gaps. */
START_TEST(a_gap_takes_any_number_of_stops)
{
    uint32_t times[4][4];
    int place[] = {0, 1, 2, 3};

    for (int i = 0, choice = _i; i < 4; choice /= 4 - i++) {
        const int held = place[i];

        place[i] = place[i + choice % (4 - i)];
        place[i + choice % (4 - i)] = held;
    }
    for (int from = 0; from < 4; from++)
        for (int to = 0; to < 4; to++) {
            static const uint32_t by_step[] = {1000, 1000,     1000,    0,
                                               10,   NO_ROUTE, NO_ROUTE};

            times[place[from]][place[to]] = by_step[3 + to - from];
        }
    fill_gaps(*times, 4);
    ck_assert_uint_eq(times[place[0]][place[3]], 30);
}
END_TEST

START_TEST(gaps_are_shortest_paths_and_entries_stand)
{
    const uint32_t nodes = MOST_NODES - 3 * (uint32_t)_i;
    uint32_t given[MOST_NODES * MOST_NODES];
    uint32_t filled[MOST_NODES * MOST_NODES];
    uint64_t shortest[MOST_NODES * MOST_NODES] = {0};
    ts_rng rng;

    ts_rng_seed(&rng, 11, (uint64_t)_i);
    for (uint32_t i = 0; i < nodes * nodes; i++) {
        const bool is_gap =
            ts_uniform(&rng) < 0.1 * _i + 0.05 && i / nodes != i % nodes;

        given[i] = is_gap ? NO_ROUTE : (uint32_t)ts_below(&rng, 1000);
        shortest[i] = filled[i] = given[i];
    }
    for (uint32_t stop = 0; stop < nodes; stop++)
        for (uint32_t i = 0; i < nodes * nodes; i++) {
            const uint64_t time = shortest[i / nodes * nodes + stop] +
                                  shortest[stop * nodes + i % nodes];

            shortest[i] = time < shortest[i] ? time : shortest[i];
        }
    fill_gaps(filled, nodes);
    for (uint32_t i = 0; i < nodes * nodes; i++)
        if (filled[i] != (given[i] == NO_ROUTE ? shortest[i] : given[i]))
            ck_abort_msg("cell %u of %u nodes", i, nodes);
}
END_TEST

void add_gaps_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_gap_takes_any_number_of_stops, 0, 24);
    tcase_add_loop_test(tests, gaps_are_shortest_paths_and_entries_stand, 0,
                        10);
}
