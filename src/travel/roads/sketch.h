/* The roads as lines, for drawing a map. */
#ifndef TRAVEL_ROADS_SKETCH_H
#define TRAVEL_ROADS_SKETCH_H

#include "travel/travel.h"

/* A street, as far as it runs on straight with one class. */
struct stroke {
    size_t first, count; /* of the sketch's points */
    double metres;
    unsigned char class; /* as in struct way_rules; all 0 on a plain graph */
};

struct sketch {
    struct stroke *strokes; /* the highest class first, and then the longest */
    size_t count, capacity;
    struct point *points; /* in the plane of the areas */
    size_t point_count, point_capacity;
    bool is_openstreetmap;
};

/* Empty if the model has no roads, or does not know where they lie. */
struct sketch sketch_of(const struct travel *travel);
void sketch_free(struct sketch *sketch);

#endif
