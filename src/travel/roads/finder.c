#include "config.h"

#include "travel/roads/finder.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>

enum { LEAF_PIECES = 6 };

struct box {
    float low[2], high[2];
};

/* A leaf has pieces. Any other has two children, side by side. */
struct branch {
    struct box box;
    uint32_t first, count; /* of pieces; with no count, of branches */
};

static inline float least(float a, float b)
{
    return a < b ? a : b;
}

static inline float most(float a, float b)
{
    return a > b ? a : b;
}

void finder_add(struct finder *finder, struct point a, struct point b,
                uint32_t node)
{
    if (finder->count == 0)
        finder->origin = a;

    const struct point origin = finder->origin;
    RESERVE(finder->pieces, finder->capacity, finder->count + 1);
    finder->pieces[finder->count++] =
        (struct piece){{{(float)(a.x - origin.x), (float)(a.y - origin.y)},
                        {(float)(b.x - origin.x), (float)(b.y - origin.y)}},
                       node};
}

static struct box box_of(const struct piece pieces[], uint32_t count)
{
    struct box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

    for (uint32_t i = 0; i < count; i++)
        for (int axis = 0; axis < 2; axis++) {
            const float a = pieces[i].ends[0][axis];
            const float b = pieces[i].ends[1][axis];

            box.low[axis] = least(box.low[axis], least(a, b));
            box.high[axis] = most(box.high[axis], most(a, b));
        }
    return box;
}

/* Across the middle of the longer side. Gives how many go first. */
static uint32_t divide(struct piece pieces[], uint32_t count, struct box box)
{
    const int axis = box.high[1] - box.low[1] > box.high[0] - box.low[0];
    uint32_t lower = 0;

    for (uint32_t i = 0; i < count; i++) {
        const struct piece piece = pieces[i];

        if (piece.ends[0][axis] + piece.ends[1][axis] <
            box.low[axis] + box.high[axis]) {
            pieces[i] = pieces[lower];
            pieces[lower++] = piece;
        }
    }
    return lower > 0 && lower < count ? lower : count / 2;
}

static void grow(struct finder *finder, size_t index, uint32_t first,
                 uint32_t count)
{
    const struct box box = box_of(finder->pieces + first, count);

    if (count <= LEAF_PIECES) {
        finder->branches[index] = (struct branch){box, first, count};
        return;
    }

    const uint32_t lower = divide(finder->pieces + first, count, box);
    const size_t children = finder->branch_count;
    finder->branch_count += 2;
    RESERVE(finder->branches, finder->branch_capacity, finder->branch_count);
    finder->branches[index] = (struct branch){box, (uint32_t)children, 0};
    grow(finder, children, first, lower);
    grow(finder, children + 1, first + lower, count - lower);
}

void finder_plant(struct finder *finder)
{
    assert(finder->count > 0);
    finder->branch_count = 1;
    RESERVE(finder->branches, finder->branch_capacity, 1);
    grow(finder, 0, 0, (uint32_t)finder->count);
}

void finder_free(struct finder *finder)
{
    free(finder->pieces);
    free(finder->branches);
    *finder = (struct finder){0};
}

/* Distances are squared until the end. */
struct quest {
    const struct finder *finder;
    float x, y;
    float best;
    uint32_t node;
};

static inline float to_box(const struct quest *quest, const struct box *box)
{
    const float x = quest->x - least(most(quest->x, box->low[0]), box->high[0]);
    const float y = quest->y - least(most(quest->y, box->low[1]), box->high[1]);

    return x * x + y * y;
}

static inline float to_piece(const struct quest *quest,
                             const struct piece *piece)
{
    const float run = piece->ends[1][0] - piece->ends[0][0];
    const float rise = piece->ends[1][1] - piece->ends[0][1];
    const float x = quest->x - piece->ends[0][0];
    const float y = quest->y - piece->ends[0][1];
    const float length = run * run + rise * rise + 1e-9F;
    const float along = least(most(x * run + y * rise, 0), length) / length;

    return (x - along * run) * (x - along * run) +
           (y - along * rise) * (y - along * rise);
}

static void explore(struct quest *quest, const struct branch *branch)
{
    while (branch->count == 0) {
        const struct branch *pair = quest->finder->branches + branch->first;
        const float gaps[] = {to_box(quest, &pair[0].box),
                              to_box(quest, &pair[1].box)};
        const int nearer = gaps[1] < gaps[0];

        if (gaps[nearer] >= quest->best)
            return;
        explore(quest, &pair[nearer]);
        if (gaps[1 - nearer] >= quest->best)
            return;
        branch = &pair[1 - nearer];
    }
    for (uint32_t i = 0; i < branch->count; i++) {
        const struct piece *piece = &quest->finder->pieces[branch->first + i];
        const float gap = to_piece(quest, piece);

        quest->node = gap < quest->best ? piece->node : quest->node;
        quest->best = least(gap, quest->best);
    }
}

struct nearest finder_nearest(const struct finder *finder, struct point point)
{
    struct quest quest = {finder, (float)(point.x - finder->origin.x),
                          (float)(point.y - finder->origin.y), INFINITY,
                          finder->pieces->node};

    explore(&quest, finder->branches);
    return (struct nearest){quest.node, sqrtf(quest.best)};
}
