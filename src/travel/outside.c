#include "config.h"

#include "travel/outside.h"

#include "base/order.h"

enum { DIRECTIONS = 16 };

static double gap_to_city(const struct zones *zones,
                          const struct point points[], struct point point)
{
    double gap = INFINITY;

    for (uint32_t i = 0; i < zones->count; i++)
        if (zones->items[i].outside_of == NO_INDEX)
            gap = smaller(distance(points[i], point), gap);
    return gap;
}

void place_outside_zones(const struct zones *zones, struct point points[],
                         const double lengths[])
{
    for (uint32_t zone = 0; zone < zones->count; zone++) {
        const uint32_t origin = zones->items[zone].outside_of;
        double widest = -1;

        for (int i = 0; i < DIRECTIONS && origin != NO_INDEX; i++) {
            const double angle = 2 * PI * i / DIRECTIONS;
            const struct point point = {
                points[origin].x + lengths[zone] * cos(angle),
                points[origin].y + lengths[zone] * sin(angle)};
            const double gap = gap_to_city(zones, points, point);

            if (gap > widest) {
                widest = gap;
                points[zone] = point;
            }
        }
    }
}
