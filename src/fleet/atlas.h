/* Zones as discs in a plane: learned from rides, or drawn from centres. */
#ifndef FLEET_ATLAS_H
#define FLEET_ATLAS_H

#include "fleet/rides.h"

/* The median ride between two zones, either way, at a typical hour. */
struct zone_pair {
    uint32_t a, b;
    uint32_t rides;
    double log_seconds;
};

/* A learned plane is measured in seconds of driving; a drawn one in metres. */
struct atlas {
    struct point *points;
    double *radii;

    struct keymap pair_index;
    struct zone_pair *pairs;
    double slowness[HOURS_A_DAY];
    double log_inner_ride; /* typical of a ride within one zone */
    double log_bias;       /* of rides against distances in the plane */
};

/* False if there is no ride to learn from. */
bool atlas_learn(struct atlas *atlas, const struct demand *demand,
                 struct fit *fit);
void atlas_draw(struct atlas *atlas, const struct zones *zones);
void atlas_free(struct atlas *atlas);

/* In a learned atlas. */
double atlas_ride(const struct atlas *atlas, uint32_t from, uint32_t to,
                  unsigned hour);

/* centres.c: every zone's centre in metres, or NaN. Free them when done. */
struct point *zone_centres(const struct zones *zones);

enum { NEIGHBOURS = 6 };

/* Writes the nearest other points, nearest first, and says how many. */
size_t nearest_points(const struct point points[], uint32_t count,
                      uint32_t self, uint32_t nearest[NEIGHBOURS]);
/* Keeps a huge zone, such as an airport with one kerb, to a usual size. */
void cap_radii(double radii[], uint32_t count, double usual);

#endif
