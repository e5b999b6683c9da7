#include "config.h"

#include "travel/roads/learn.h"

#include "base/memory.h"
#include "base/order.h"

#include <stdlib.h>

/* Each round builds the router anew, so a large map gets fewer. */
enum { MOST_ROUNDS = 3, NODES_IN_ALL_ROUNDS = 150000 };
/* A router that only finds the rides' routes would not repay many labels. */
enum { LESSON_BUDGET = LABEL_BUDGET / 16 };

static void find_routes(struct routes *routes, const struct router *router)
{
    struct beacon beacon;
    size_t used = 0;

    beacon_init(&beacon, router);
    for (size_t i = 0; i < routes->count; i++) {
        uint32_t node = routes->rides[i].from;

        beacon_place(&beacon, routes->rides[i].to, BACKWARD);
        for (uint64_t left = beacon_weight(&beacon, node);
             left > 0 && left < NO_WAY;) {
            const struct step *step = beacon_step(&beacon, node, left);

            RESERVE(routes->stretches, routes->capacity, used + 1);
            routes->stretches[used++] = step->edge;
            left -= step->weight;
            node = step->node;
        }
        routes->first[i + 1] = used;
    }
    beacon_free(&beacon);
}

/* Keeps the order of the nodes, if the router has one. */
static bool rebuild(struct router *router, const struct roadmap *roadmap,
                    const double seconds[], size_t budget)
{
    struct edge *edges = roadmap_edges(roadmap, seconds);
    uint32_t *order = router->order;

    router->order = NULL;
    router_free(router);

    const bool ok = router_build(router, roadmap->nodes, edges, roadmap->count,
                                 order, budget);
    free(order);
    free(edges);
    return ok;
}

bool learn_roads(struct router *router, double *overhead,
                 const struct roadmap *roadmap, const struct road_ride rides[],
                 size_t count, bool ends_are_known)
{
    *router = (struct router){0};
    *overhead = 0;

    if (count == 0)
        return rebuild(router, roadmap, NULL, LABEL_BUDGET);

    bool ok = rebuild(router, roadmap, NULL, LESSON_BUDGET);
    struct routes routes = {.rides = rides,
                            .count = count,
                            .first = allocate(count + 1, sizeof *routes.first)};
    const int rounds = (int)clamp((double)NODES_IN_ALL_ROUNDS / roadmap->nodes,
                                  1, MOST_ROUNDS);
    struct paces paces;
    paces_init(&paces, roadmap, ends_are_known);
    for (int round = 0; ok && round < rounds; round++) {
        find_routes(&routes, router);
        paces_fit(&paces, &routes);
        ok = rebuild(router, roadmap, paces.seconds,
                     round + 1 < rounds ? LESSON_BUDGET : LABEL_BUDGET);
    }
    *overhead = paces.overhead;
    paces_free(&paces);
    free(routes.stretches);
    free(routes.first);
    return ok;
}
