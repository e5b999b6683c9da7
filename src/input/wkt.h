/* Points and polygons in well-known text, as GIS programs write them. */
#ifndef INPUT_WKT_H
#define INPUT_WKT_H

#include "base/geo.h"
#include "input/cell.h"

/* Rings of corners. A point is inside if it is within an odd number of them. */
struct outline {
    struct point *corners; /* a ring's first is not repeated at its end */
    size_t corner_count, corner_capacity;
    size_t *ring_ends; /* one past each ring's last corner */
    size_t ring_count, ring_capacity;
    struct point low, high; /* of the box around the corners */
    double area;            /* in the square of the corners' unit */
    struct point moment;    /* the area times its centroid */
};

bool is_wkt_point(struct cell cell);
bool is_wkt_polygon(struct cell cell);

/* "POINT (-73.99 40.75)"; or NaN. */
struct point parse_wkt_point(struct cell cell);
/* Adds a POLYGON or MULTIPOLYGON, scaled, to an outline that began as {0}. */
bool parse_wkt_polygon(struct cell cell, double scale, struct outline *outline);
bool outline_holds(const struct outline *outline, struct point point);
void outline_free(struct outline *outline);

#endif
