#include "config.h"

#include "travel/centres.h"

#include "base/memory.h"
#include "base/order.h"

#include <stdlib.h>

static bool has_centre(const struct zone *zone)
{
    return zone->sightings > 0 && zone->outside_of == NO_INDEX;
}

uint32_t zones_inside(const struct zones *zones)
{
    uint32_t count = 0;

    while (count < zones->count && zones->items[count].outside_of == NO_INDEX)
        count++;
    return count;
}

struct projection zone_projection(const struct zones *zones)
{
    double *xs = allocate(2 * (size_t)zones->count, sizeof *xs);
    double *ys = xs + zones->count;
    size_t known = 0;

    for (const struct zone *zone = zones->items;
         zone < zones->items + zones->count; zone++) {
        xs[known] = zone->centre.x;
        ys[known] = zone->centre.y;
        known += has_centre(zone);
    }

    const struct projection map =
        projection_at((struct point){median(xs, known), median(ys, known)});
    free(xs);
    return map;
}

struct point zone_point(const struct zones *zones, const struct projection *map,
                        struct point point)
{
    return zones->centres_in_metres ? point : project(map, point);
}

struct point *zone_centres(const struct zones *zones)
{
    const struct projection map = zone_projection(zones);
    struct point *points = allocate(zones->count, sizeof *points);

    for (uint32_t i = 0; i < zones->count; i++)
        points[i] = has_centre(&zones->items[i])
                        ? zone_point(zones, &map, zones->items[i].centre)
                        : (struct point){NAN, NAN};
    return points;
}
