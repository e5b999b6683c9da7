/* A plane for trips with zones: the map where it is known, or else learned. */
#ifndef TRAVEL_ZONE_PLANE_H
#define TRAVEL_ZONE_PLANE_H

#include "travel/pairs.h"
#include "travel/regions.h"
#include "travel/travel.h"

struct zone_plane {
    struct point *points; /* by zone */
    struct regions regions;
    struct zone_pairs pairs;
    /* From the plane's mean time to a pair's median, and from that back. */
    double to_median, to_mean;
};

/*
 * Places the zones, and fits `travel` to the rides. The map is used if
 * `surveyed`, which it must be when there are no rides.
 */
void zone_plane_build(struct zone_plane *plane, struct travel *travel,
                      const struct ride rides[], size_t count, bool surveyed);
void zone_plane_free(struct zone_plane *plane);
/* For a plane that was built from rides. */
double zone_plane_ride(const struct zone_plane *plane,
                       const struct travel *travel, struct place from,
                       struct place to, unsigned hour);

#endif
