/* Travel times between every two places of a matrix, or of a small graph. */
#ifndef TRAVEL_NETWORK_H
#define TRAVEL_NETWORK_H

#include "input/links.h"
#include "travel/gaps.h"

struct network {
    uint32_t nodes;
    bool is_matrix;
    size_t unroutable; /* ordered pairs */
    uint32_t *milliseconds;
    /* For each node, all nodes in order of the time from it, and to it. */
    uint16_t *outward, *inward;
};

/* Whether there are rows enough for 90% of the pairs. */
bool may_be_a_matrix(const struct links *links);
/* False, with nothing to free, if they join fewer and no graph is wanted. */
bool network_build(struct network *network, const struct links *links,
                   uint32_t nodes, bool even_a_graph);
void network_free(struct network *network);
/* The first stop on a shortest way, which must exist. */
uint32_t network_next_stop(const struct network *network, uint32_t from,
                           uint32_t to);

static inline double network_time(const struct network *network, uint32_t from,
                                  uint32_t to)
{
    const uint32_t time =
        network->milliseconds[(size_t)from * network->nodes + to];

    return time == NO_ROUTE ? INFINITY : time / 1000.0;
}

#endif
