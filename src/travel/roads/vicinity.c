#include "config.h"

#include "travel/roads/vicinity.h"

#include "base/memory.h"

#include <stdlib.h>

enum { STEP = 8, MOST_LISTED = 1 << 22 }; /* nodes; 48 MiB of them */

void vicinities_init(struct vicinities *all, const struct digraph *graph)
{
    *all = (struct vicinities){0};
    flood_init(&all->flood, graph);
}

static void forget(struct vicinities *all)
{
    for (uint32_t i = 0; i < all->index.count; i++) {
        free(all->items[i].nodes);
        free(all->items[i].weights);
    }
    free(all->index.slots);
    free(all->items);
    *all = (struct vicinities){.flood = all->flood};
}

void vicinities_free(struct vicinities *all)
{
    forget(all);
    flood_free(&all->flood);
}

struct vicinity *vicinity_of(struct vicinities *all, uint32_t node,
                             enum heading heading)
{
    if (all->listed > MOST_LISTED)
        forget(all);

    const uint32_t known = all->index.count;
    const uint32_t index =
        keymap_add(&all->index, 2 * (uint64_t)node + heading);
    if (index == known) {
        RESERVE(all->items, all->capacity, known + 1U);
        all->items[index] = (struct vicinity){0};
    }
    all->flooded = NULL;
    return &all->items[index];
}

/* A flood that must start again goes twice as far, so that few do. */
bool vicinity_extend(struct vicinities *all, struct vicinity *vicinity,
                     uint32_t node, enum heading heading)
{
    const uint32_t known = vicinity->count;
    const bool goes_on = all->flooded == vicinity;
    const uint32_t first = goes_on ? known : 0;
    const uint32_t end = known + STEP + (goes_on ? known / 8 : known);

    if (vicinity->is_whole || vicinity->credit < end - first)
        return false;
    vicinity->credit -= end - first;
    vicinity->nodes = reallocate(vicinity->nodes, end, sizeof *vicinity->nodes);
    vicinity->weights =
        reallocate(vicinity->weights, end, sizeof *vicinity->weights);
    if (!goes_on)
        flood_start(&all->flood, node, heading);
    all->flooded = vicinity;

    uint32_t count = first;
    while (count < end && flood_next(&all->flood, &vicinity->nodes[count],
                                     &vicinity->weights[count]))
        count++;
    vicinity->count = count;
    vicinity->is_whole = count < end;
    all->listed += end - known;
    return count > known;
}
