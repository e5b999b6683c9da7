/* Branch and bound over a locator's trees. */
#include "config.h"

#include "travel/locator.h"

#include "base/order.h"

/* Pruning compares squares, loosely; visitors compare drives, exactly. */
#define ROUNDING 1e-12

static inline double square_to_box(const struct subtree *tree, struct point at)
{
    const double x = at.x - smaller(larger(at.x, tree->low.x), tree->high.x);
    const double y = at.y - smaller(larger(at.y, tree->low.y), tree->high.y);

    return x * x + y * y;
}

/* A search of one tree. In a network, `base` is all of the drive. */
struct walk {
    struct search *search;
    const struct curve *curve;
    double base;  /* the drive to the tree's node */
    double limit; /* the square of the length that is within reach */
    double clear; /* and of one within which there can be no tie */
    bool is_large;
};

static inline void set_limit(struct walk *walk)
{
    const struct search *search = walk->search;
    const double radius =
        curve_length(walk->curve, search->reach * search->speed);
    const bool ties_at_radius =
        walk->base == 0 && search->tie_reach >= search->reach;

    walk->limit = radius * radius * (1 + ROUNDING);
    walk->clear = ties_at_radius ? radius * radius * (1 - ROUNDING) : 0;
}

static inline double drive_over(const struct walk *walk, double square)
{
    return walk->base +
           curve_effort(walk->curve, sqrt(square)) / walk->search->speed;
}

static inline bool is_wanted(const struct walk *walk, double square,
                             uint32_t key)
{
    const struct search *search = walk->search;

    return square <= walk->limit &&
           (square < walk->clear || key < search->tie_key ||
            (search->tie_reach > 0 &&
             drive_over(walk, square) < search->tie_reach));
}

static inline bool may_hold_wanted(const struct walk *walk,
                                   const struct subtree *tree)
{
    return is_wanted(walk, square_to_box(tree, walk->search->at.point),
                     tree->least_key);
}

static inline void visit(struct walk *walk, const struct entry *entry,
                         double square)
{
    const double reach = walk->search->reach;

    walk->search->visit(
        walk->search, entry,
        walk->search->wants_no_drives ? 0 : drive_over(walk, square));
    if (walk->search->reach != reach)
        set_limit(walk);
}

static void search_leaf(const struct subtree *leaf, struct walk *walk)
{
    const struct search *search = walk->search;
    const struct entry *entries = leaf->entries;
    const struct point at = search->at.point;
    double squares[LEAF_SIZE];
    double least = INFINITY;
    double second = INFINITY;
    uint32_t nearest = 0;

    for (uint32_t i = 0; i < leaf->count; i++) {
        const double x = entries[i].point.x - at.x;
        const double y = entries[i].point.y - at.y;
        const double square = x * x + y * y;

        squares[i] = square;
        nearest = square < least ? i : nearest;
        second = smaller(larger(square, least), second);
        least = smaller(square, least);
    }
    if (least > walk->limit)
        return;

    /* Visiting the nearest first usually rules out all the others. */
    visit(walk, &entries[nearest], least);
    if (second > walk->limit)
        return;
    for (uint32_t i = 0; i < leaf->count; i++)
        if (i != nearest && is_wanted(walk, squares[i], entries[i].key))
            visit(walk, &entries[i], squares[i]);
}

static void search_near_first(const struct subtree *tree, struct walk *walk)
{
    const struct search *search = walk->search;

    while (!tree->entries) {
        const double gap =
            (tree->split_on_y ? search->at.point.y : search->at.point.x) -
            tree->split;
        /* In a queue at one point, the lower keys are in the first child. */
        const bool is_queue =
            tree->low.x == tree->high.x && tree->low.y == tree->high.y;
        const bool first = !is_queue && gap > 0;

        if (walk->is_large) {
            prefetch_child(tree, first);
            prefetch(tree->children[!first], sizeof *tree);
        }
        search_near_first(tree->children[first], walk);
        tree = tree->children[!first];
        if (gap * gap > walk->limit || !may_hold_wanted(walk, tree))
            return;
    }
    if (tree->count > 0 && may_hold_wanted(walk, tree))
        search_leaf(tree, walk);
}

/* Removals leave `least_key` stale, so this tightens it on its way back up. */
static void search_old_first(struct subtree *tree, struct walk *walk)
{
    const struct search *search = walk->search;
    struct subtree *const *children = tree->children;

    if (!may_hold_wanted(walk, tree))
        return;
    if (tree->entries) {
        uint32_t least = UINT32_MAX;

        for (uint32_t i = 0; i < tree->count; i++)
            least = tree->entries[i].key < least ? tree->entries[i].key : least;
        tree->least_key = least;
        if (least < search->tie_key)
            search_leaf(tree, walk);
        return;
    }

    /* Old riders have little time left, so the near ones are tried first. */
    const bool first = search->inbound || isinf(search->reach)
                           ? children[1]->least_key < children[0]->least_key
                           : square_to_box(children[1], search->at.point) <
                                 square_to_box(children[0], search->at.point);
    search_old_first(children[first], walk);
    search_old_first(children[!first], walk);
    tree->least_key =
        children[children[1]->least_key < children[0]->least_key]->least_key;
}

bool search_node(const struct locator *locator, uint32_t node,
                 struct search *search, double drive)
{
    struct subtree *tree = locator->roots[node];
    struct walk walk = {search, &locator->travel->curve,  drive, 0,
                        0,      tree->count >= LARGE_TREE};

    if (isinf(drive) || drive > search->reach * (1 + ROUNDING))
        return false;
    set_limit(&walk);
    if (!is_wanted(&walk, 0, tree->least_key))
        return true;
    if (search->oldest_first)
        search_old_first(tree, &walk);
    else
        search_near_first(tree, &walk);
    return true;
}
