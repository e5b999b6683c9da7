/* Finds the zone of a place that is given by its coordinates. */
#ifndef INPUT_ZONE_FINDER_H
#define INPUT_ZONE_FINDER_H

#include "input/zones.h"

/* Free `marks` when done. */
struct zone_finder {
    const struct zones *zones;
    struct projection projection;
    struct zone_mark *marks; /* every centre and corner, from south to north */
    size_t count;            /* 0 if nothing says where the zones lie */
};

struct zone_finder zone_finder_of(const struct zones *zones);
/*
 * The zone that holds a point in the zones' units, or else the nearest; or
 * NO_INDEX if even that is far.
 */
uint32_t zone_near(const struct zone_finder *finder, struct point point);

#endif
