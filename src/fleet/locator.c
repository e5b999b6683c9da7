/* Keeps the trees. Searching them is in search.c. */
#include "config.h"

#include "fleet/locator.h"

#include "base/memory.h"
#include "base/order.h"

#include <stdlib.h>

enum { BUILT_LEAF = 3 * LEAF_SIZE / 4, MERGE_BELOW = LEAF_SIZE / 3 };

void locator_init(struct locator *locator, const struct space *space)
{
    *locator = (struct locator){
        .network = space->kind == SPACE_NETWORK ? &space->network : NULL};
    locator->roots = allocate(locator->network ? locator->network->nodes : 1,
                              sizeof(struct subtree *));
}

static struct subtree *take(struct nursery *nursery, size_t size)
{
    struct subtree *tree = nursery->spare;

    if (tree) {
        nursery->spare = tree->children[0];
        return tree;
    }
    if (nursery->unused == 0) {
        nursery->unused = (size_t)4 << nursery->block_count;
        nursery->blocks[nursery->block_count++] =
            allocate(nursery->unused, size);
    }
    return (void *)(nursery->blocks[nursery->block_count - 1] +
                    --nursery->unused * size);
}

/* Recycles a tree, and gives the end of its entries as copied to `out`. */
static struct entry *dissolve(struct locator *locator, struct subtree *tree,
                              struct entry *out)
{
    struct nursery *nursery =
        tree->entries ? &locator->leaves : &locator->branches;

    if (tree->entries)
        out = (struct entry *)memcpy(out, tree->entries,
                                     tree->count * sizeof *out) +
              tree->count;
    else
        out = dissolve(locator, tree->children[1],
                       dissolve(locator, tree->children[0], out));
    tree->children[0] = nursery->spare;
    nursery->spare = tree;
    return out;
}

void locator_free(struct locator *locator)
{
    for (size_t i = 0; i < COUNT_OF(locator->leaves.blocks); i++) {
        free(locator->branches.blocks[i]);
        free(locator->leaves.blocks[i]);
    }
    free(locator->roots);
    free(locator->scratch);
}

static uint32_t *list_tree(const struct subtree *tree, uint32_t ids[])
{
    if (!tree->entries)
        return list_tree(tree->children[1], list_tree(tree->children[0], ids));
    for (uint32_t i = 0; i < tree->count; i++)
        *ids++ = tree->entries[i].id;
    return ids;
}

uint32_t *locator_list(const struct locator *locator, uint32_t ids[])
{
    const uint32_t *end = ids + locator->count;

    for (struct subtree *const *root = locator->roots; ids < end; root++)
        if (*root)
            ids = list_tree(*root, ids);
    return ids;
}

static inline void cover(struct subtree *tree, const struct entry *entry)
{
    tree->low = (struct point){smaller(tree->low.x, entry->point.x),
                               smaller(tree->low.y, entry->point.y)};
    tree->high = (struct point){larger(tree->high.x, entry->point.x),
                                larger(tree->high.y, entry->point.y)};
    tree->least_key =
        entry->key < tree->least_key ? entry->key : tree->least_key;
    tree->count++;
}

static inline size_t side_of(const struct subtree *tree,
                             const struct entry *entry)
{
    const double position = tree->split_on_y ? entry->point.y : entry->point.x;

    return position == tree->split ? entry->key >= tree->split_key
                                   : position > tree->split;
}

/* Splits at the median: a quickselect that borrows the tree's own test. */
static void split_in_half(struct subtree *tree, struct entry entries[],
                          size_t count)
{
    tree->split_on_y = tree->high.y - tree->low.y > tree->high.x - tree->low.x;
    for (size_t low = 0, high = count;;) {
        const size_t pick = low + hash_word(low, high) % (high - low);
        const struct entry pivot = entries[pick];
        size_t front = low;

        tree->split = tree->split_on_y ? pivot.point.y : pivot.point.x;
        tree->split_key = pivot.key;
        entries[pick] = entries[high - 1];
        for (size_t i = low; i + 1 < high; i++) {
            const struct entry entry = entries[i];

            entries[i] = entries[front];
            entries[front] = entry;
            front += 1 - side_of(tree, &entry);
        }
        entries[high - 1] = entries[front];
        entries[front] = pivot;
        if (front == count / 2)
            return;
        if (front < count / 2)
            low = front + 1;
        else
            high = front;
    }
}

static struct subtree *build(struct locator *locator, struct entry entries[],
                             size_t count)
{
    const bool is_leaf = count <= BUILT_LEAF;
    struct subtree *tree =
        is_leaf
            ? take(&locator->leaves, sizeof *tree + LEAF_SIZE * sizeof *entries)
            : take(&locator->branches, sizeof *tree);

    *tree = (struct subtree){.low = {INFINITY, INFINITY},
                             .high = {-INFINITY, -INFINITY},
                             .least_key = UINT32_MAX};
    for (size_t i = 0; i < count; i++)
        cover(tree, &entries[i]);
    if (is_leaf) {
        tree->entries = memcpy(tree + 1, entries, count * sizeof *entries);
        return tree;
    }
    split_in_half(tree, entries, count);
    tree->children[0] = build(locator, entries, count / 2);
    tree->children[1] = build(locator, entries + count / 2, count - count / 2);
    return tree;
}

static void rebuild(struct locator *locator, struct subtree **link)
{
    const size_t count = (*link)->count;

    RESERVE(locator->scratch, locator->scratch_capacity, count + 1);
    dissolve(locator, *link, locator->scratch);
    *link = build(locator, locator->scratch, count);
}

void locator_add(struct locator *locator, struct spot spot, uint32_t key,
                 uint32_t id)
{
    struct entry entry = {spot.point, key, id};
    struct subtree **link = &locator->roots[spot.node];
    struct subtree **lopsided = NULL;

    locator->count++;
    if (!*link) {
        *link = build(locator, &entry, 1);
        return;
    }
    for (struct subtree *tree = *link; !tree->entries; tree = *link) {
        struct subtree **child = &tree->children[side_of(tree, &entry)];

        cover(tree, &entry);
        if ((*child)->count > tree->count - tree->count / 8 + LEAF_SIZE &&
            !lopsided)
            lopsided = link;
        link = child;
    }
    (*link)->entries[(*link)->count] = entry;
    cover(*link, &entry);
    if (lopsided || (*link)->count == LEAF_SIZE)
        rebuild(locator, lopsided ? lopsided : link);
}

void locator_remove(struct locator *locator, struct spot spot, uint32_t key)
{
    const struct entry entry = {spot.point, key, 0};
    struct subtree **link = &locator->roots[spot.node];
    struct subtree **sparse = NULL;
    struct subtree *tree = *link;

    locator->count--;
    for (; !tree->entries; tree = *link) {
        if (--tree->count < MERGE_BELOW && !sparse)
            sparse = link;
        link = &tree->children[side_of(tree, &entry)];
    }

    struct entry *found = tree->entries;
    while (found->key != key)
        found++;
    *found = tree->entries[--tree->count];
    if (sparse)
        rebuild(locator, sparse);
}
