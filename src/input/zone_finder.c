#include "config.h"

#include "input/zone_finder.h"

#include "base/memory.h"

#include <stdlib.h>

/* Metres; or as far as the next zone, where they are large. */
#define NEAR 10e3

struct zone_mark {
    struct point point; /* in metres */
    uint32_t zone;
};

static struct point in_metres(const struct zone_finder *finder,
                              struct point point)
{
    return finder->zones->centres_in_metres
               ? point
               : project(&finder->projection, point);
}

static int compare_marks(const void *left, const void *right)
{
    const struct zone_mark *a = left;
    const struct zone_mark *b = right;

    return a->point.y != b->point.y ? COMPARE(a->point.y, b->point.y)
                                    : COMPARE(a->zone, b->zone);
}

struct zone_finder zone_finder_of(const struct zones *zones)
{
    struct zone_finder finder = {.zones = zones};
    size_t capacity = 0;

    for (uint32_t i = 0; i < zones->count; i++) {
        const struct zone *zone = &zones->items[i];
        const struct outline *outline = &zone->outline;

        if (zone->sightings == 0 || zone->outside_of != NO_INDEX)
            continue;
        if (finder.count == 0)
            finder.projection = projection_at(zone->centre);
        RESERVE(finder.marks, capacity,
                finder.count + 1 + outline->corner_count);
        finder.marks[finder.count++] =
            (struct zone_mark){in_metres(&finder, zone->centre), i};
        for (size_t corner = 0; corner < outline->corner_count; corner++)
            finder.marks[finder.count++] = (struct zone_mark){
                in_metres(&finder, outline->corners[corner]), i};
    }
    if (finder.count > 0)
        qsort(finder.marks, finder.count, sizeof *finder.marks, compare_marks);
    return finder;
}

struct nearest {
    const struct zone_mark *mark;
    double gap;
};

/* Of the marks of every zone but one. It looks north, then south. */
static struct nearest find_nearest(const struct zone_finder *finder,
                                   struct point point, uint32_t passed_over)
{
    const ptrdiff_t count = (ptrdiff_t)finder->count;
    struct nearest best = {NULL, INFINITY};
    ptrdiff_t level = 0;

    for (ptrdiff_t high = count; high - level > 1;) {
        const ptrdiff_t middle = (level + high) / 2;

        if (finder->marks[middle].point.y <= point.y)
            level = middle;
        else
            high = middle;
    }
    for (int step = 1; step >= -1; step -= 2)
        for (ptrdiff_t i = level + (step > 0);
             i >= 0 && i < count &&
             fabs(finder->marks[i].point.y - point.y) < best.gap;
             i += step) {
            const struct zone_mark *mark = &finder->marks[i];

            if (mark->zone != passed_over &&
                distance(mark->point, point) < best.gap)
                best = (struct nearest){mark, distance(mark->point, point)};
        }
    return best;
}

uint32_t zone_near(const struct zone_finder *finder, struct point point)
{
    const uint32_t holder = zones_find_at(finder->zones, point);

    if (holder != NO_INDEX)
        return holder;

    const struct nearest found =
        find_nearest(finder, in_metres(finder, point), NO_INDEX);
    if (!found.mark)
        return NO_INDEX;
    if (found.gap <= NEAR)
        return found.mark->zone;

    const struct nearest next =
        find_nearest(finder, found.mark->point, found.mark->zone);
    return next.mark && found.gap <= next.gap ? found.mark->zone : NO_INDEX;
}
