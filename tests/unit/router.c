/* The router and the finder, against plain searches. */
#include "test.h"

#include "base/graph.h"
#include "base/memory.h"
#include "travel/roads/finder.h"
#include "travel/roads/flood.h"
#include "travel/roads/landmarks.h"
#include "travel/roads/router.h"
#include "travel/roads/vicinity.h"

#include <stdlib.h>

enum { SIDE = 9, NODES = SIDE * SIDE, MOST_EDGES = 30 * NODES };
enum shape { SPARSE, DENSE, LATTICE, SHAPES };

struct sample_graph {
    struct edge edges[MOST_EDGES];
    size_t count;
    double weights[NODES][NODES]; /* small enough to be exact */
};

static uint32_t below(ts_rng *rng, uint32_t bound)
{
    return (uint32_t)ts_below(rng, bound);
}

/* With ties, links of no time, twins, loops and pairs with no way between. */
static void draw_edges(struct sample_graph *sample, enum shape shape,
                       ts_rng *rng)
{
    static const size_t counts[] = {[SPARSE] = 3 * NODES / 2,
                                    [DENSE] = MOST_EDGES,
                                    [LATTICE] = MOST_EDGES / 5};
    static const uint32_t moves[] = {1, SIDE, NODES - 1, NODES - SIDE};
    const uint32_t times = below(rng, 2) ? 3 : 50;

    for (sample->count = 0; sample->count < counts[shape]; sample->count++) {
        const uint32_t from = below(rng, NODES);
        const uint32_t move =
            shape == LATTICE ? moves[below(rng, 4)] : below(rng, NODES);
        const double seconds = below(rng, times);

        sample->edges[sample->count] = (struct edge){
            from, (from + move) % NODES, weight_of(seconds, below(rng, 3))};
    }
}

static struct sample_graph *draw_graph(int number)
{
    struct sample_graph *sample = allocate(1, sizeof *sample);
    struct graph plain = {NODES, allocate(NODES + 1, sizeof *plain.first),
                          allocate(MOST_EDGES, sizeof *plain.arcs)};
    size_t arcs = 0;
    ts_rng rng;

    ts_rng_seed(&rng, 11, (uint64_t)number);
    draw_edges(sample, (enum shape)(number % SHAPES), &rng);
    for (uint32_t node = 0; node < NODES; node++) {
        for (size_t i = 0; i < sample->count; i++)
            if (sample->edges[i].from == node)
                plain.arcs[arcs++] = (struct arc){
                    sample->edges[i].to, (double)sample->edges[i].weight};
        plain.first[node + 1] = arcs;
    }
    for (uint32_t node = 0; node < NODES; node++)
        shortest_paths(&plain, node, sample->weights[node]);
    graph_free(&plain);
    return sample;
}

static uint64_t true_weight(const struct sample_graph *sample, uint32_t from,
                            uint32_t to)
{
    const double weight = sample->weights[from][to];

    return isinf(weight) ? NO_WAY : (uint64_t)weight;
}

/* Step by step, over real edges, to the goal and with nothing left over. */
static bool way_is_real(const struct sample_graph *sample,
                        const struct beacon *goal, uint32_t node)
{
    uint64_t left = true_weight(sample, node, goal->node);

    while (left > 0 && left < NO_WAY) {
        const struct step *step = beacon_step(goal, node, left);
        const struct edge edge = sample->edges[step->edge];

        if (edge.from != node || edge.weight > left)
            return false;
        left -= edge.weight;
        node = edge.to;
    }
    return left == NO_WAY || node == goal->node;
}

static void check_router(const struct router *router,
                         const struct sample_graph *sample)
{
    struct beacon beacon;

    beacon_init(&beacon, router);
    for (uint32_t a = 0; a < NODES; a++) {
        beacon_place(&beacon, a, FORWARD);
        for (uint32_t b = 0; b < NODES; b++)
            if (router_weight(router, a, b) != true_weight(sample, a, b) ||
                beacon_weight(&beacon, b) != true_weight(sample, a, b))
                ck_abort_msg("a wrong weight from %u to %u", a, b);
        beacon_place(&beacon, a, BACKWARD);
        for (uint32_t b = 0; b < NODES; b++)
            if (beacon_weight(&beacon, b) != true_weight(sample, b, a) ||
                !way_is_real(sample, &beacon, b))
                ck_abort_msg("a wrong way from %u to %u", b, a);
    }
    beacon_free(&beacon);
}

