/* The geometry of zones whose centres are known. */
#include "config.h"

#include "travel/zone_map.h"

#include "base/memory.h"
#include "base/order.h"

#include <stdlib.h>

struct point *zone_centres(const struct zones *zones)
{
    struct point *points = allocate(zones->count, sizeof *points);
    double *xs = allocate(2 * (size_t)zones->count, sizeof *xs);
    double *ys = xs + zones->count;
    size_t known = 0;

    for (uint32_t i = 0; i < zones->count; i++) {
        points[i] = zones->items[i].sightings ? zones->items[i].centre
                                              : (struct point){NAN, NAN};
        xs[known] = points[i].x;
        ys[known] = points[i].y;
        known += zones->items[i].sightings > 0;
    }

    const struct projection projection =
        projection_at((struct point){median(xs, known), median(ys, known)});
    for (uint32_t i = 0; i < zones->count && !zones->centres_in_metres; i++)
        points[i] = project(&projection, points[i]);
    free(xs);
    return points;
}

size_t nearest_points(const struct point points[], uint32_t count,
                      uint32_t self, uint32_t nearest[NEIGHBOURS])
{
    double gaps[NEIGHBOURS];
    size_t found = 0;

    for (uint32_t i = 0; i < count; i++) {
        const double gap = distance(points[self], points[i]);

        if (i == self || isnan(gap) ||
            (found == NEIGHBOURS && gap >= gaps[found - 1]))
            continue;
        found += found < NEIGHBOURS;

        size_t at = found - 1;
        for (; at > 0 && gaps[at - 1] > gap; at--) {
            gaps[at] = gaps[at - 1];
            nearest[at] = nearest[at - 1];
        }
        gaps[at] = gap;
        nearest[at] = i;
    }
    return found;
}

void cap_radii(double radii[], uint32_t count, double usual)
{
    for (uint32_t i = 0; i < count; i++)
        radii[i] = smaller(radii[i], 1.5 * usual);
}

void zone_map_draw(struct zone_map *map, const struct zones *zones)
{
    double *known = allocate(zones->count, sizeof *known);
    size_t count = 0;

    *map =
        (struct zone_map){.points = zone_centres(zones),
                          .radii = allocate(zones->count, sizeof *map->radii)};
    for (uint32_t i = 0; i < zones->count; i++) {
        uint32_t nearest[NEIGHBOURS];
        const size_t found =
            nearest_points(map->points, zones->count, i, nearest);

        if (found > 0)
            known[count++] = map->radii[i] =
                distance(map->points[i],
                         map->points[nearest[(found - 1) / 2]]) /
                2;
    }
    cap_radii(map->radii, zones->count, count ? median(known, count) : 0);
    free(known);
}
