/* Keeps the trees. Searching them is in search.c. */
#include "config.h"

#include "travel/locator.h"

#include "base/memory.h"
#include "base/order.h"
#include "base/select.h"

#include <stdlib.h>

enum { BUILT_LEAF = 3 * LEAF_SIZE / 4, MERGE_BELOW = LEAF_SIZE / 3 };

void locator_init(struct locator *locator, const struct travel *travel)
{
    *locator = (struct locator){
        .travel = travel,
        .roots = allocate(travel->nodes, sizeof(struct subtree *)),
        .occupied = allocate(travel->nodes, sizeof *locator->occupied),
        .slots = allocate(travel->nodes, sizeof *locator->slots)};
    if (travel->model->open_search)
        locator->workspace = travel->model->open_search(travel);
}

static struct subtree *take(struct subtree_pool *pool, size_t size)
{
    struct subtree *tree = pool->spare;

    if (tree) {
        pool->spare = tree->children[0];
        return tree;
    }
    if (pool->unused == 0) {
        pool->unused = (size_t)4 << pool->block_count;
        pool->blocks[pool->block_count++] = allocate(pool->unused, size);
    }
    return (void *)(pool->blocks[pool->block_count - 1] +
                    --pool->unused * size);
}

/* Recycles a tree, and gives the end of its entries as copied to `out`. */
static struct entry *dissolve(struct locator *locator, struct subtree *tree,
                              struct entry *out)
{
    struct subtree_pool *pool =
        tree->entries ? &locator->leaves : &locator->branches;

    if (tree->entries) {
        memcpy(out, tree->entries, tree->count * sizeof *out);
        out += tree->count;
    } else {
        out = dissolve(locator, tree->children[0], out);
        out = dissolve(locator, tree->children[1], out);
    }
    tree->children[0] = pool->spare;
    pool->spare = tree;
    return out;
}

void locator_free(struct locator *locator)
{
    for (size_t i = 0; i < COUNT_OF(locator->leaves.blocks); i++) {
        free(locator->branches.blocks[i]);
        free(locator->leaves.blocks[i]);
    }
    if (locator->workspace)
        locator->travel->model->close_search(locator->workspace);
    free(locator->roots);
    free(locator->occupied);
    free(locator->slots);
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
    for (uint32_t i = 0; i < locator->occupied_count; i++)
        ids = list_tree(locator->roots[locator->occupied[i]], ids);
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

static inline bool is_west_of(const void *entry, const void *other)
{
    const struct entry *a = entry;
    const struct entry *b = other;

    return a->point.x == b->point.x ? a->key < b->key : a->point.x < b->point.x;
}

static inline bool is_south_of(const void *entry, const void *other)
{
    const struct entry *a = entry;
    const struct entry *b = other;

    return a->point.y == b->point.y ? a->key < b->key : a->point.y < b->point.y;
}

static void split_in_half(struct subtree *tree, struct entry entries[],
                          size_t count)
{
    const struct entry *middle = &entries[count / 2];

    tree->split_on_y = tree->high.y - tree->low.y > tree->high.x - tree->low.x;
    if (tree->split_on_y)
        select_rank(entries, count, sizeof *entries, count / 2, is_south_of);
    else
        select_rank(entries, count, sizeof *entries, count / 2, is_west_of);
    tree->split = tree->split_on_y ? middle->point.y : middle->point.x;
    tree->split_key = middle->key;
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

void locator_move_all(struct locator *locator,
                      struct point (*move)(void *context, uint32_t id),
                      void *context)
{
    assert(locator->travel->model->is_plane && locator->count > 0);
    RESERVE(locator->scratch, locator->scratch_capacity, locator->count);
    dissolve(locator, locator->roots[0], locator->scratch);
    for (size_t i = 0; i < locator->count; i++)
        locator->scratch[i].point = move(context, locator->scratch[i].id);
    locator->roots[0] = build(locator, locator->scratch, locator->count);
}

static void move_to_slot(struct locator *locator, uint32_t node, uint32_t slot)
{
    const uint32_t other = locator->occupied[slot];

    locator->occupied[locator->slots[node]] = other;
    locator->slots[other] = locator->slots[node];
    locator->occupied[slot] = node;
    locator->slots[node] = slot;
}

static void occupy(struct locator *locator, const struct spot *spot)
{
    const struct travel *travel = locator->travel;

    if (!locator->roots[spot->node]) {
        locator->slots[spot->node] = locator->occupied_count;
        locator->occupied[locator->occupied_count++] = spot->node;
    }
    if (travel->model->is_outlying &&
        locator->slots[spot->node] >= locator->outlying_count &&
        travel->model->is_outlying(travel, spot))
        move_to_slot(locator, spot->node, locator->outlying_count++);
}

void locator_add(struct locator *locator, struct spot spot, uint32_t key,
                 uint32_t id)
{
    struct entry entry = {spot.point, key, id};
    struct subtree **link = &locator->roots[spot.node];
    struct subtree **lopsided = NULL;

    locator->count++;
    occupy(locator, &spot);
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

/* A large map has far more nodes than entries, so empty trees are not kept. */
static void vacate(struct locator *locator, uint32_t node)
{
    struct entry none;

    dissolve(locator, locator->roots[node], &none);
    locator->roots[node] = NULL;
    if (locator->slots[node] < locator->outlying_count)
        move_to_slot(locator, node, --locator->outlying_count);
    move_to_slot(locator, node, --locator->occupied_count);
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
        if (locator->count >= LARGE_TREE)
            prefetch_child(tree, side_of(tree, &entry));
        link = &tree->children[side_of(tree, &entry)];
    }

    struct entry *found = tree->entries;
    while (found->key != key)
        found++;
    assert(found < tree->entries + tree->count);
    *found = tree->entries[--tree->count];
    if (sparse)
        rebuild(locator, sparse);
    if (locator->roots[spot.node]->count == 0)
        vacate(locator, spot.node);
}
