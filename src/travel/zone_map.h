/* Zones as discs in a plane: learned from rides, or drawn from centres. */
#ifndef TRAVEL_ZONE_MAP_H
#define TRAVEL_ZONE_MAP_H

#include "travel/rides.h"

/* The median ride between two zones, either way, at a typical hour. */
struct zone_pair {
    uint32_t a, b;
    uint32_t rides;
    double log_seconds;
};

/* A learned plane is measured in seconds of driving; a drawn one in metres. */
struct zone_map {
    struct point *points;
    double *radii;

    struct keymap pair_index;
    struct zone_pair *pairs;
    double slowness[HOURS_A_DAY];
    double log_inner_ride; /* typical of a ride within one zone */
    double log_bias;       /* of rides against distances in the plane */
};

/* False if there is no ride to learn from. */
bool zone_map_learn(struct zone_map *map, const struct demand *demand,
                    struct fit *fit);
void zone_map_draw(struct zone_map *map, const struct zones *zones);
void zone_map_free(struct zone_map *map);

/* In a learned map. */
double zone_map_ride(const struct zone_map *map, uint32_t from, uint32_t to,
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
