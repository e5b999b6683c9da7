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

static inline double square_limit(const struct search *search)
{
    const double radius = search->reach * search->speed;

    return radius * radius * (1 + ROUNDING);
}

/* `base` is the drive to the tree's node, which is all of it in a network. */
static inline bool is_wanted(const struct search *search, double base,
                             double square, uint32_t key)
{
    return square <= square_limit(search) &&
           (key < search->tie_key ||
            (search->tie_reach > 0 &&
             base + sqrt(square) / search->speed < search->tie_reach));
}

static inline bool may_hold_wanted(const struct search *search, double base,
                                   const struct subtree *tree)
{
    return is_wanted(search, base, square_to_box(tree, search->at.point),
                     tree->least_key);
}

static void search_leaf(const struct subtree *leaf, struct search *search,
                        double base)
{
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
    if (least > square_limit(search))
        return;

    /* Visiting the nearest first usually rules out all the others. */
    search->visit(search, &entries[nearest],
                  base + sqrt(least) / search->speed);
    if (second > square_limit(search))
        return;
    for (uint32_t i = 0; i < leaf->count; i++)
        if (i != nearest && is_wanted(search, base, squares[i], entries[i].key))
            search->visit(search, &entries[i],
                          base + sqrt(squares[i]) / search->speed);
}

static void search_near_first(const struct subtree *tree, struct search *search,
                              double base)
{
    while (!tree->entries) {
        const double gap =
            (tree->split_on_y ? search->at.point.y : search->at.point.x) -
            tree->split;
        /* In a queue at one point, the lower keys are in the first child. */
        const bool is_queue =
            tree->low.x == tree->high.x && tree->low.y == tree->high.y;
        const bool first = !is_queue && gap > 0;

        search_near_first(tree->children[first], search, base);
        tree = tree->children[!first];
        if (gap * gap > square_limit(search) ||
            !may_hold_wanted(search, base, tree))
            return;
    }
    if (tree->count > 0 && may_hold_wanted(search, base, tree))
        search_leaf(tree, search, base);
}

/* Removals leave `least_key` stale, so this tightens it on its way back up. */
static void search_old_first(struct subtree *tree, struct search *search,
                             double base)
{
    struct subtree *const *children = tree->children;

    if (!may_hold_wanted(search, base, tree))
        return;
    if (tree->entries) {
        uint32_t least = UINT32_MAX;

        for (uint32_t i = 0; i < tree->count; i++)
            least = tree->entries[i].key < least ? tree->entries[i].key : least;
        tree->least_key = least;
        if (least < search->tie_key)
            search_leaf(tree, search, base);
        return;
    }

    /* Old riders have little time left, so the near ones are tried first. */
    const bool first = search->inbound || isinf(search->reach)
                           ? children[1]->least_key < children[0]->least_key
                           : square_to_box(children[1], search->at.point) <
                                 square_to_box(children[0], search->at.point);
    search_old_first(children[first], search, base);
    search_old_first(children[!first], search, base);
    tree->least_key =
        children[children[1]->least_key < children[0]->least_key]->least_key;
}

bool search_node(const struct locator *locator, uint32_t node,
                 struct search *search, double drive)
{
    struct subtree *tree = locator->roots[node];

    if (isinf(drive) || drive > search->reach * (1 + ROUNDING))
        return false;
    if (!is_wanted(search, drive, 0, tree->least_key))
        return true;
    if (search->oldest_first)
        search_old_first(tree, search, drive);
    else
        search_near_first(tree, search, drive);
    return true;
}