/* With whole labels for all nodes, some or none, and in a bad order too. */
START_TEST(the_router_agrees_with_dijkstra)
{
    static const size_t budgets[] = {LABEL_BUDGET, 100, 0};
    const size_t budget = budgets[_i / SHAPES % CASES(budgets)];
    struct sample_graph *sample = draw_graph(_i);
    uint32_t order[NODES];
    struct router router;

    for (uint32_t node = 0; node < NODES; node++)
        order[node] = node;
    ck_assert(router_build(&router, NODES, sample->edges, sample->count,
                           _i % 4 ? NULL : order, budget));
    ck_assert((router.core == NODES) == (budget == LABEL_BUDGET));
    check_router(&router, sample);
    router_free(&router);
    free(sample);
}
END_TEST

START_TEST(floods_and_parts_agree_with_dijkstra)
{
    struct sample_graph *sample = draw_graph(_i);
    uint32_t part_of[NODES];
    struct digraph graph;
    struct flood flood;

    digraph_build(&graph, NODES, sample->edges, sample->count);
    digraph_parts(&graph, part_of);
    flood_init(&flood, &graph);
    for (uint32_t goal = 0; goal < NODES; goal++) {
        uint64_t last = 0;
        uint64_t weight = 0;
        uint32_t node = 0;
        bool is_given[NODES] = {false};

        is_given[goal] = true;
        flood_start(&flood, goal, BACKWARD);
        for (; flood_next(&flood, &node, &weight); last = weight) {
            if (weight < last || weight != true_weight(sample, node, goal))
                ck_abort_msg("a wrong weight from %u to %u", node, goal);
            is_given[node] = true;
        }
        for (node = 0; node < NODES; node++) {
            const bool there = isfinite(sample->weights[node][goal]);
            const bool back = isfinite(sample->weights[goal][node]);

            if (is_given[node] != there ||
                (part_of[node] == part_of[goal]) != (there && back))
                ck_abort_msg("%u and %u are wrongly joined", node, goal);
        }
    }
    flood_free(&flood);
    digraph_free(&graph);
    free(sample);
}
END_TEST

static bool lists_the_nearest(const struct sample_graph *sample,
                              const struct vicinity *near, uint32_t goal)
{
    bool is_listed[NODES] = {false};
    uint64_t last = 0;

    is_listed[goal] = true;
    for (uint32_t i = 0; i < near->count; i++) {
        const uint32_t node = near->nodes[i];

        if (is_listed[node] || near->weights[i] < last ||
            near->weights[i] != true_weight(sample, node, goal))
            return false;
        is_listed[node] = true;
        last = near->weights[i];
    }
    for (uint32_t node = 0; node < NODES; node++)
        if (!is_listed[node] &&
            true_weight(sample, node, goal) < (near->is_whole ? NO_WAY : last))
            return false;
    return true;
}

START_TEST(vicinities_grow_by_turns_until_they_are_whole)
{
    enum { GOALS = 5, TURNS = 40 };
    struct sample_graph *sample = draw_graph(_i);
    struct digraph graph;
    struct vicinities all;

    digraph_build(&graph, NODES, sample->edges, sample->count);
    vicinities_init(&all, &graph);
    for (uint32_t turn = 0; turn < GOALS * TURNS; turn++) {
        const uint32_t goal = turn % GOALS;
        struct vicinity *near = vicinity_of(&all, goal, BACKWARD);

        near->credit += NODES / 4;
        while (vicinity_extend(&all, near, goal, BACKWARD))
            continue;
        if (!lists_the_nearest(sample, near, goal))
            ck_abort_msg("the vicinity of %u is wrong at turn %u", goal, turn);
    }
    for (uint32_t goal = 0; goal < GOALS; goal++)
        ck_assert(vicinity_of(&all, goal, BACKWARD)->is_whole);
    vicinities_free(&all);
    digraph_free(&graph);
    free(sample);
}
END_TEST

