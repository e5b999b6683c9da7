#include "config.h"

#include "travel/roads/landmarks.h"

#include "base/memory.h"
#include "travel/roads/flood.h"

#include <stdlib.h>

/* What is too far to count, or has no way, is taken to be just that far. */
static void measure(struct landmarks *landmarks, struct flood *flood,
                    uint32_t landmark, enum heading heading, int column)
{
    uint32_t node = 0;
    uint64_t weight = 0;

    for (node = 0; node < flood->graph->nodes; node++)
        landmarks->of[node].above[column] = heading == FORWARD ? INT16_MAX : 0;
    flood_start(flood, landmark, heading);
    node = landmark;
    do {
        const uint64_t ticks =
            lighter((weight >> LENGTH_BITS) / landmarks->tick, INT16_MAX);

        landmarks->of[node].above[column] =
            (int16_t)(heading == FORWARD ? ticks : INT16_MAX - ticks);
    } while (flood_next(flood, &node, &weight));
}

/* Of the candidates, the farthest from the nearest of the first landmarks. */
static uint32_t most_remote(const struct landmarks *landmarks, int chosen,
                            const uint32_t candidates[], size_t count)
{
    uint32_t remote = candidates[count - 1];
    int widest = 0;

    for (size_t i = 0; i < count && chosen > 0; i++) {
        const int16_t *above = landmarks->of[candidates[i]].above;
        int gap = INT16_MAX;

        for (int column = 0; column < chosen; column++)
            gap = above[column] < gap ? above[column] : gap;
        if (gap > widest) {
            widest = gap;
            remote = candidates[i];
        }
    }
    return remote;
}

struct landmarks choose_landmarks(const struct digraph *graph)
{
    bool *is_main = main_part(graph);
    struct landmarks landmarks = {allocate(graph->nodes, sizeof *landmarks.of),
                                  1};
    uint32_t *candidates = allocate(graph->nodes, sizeof *candidates);
    uint64_t radius = 0;
    size_t count = 1;
    struct flood flood;

    while (!is_main[*candidates])
        ++*candidates;
    flood_init(&flood, graph);
    flood_start(&flood, *candidates, FORWARD);
    for (uint32_t node = 0; flood_next(&flood, &node, &radius);)
        if (is_main[node]) {
            candidates[count++] = node;
            landmarks.tick = 2 * (radius >> LENGTH_BITS) / INT16_MAX + 1;
        }
    for (int i = 0; i < LANDMARKS; i++) {
        const uint32_t landmark = most_remote(&landmarks, i, candidates, count);

        measure(&landmarks, &flood, landmark, FORWARD, i);
        measure(&landmarks, &flood, landmark, BACKWARD, LANDMARKS + i);
    }
    flood_free(&flood);
    free(candidates);
    free(is_main);
    return landmarks;
}
