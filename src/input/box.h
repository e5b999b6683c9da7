/* The box around some places, and what it tells of their units. */
#ifndef INPUT_BOX_H
#define INPUT_BOX_H

#include "base/geo.h"
#include "base/order.h"

#include <stdbool.h>

struct box {
    struct point low, high;
};

#define EMPTY_BOX ((struct box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline void box_include(struct box *box, struct point point)
{
    extend_bounds(&box->low, &box->high, point);
}

/* As metres, a patch the size of a room, well away from the origin. */
static inline bool looks_like_degrees(struct box box)
{
    const double size = distance(box.low, box.high);
    const double away = distance(box.low, (struct point){0, 0});
    const bool whole =
        box.low.x == round(box.low.x) && box.high.x == round(box.high.x) &&
        box.low.y == round(box.low.y) && box.high.y == round(box.high.y);

    return size > 0 && size < 3 && away > 5 && away < 200 && !whole;
}

/* No taxi works at such a latitude, but it is the longitude of many cities. */
static inline bool is_polar(double latitude)
{
    return latitude < -57 || latitude > 79;
}

#endif