START_TEST(landmarks_never_overrate_a_way)
{
    struct sample_graph *sample = draw_graph(_i);
    struct digraph graph;
    double share = 0; /* of the true times, that they show */
    double ways = 0;

    digraph_build(&graph, NODES, sample->edges, sample->count);

    const struct landmarks landmarks = choose_landmarks(&graph);
    for (uint32_t i = 0; i < NODES * NODES; i++) {
        const double most = rise_within(
            &landmarks,
            weight_seconds(true_weight(sample, i / NODES, i % NODES)));
        const double rise =
            greatest_rise(&landmarks.of[i / NODES], &landmarks.of[i % NODES]);

        if (rise > most)
            ck_abort_msg("from %u to %u", i / NODES, i % NODES);
        share += rise / most;
        ways += isfinite(most);
    }
    if (_i % SHAPES == LATTICE)
        ck_assert_double_gt(share / ways, 0.5);
    free(landmarks.of);
    digraph_free(&graph);
    free(sample);
}
END_TEST

/* Eighty links of ten days each are too long to count, and must not wrap. */
START_TEST(a_way_that_is_too_long_is_none)
{
    const double link = 10 * 86400;
    struct edge edges[NODES - 1];
    struct router router;

    for (uint32_t i = 0; i < NODES - 1; i++)
        edges[i] = (struct edge){i, i + 1, weight_of(link, 250)};
    ck_assert(router_build(&router, NODES, edges, NODES - 1, NULL,
                           _i ? 20 : LABEL_BUDGET));
    for (uint32_t to = 0; to < NODES; to++) {
        const uint64_t weight = router_weight(&router, 0, to);

        ck_assert(weight_seconds(weight) == (to < 20 ? to * link : INFINITY));
        ck_assert(weight_metres(weight) == (to < 20 ? to * 250.0 : INFINITY));
    }
    router_free(&router);
}
END_TEST

static double to_segment(struct point point, struct point a, struct point b)
{
    const double length = distance(a, b);
    const double from_a = distance(point, a);
    const double from_b = distance(point, b);

    if (fabs(from_a * from_a - from_b * from_b) >= length * length)
        return fmin(from_a, from_b);
    return fabs((b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x)) /
           length;
}

/* Far from the origin, as a national grid's coordinates are. */
static struct point draw_point(ts_rng *rng, uint32_t side)
{
    const double x = below(rng, side);

    return (struct point){7e5 + 10 * x, 5e6 + 10.0 * below(rng, side)};
}

START_TEST(the_finder_agrees_with_a_scan)
{
    enum { PIECES = 500 };
    struct point ends[PIECES][2];
    struct finder finder = {0};
    ts_rng rng;

    ts_rng_seed(&rng, 5, (uint64_t)_i);
    for (uint32_t i = 0; i < PIECES; i++) {
        ends[i][0] = ends[i][1] = draw_point(&rng, _i ? 300 : 2);
        ends[i][1].x += 30.0 * below(&rng, 3);
        ends[i][1].y -= 20.0 * below(&rng, 3);
        finder_add(&finder, ends[i][0], ends[i][1], i);
    }
    finder_plant(&finder);
    for (int trial = 0; trial < 300; trial++) {
        const struct point point = draw_point(&rng, 400);
        const struct nearest found = finder_nearest(&finder, point);
        double least = INFINITY;

        for (uint32_t i = 0; i < PIECES; i++)
            least = fmin(least, to_segment(point, ends[i][0], ends[i][1]));
        ck_assert_double_eq_tol(found.metres, least, 0.01);
        ck_assert_double_eq_tol(
            to_segment(point, ends[found.node][0], ends[found.node][1]), least,
            0.01);
    }
    finder_free(&finder);
}
END_TEST

void add_router_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_router_agrees_with_dijkstra, 0, 72);
    tcase_add_loop_test(tests, floods_and_parts_agree_with_dijkstra, 0, 6);
    tcase_add_loop_test(tests, vicinities_grow_by_turns_until_they_are_whole, 0,
                        12);
    tcase_add_loop_test(tests, landmarks_never_overrate_a_way, 0, 12);
    tcase_add_loop_test(tests, a_way_that_is_too_long_is_none, 0, 2);
    tcase_add_loop_test(tests, the_finder_agrees_with_a_scan, 0, 3);
}
