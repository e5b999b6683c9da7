/* Lays points out in a plane so that their distances match given lengths. */
#ifndef TRAVEL_LAYOUT_H
#define TRAVEL_LAYOUT_H

#include "base/geo.h"

#include <stddef.h>
#include <stdint.h>

/* Two different points, and the evidence for the length between them. */
struct spring {
    uint32_t a, b;
    double length;
    double observations;
};

/* A part that no spring ties to the rest is put `stranded` away from it. */
void lay_out(const struct spring springs[], size_t count, double stranded,
             struct point points[], uint32_t point_count);

/* Likewise, but only for the points that are NaN. Some must not be. */
void lay_out_rest(const struct spring springs[], size_t count, double stranded,
                  struct point points[], uint32_t point_count);

#endif
