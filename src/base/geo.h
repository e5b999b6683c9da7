/* Points in a plane, and a map from latitude and longitude to that plane. */
#ifndef BASE_GEO_H
#define BASE_GEO_H

#include "base/order.h"

#include <math.h>
#include <stdint.h>

#define PI 3.14159265358979323846
#define EARTH_RADIUS 6371008.8

struct point {
    double x, y;
};

static inline double distance(struct point a, struct point b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* Widens the corners of a box to hold a point. */
static inline void extend_bounds(struct point *low, struct point *high,
                                 struct point point)
{
    *low = (struct point){smaller(point.x, low->x), smaller(point.y, low->y)};
    *high = (struct point){larger(point.x, high->x), larger(point.y, high->y)};
}

/* A square of a grid whose lines pass through the origin. */
struct square {
    uint32_t column, row;
};

#define GRID_MIDDLE 0x1p31 /* keeps the column and row positive */

static inline struct square square_at(struct point point, double side)
{
    const double per_unit = 1 / side;

    return (struct square){
        (uint32_t)(int64_t)(point.x * per_unit + GRID_MIDDLE),
        (uint32_t)(int64_t)(point.y * per_unit + GRID_MIDDLE)};
}

static inline uint64_t square_key(struct square square)
{
    return (uint64_t)square.column << 32 | square.row;
}

static inline struct point square_centre(struct square square, double side)
{
    return (struct point){(square.column - GRID_MIDDLE + 0.5) * side,
                          (square.row - GRID_MIDDLE + 0.5) * side};
}

/* An azimuthal projection to second order: within 0.01% over 100 km. */
struct projection {
    struct point centre; /* longitude and latitude */
    double sine, cosine; /* of its latitude */
};

static inline struct projection projection_at(struct point degrees)
{
    return (struct projection){degrees, sin(degrees.y * PI / 180),
                               cos(degrees.y * PI / 180)};
}

static inline struct point project(const struct projection *map,
                                   struct point degrees)
{
    double east = (degrees.x - map->centre.x) * (PI / 180);
    const double north = (degrees.y - map->centre.y) * (PI / 180);

    if (fabs(east) > PI)
        east -= copysign(2 * PI, east);
    return (struct point){
        EARTH_RADIUS * east * (map->cosine - map->sine * north),
        EARTH_RADIUS * (north + map->sine * map->cosine * east * east / 2)};
}

/* The inverse, near enough to name a neighbourhood. */
static inline struct point unproject(const struct projection *map,
                                     struct point metres)
{
    const double north = metres.y / EARTH_RADIUS;
    const double east =
        metres.x / EARTH_RADIUS / (map->cosine - map->sine * north);

    return (struct point){
        remainder(map->centre.x + east * (180 / PI), 360),
        map->centre.y +
            (north - map->sine * map->cosine * east * east / 2) * (180 / PI)};
}

#endif
