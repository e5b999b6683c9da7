/*
 * router EXTRACT [GRAPH]: the time to get an extract ready, and that of a query
 * beside a plain Dijkstra's. Every answer of Dijkstra's is checked. GRAPH gets
 * the edges as "from to milliseconds", for timing another router.
 */
#include "config.h"

#include "base/memory.h"
#include "base/minheap.h"
#include "travel/roads/roadmap.h"
#include "travel/roads/router.h"

#include <stdio.h>
#include <stdlib.h>
#include <taxisim.h>
#include <time.h>

enum { QUERIES = 1000000, SEARCHED_NODES = 20000000 };

static double clock_seconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* One-sided, with a binary heap, and stopping at the goal. */
static uint64_t dijkstra(const struct digraph *graph, uint32_t from,
                         uint32_t to, uint64_t weights[], struct minheap *heap)
{
    for (uint32_t node = 0; node < graph->nodes; node++)
        weights[node] = NO_WAY;
    weights[from] = 0;
    heap->count = 0;
    minheap_push(heap, 0, from);
    while (heap->count > 0 && heap->items->key <= (double)weights[to]) {
        const struct keyed near = minheap_pop(heap);
        const uint64_t so_far = weights[near.value];
        const struct steps steps =
            steps_from(graph, (uint32_t)near.value, FORWARD);

        if (near.key > (double)so_far)
            continue;
        for (const struct step *step = steps.begin; step < steps.end; step++)
            if (so_far + step->weight < weights[step->node]) {
                weights[step->node] = so_far + step->weight;
                minheap_push(heap, (double)weights[step->node], step->node);
            }
    }
    return weights[to];
}

/* Microseconds a search, or NaN if the router disagrees with one. */
static double time_dijkstra(const struct router *router, const uint32_t ends[])
{
    const size_t searches = SEARCHED_NODES / (router->graph.nodes + 100) + 20;
    uint64_t *weights = allocate(router->graph.nodes, sizeof *weights);
    struct minheap heap = {0};
    const double start = clock_seconds();
    bool agree = true;

    for (size_t i = 0; i < 2 * searches; i += 2)
        agree &= dijkstra(&router->graph, ends[i], ends[i + 1], weights,
                          &heap) == router_weight(router, ends[i], ends[i + 1]);
    free(heap.items);
    free(weights);
    return agree ? (clock_seconds() - start) * 1e6 / (double)searches : NAN;
}

static double time_queries(const struct router *router, const uint32_t ends[])
{
    const double start = clock_seconds();

    for (size_t i = 0; i < (size_t)2 * QUERIES; i += 2)
        if (router_weight(router, ends[i], ends[i + 1]) == NO_WAY)
            return NAN;
    return (clock_seconds() - start) * 1e6 / QUERIES;
}

static double time_beacon(const struct router *router, const uint32_t ends[])
{
    struct beacon beacon;
    bool reached = true;

    beacon_init(&beacon, router);

    const double start = clock_seconds();
    for (size_t i = 0; i < QUERIES; i++) {
        if (i % 100 == 0)
            beacon_place(&beacon, ends[QUERIES + i], FORWARD);
        reached &= beacon_weight(&beacon, ends[i]) < NO_WAY;
    }
    beacon_free(&beacon);
    return reached ? (clock_seconds() - start) * 1e6 / QUERIES : NAN;
}

static bool report(const struct router *router, double ready)
{
    uint32_t *ends = allocate((size_t)2 * QUERIES, sizeof *ends);
    double entries = 0;
    ts_rng rng;

    ts_rng_seed(&rng, 1, 0);
    for (size_t i = 0; i < (size_t)2 * QUERIES; i++)
        ends[i] = (uint32_t)ts_below(&rng, router->graph.nodes);
    for (uint32_t node = 0; node < router->graph.nodes; node++)
        entries += router->labels[FORWARD].of[node].count;

    const double query = time_queries(router, ends);
    const double beacon = time_beacon(router, ends);
    const double plain = time_dijkstra(router, ends);
    printf("%u nodes (%u in the core), %.0f hubs each, ready in %.2f s; query "
           "%.3f us, one of 100 from a node %.3f us, Dijkstra %.0f us, %.0fx\n",
           router->graph.nodes, router->core, entries / router->graph.nodes,
           ready, query, beacon, plain, plain / query);
    free(ends);
    return !isnan(query + beacon + plain);
}

static bool save(const char *path, const struct edge edges[], size_t count)
{
    FILE *file = fopen(path, "w");

    for (size_t i = 0; file && i < count; i++)
        fprintf(file, "%u %u %.0f\n", edges[i].from, edges[i].to,
                1000 * weight_seconds(edges[i].weight));
    return file && fclose(file) == 0;
}

int main(int argc, char *argv[])
{
    const double start = clock_seconds();
    struct failure failure = {"usage: router EXTRACT [GRAPH]"};
    struct street_map map = {0};
    struct roadmap roadmap = {0};
    struct router router;

    if (argc > 1)
        failure = (struct failure){0};
    if (argc > 1 && osm_read(&map, argv[1], NULL, &failure)) {
        const struct projection projection =
            projection_at(map.points[map.waypoints[0]]);

        roadmap_build(&roadmap, &map, &projection, &failure);
    }
    street_map_free(&map);
    if (has_failed(&failure)) {
        fprintf(stderr, "%s\n", failure.message);
        return 1;
    }

    struct edge *edges = roadmap_edges(&roadmap, NULL);
    const bool ok = router_build(&router, roadmap.nodes, edges, roadmap.count,
                                 NULL, LABEL_BUDGET) &&
                    report(&router, clock_seconds() - start) &&
                    (argc < 3 || save(argv[2], edges, roadmap.count));
    router_free(&router);
    roadmap_free(&roadmap);
    free(edges);
    return !ok;
}
