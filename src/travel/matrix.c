/* Trips between a --travel-times file's places, by a table of every pair. */
#include "config.h"

#include "travel/models.h"

#include "base/memory.h"
#include "base/order.h"
#include "base/words.h"
#include "travel/locator.h"
#include "travel/network.h"

#include <stdlib.h>

struct matrix {
    struct network network;
    uint32_t *hub_of; /* each node's district, named by a node, from 1 */
};

static const struct network *network_of(const struct travel *travel)
{
    return &((const struct matrix *)travel->state)->network;
}

static struct spot locate(const struct travel *travel, struct place place,
                          struct stream stream)
{
    (void)travel;
    (void)stream;
    return (struct spot){.node = (uint32_t)place.x, .zone = (uint32_t)place.x};
}

static struct cost drive(const struct travel *travel, const struct spot *from,
                         const struct spot *to, double speed)
{
    return (struct cost){
        network_time(network_of(travel), from->node, to->node) / speed, NAN};
}

static double ride(const struct travel *travel, const struct trip *trip,
                   double time)
{
    return network_time(network_of(travel), (uint32_t)trip->origin.x,
                        (uint32_t)trip->dest.x) /
           travel_speed(travel, time);
}

/* On a link a taxi cannot turn round, so `from` is the node ahead of it. */
static struct position position(const struct travel *travel, struct leg *leg,
                                double now)
{
    const struct network *network = network_of(travel);

    while (leg->start < now && leg->from.node != leg->to.node) {
        const double left = network_time(network, leg->from.node, leg->to.node);
        const uint32_t stop =
            network_next_stop(network, leg->from.node, leg->to.node);

        /* The leg's own times show the speed at which it is driven. */
        leg->start += network_time(network, leg->from.node, stop) *
                      ((leg->end - leg->start) / left);
        leg->from = (struct spot){.node = stop, .zone = stop};
    }
    return (struct position){leg->from, larger(leg->start - now, 0)};
}

static uint64_t district(const struct travel *travel, const struct spot *spot)
{
    return ((const struct matrix *)travel->state)->hub_of[spot->node];
}

static void search_nodes(const struct locator *locator, struct search *search)
{
    const struct network *network = network_of(locator->travel);
    const uint32_t here = search->at.node;
    const uint16_t *node =
        (search->inbound ? network->inward : network->outward) +
        (size_t)here * network->nodes;

    for (size_t left = locator->count; left > 0; node++) {
        const uint32_t count = count_at_node(locator, *node);

        if (count == 0)
            continue;

        const double time = search->inbound
                                ? network_time(network, *node, here)
                                : network_time(network, here, *node);
        if (!search_node(locator, *node, search, time / search->speed))
            return;
        left -= count;
    }
}

static char *describe(const struct travel *travel, const char *speed)
{
    const struct network *network = network_of(travel);
    char *text = format_text("%s of %s",
                             network->is_matrix ? "a matrix"
                                                : "shortest paths on a graph",
                             say_many(network->nodes, "place").text);

    (void)speed;
    if (network->unroutable > 0)
        append_text(&text, "; no route for %s (each link is one-way)",
                    say_many((double)network->unroutable, "pair").text);
    return text;
}

static void free_matrix(void *state)
{
    struct matrix *matrix = state;

    network_free(&matrix->network);
    free(matrix->hub_of);
    free(matrix);
}

static const struct travel_model model = {
    .name = "travel times",
    .locate = locate,
    .drive = drive,
    .ride = ride,
    .position = position,
    .district = district,
    .search = search_nodes,
    .describe = describe,
    .free_state = free_matrix,
};

static uint32_t *choose_hubs(const struct network *network, double radius)
{
    uint32_t *hub_of = allocate(network->nodes, sizeof *hub_of);

    for (uint32_t hub = 0; hub < network->nodes; hub++) {
        if (hub_of[hub])
            continue;
        hub_of[hub] = hub + 1;
        for (uint32_t i = hub + 1; i < network->nodes; i++)
            if (!hub_of[i] && network_time(network, hub, i) <= radius &&
                network_time(network, i, hub) <= radius)
                hub_of[i] = hub + 1;
    }
    return hub_of;
}

bool use_matrix(struct travel *travel, const struct links *links,
                bool even_a_graph)
{
    struct matrix *matrix = allocate(1, sizeof *matrix);
    const uint32_t nodes = travel->demand->zones.count;

    if (!network_build(&matrix->network, links, nodes, even_a_graph)) {
        free(matrix);
        return false;
    }
    matrix->hub_of = choose_hubs(&matrix->network, DISTRICT_DRIVE / 2);
    travel->model = &model;
    travel->state = matrix;
    travel->nodes = nodes;
    travel->has_dead_ends = matrix->network.unroutable > 0;
    travel->fingerprint =
        hash_bytes(0, matrix->network.milliseconds,
                   sizeof *matrix->network.milliseconds * nodes * nodes);
    travel_set_speed(travel, 1);
    return true;
}
