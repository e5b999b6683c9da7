/*
 * A run asks for one way several times: to choose it, to promise it, to follow
 * it and to measure it. It also asks for many in a row that have one end.
 */
#include "config.h"

#include "travel/roads/roads.h"

#include "base/keymap.h"
#include "base/memory.h"

#include <stdlib.h>

enum { WAYS_KEPT = 1 << 16 };

struct memo {
    struct beacon goal;
    /* Zeroed, each is the true way from node 0 to itself. */
    struct way {
        uint64_t ends, weight;
    } ways[WAYS_KEPT];
};

void *roads_open_memo(const struct travel *travel)
{
    const struct roads *roads = travel->state;
    struct memo *memo = allocate(1, sizeof *memo);

    beacon_init(&memo->goal, &roads->router);
    return memo;
}

void roads_close_memo(void *state)
{
    struct memo *memo = state;

    beacon_free(&memo->goal);
    free(memo);
}

uint64_t roads_weight(const struct travel *travel, uint32_t from, uint32_t to)
{
    const struct roads *roads = travel->state;
    struct memo *memo = travel->memo;

    if (!memo)
        return router_weight(&roads->router, from, to);

    const uint64_t ends = (uint64_t)from << 32 | to;
    struct way *way = &memo->ways[hash_word(from, ends) % WAYS_KEPT];
    if (way->ends != ends) {
        if (memo->goal.node != to)
            beacon_place(&memo->goal, to, BACKWARD);
        *way = (struct way){ends, beacon_weight(&memo->goal, from)};
    }
    return way->weight;
}
