/*
 * The ground over which each zone's riders are scattered: its outline, or else
 * what is nearer its centre than any other. So regions do not overlap.
 */
#ifndef TRAVEL_REGIONS_H
#define TRAVEL_REGIONS_H

#include "input/demand.h"

#include <taxisim.h>

/* A region is a stack of slats, which is close enough and quick to use. */
struct slat {
    struct point corner, size;
    double area_so_far; /* in its region, itself included */
};

struct region {
    size_t first_slat, slat_count; /* with none, it is the one point */
    struct point middle;
    double spread; /* the root mean square distance from that */
};

struct regions {
    struct region *items; /* the zones', then the census tracts' */
    uint32_t zone_count;
    bool has_tracts;
    struct slat *slats;
    size_t slat_count, slat_capacity;
};

/*
 * `points` are the zones', NaN where unknown. Outlines and tracts are used if
 * they are `surveyed`. A zone with no neighbour at all gets `lone_radius`.
 */
void regions_draw(struct regions *regions, const struct demand *demand,
                  const struct point points[], bool surveyed,
                  double lone_radius);
void regions_free(struct regions *regions);

static inline const struct region *region_of(const struct regions *regions,
                                             struct place place)
{
    return &regions->items[regions->has_tracts && place.y > 0
                               ? regions->zone_count + (uint32_t)place.y - 1
                               : (uint32_t)place.x];
}

struct point region_point(const struct regions *regions, struct place place,
                          ts_rng *rng);
/* About the mean distance between a point of each. */
double region_gap(const struct region *a, const struct region *b);

#endif
