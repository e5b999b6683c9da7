/* Branch and bound over a locator's trees. */
#include "config.h"

#include "fleet/locator.h"

#include "base/order.h"

/* Pruning compares squares, loosely; visitors compare drives, exactly. */
#define ROUNDING 1e-12

static inline double square_to_box(const struct subtree *tree, struct point at)
{
    const double x = at.x - smaller(larger(at.x, tree->low.x), tree->high.x);
    const double y = at.y - smaller(larger(at.y, tree->low.y), tree->high.y);

    return x * x + y * y;
}

/* `base` is the drive to the tree's node, which is all of it in a network. */
static inline bool is_wanted(const struct search *search, double base,
                             double square, uint32_t key)
{
    const double radius = search->reach * search->speed;

    if (square > radius * radius * (1 + ROUNDING))
        return false;
    return key < search->tie_key ||
           base + sqrt(square) / search->speed < search->tie_reach;
}

static void search_leaf(struct subtree *leaf, struct search *search,
                        double base)
{
    const struct entry *entries = leaf->entries;
    const struct point at = search->at.point;
    double squares[LEAF_SIZE];
    double least = INFINITY;
    uint32_t least_key = UINT32_MAX;
    uint32_t nearest = 0;

    for (uint32_t i = 0; i < leaf->count; i++) {
        const double x = entries[i].point.x - at.x;
        const double y = entries[i].point.y - at.y;

        squares[i] = x * x + y * y;
        nearest = squares[i] < least ? i : nearest;
        least = smaller(squares[i], least);
        least_key = entries[i].key < least_key ? entries[i].key : least_key;
    }
    leaf->least_key = least_key;
    if (!is_wanted(search, base, least, least_key))
        return;

    /* Visiting the nearest first usually rules out all the others. */
    search->visit(search, &entries[nearest],
                  base + sqrt(least) / search->speed);
    squares[nearest] = NAN;

    const double radius = search->reach * search->speed;
    const double limit = radius * radius * (1 + ROUNDING);
    for (uint32_t i = 0; i < leaf->count; i++)
        if (squares[i] <= limit &&
            is_wanted(search, base, squares[i], entries[i].key))
            search->visit(search, &entries[i],
                          base + sqrt(squares[i]) / search->speed);
}

static void search_tree(struct subtree *tree, struct search *search,
                        double base)
{
    if (tree->count == 0) {
        tree->least_key = UINT32_MAX;
        return;
    }
    if (tree->entries) {
        search_leaf(tree, search, base);
        return;
    }

    struct subtree *const *children = tree->children;
    const double squares[] = {square_to_box(children[0], search->at.point),
                              square_to_box(children[1], search->at.point)};
    const bool first = search->oldest_first
                           ? children[1]->least_key < children[0]->least_key
                           : squares[1] < squares[0];
    if (is_wanted(search, base, squares[first], children[first]->least_key))
        search_tree(children[first], search, base);
    if (is_wanted(search, base, squares[!first], children[!first]->least_key))
        search_tree(children[!first], search, base);
    tree->least_key =
        children[children[1]->least_key < children[0]->least_key]->least_key;
}

static void search_network(const struct locator *locator, struct search *search)
{
    const struct network *network = locator->network;
    const uint32_t here = search->at.node;
    const uint16_t *node =
        (search->inbound ? network->inward : network->outward) +
        (size_t)here * network->nodes;

    for (size_t left = locator->count; left > 0; node++) {
        struct subtree *tree = locator->roots[*node];

        if (!tree || tree->count == 0)
            continue;

        const double base = search->inbound
                                ? network_time(network, *node, here)
                                : network_time(network, here, *node);
        if (isinf(base) || base > search->reach * (1 + ROUNDING))
            return;
        if (is_wanted(search, base, 0, tree->least_key))
            search_tree(tree, search, base);
        left -= tree->count;
    }
}

void locator_search(const struct locator *locator, struct search *search)
{
    if (locator->count == 0)
        return;
    if (locator->network)
        search_network(locator, search);
    else
        search_tree(locator->roots[0], search, 0);
}
