/* Where taxis end up after trips that leave the city. */
#ifndef TRAVEL_OUTSIDE_H
#define TRAVEL_OUTSIDE_H

#include "input/zones.h"

/*
 * Gives each outside zone a point, `lengths[zone]` from its origin's, in the
 * direction that leads farthest from the zones of the city.
 */
void place_outside_zones(const struct zones *zones, struct point points[],
                         const double lengths[]);

#endif
