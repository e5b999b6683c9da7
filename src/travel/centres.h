/* Zones' surveyed centres, on a map in metres. */
#ifndef TRAVEL_CENTRES_H
#define TRAVEL_CENTRES_H

#include "input/zones.h"

/* How many are of the city. Those outside follow, then any with no trips. */
uint32_t zones_inside(const struct zones *zones);
/* For centres in degrees. */
struct projection zone_projection(const struct zones *zones);
/* A centre or a corner of an outline, in metres. */
struct point zone_point(const struct zones *zones, const struct projection *map,
                        struct point point);
/* Every zone's, or NaN. Free them when done. */
struct point *zone_centres(const struct zones *zones);

#endif
