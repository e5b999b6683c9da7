#include "config.h"

#include "input/wkt.h"

#include "base/memory.h"
#include "input/cursor.h"
#include "input/values.h"

#include <stdlib.h>

#define SPACES " \t\r\n"

static bool take_mark(struct cursor *cursor, const char *mark)
{
    skip(cursor, SPACES);
    return take(cursor, mark);
}

/* As in "SRID=4326;POINT Z (", up to and with the bracket. */
static bool take_opening(struct cursor *cursor, const char *keyword)
{
    struct cursor ahead = *cursor;

    if (take_text(&ahead, "SRID=")) {
        while (at_digit(&ahead))
            ahead.at++;
        take(&ahead, ";");
    }
    if (!take_text(&ahead, keyword))
        return false;
    skip(&ahead, SPACES "ZMzm");
    if (!take(&ahead, "("))
        return false;
    *cursor = ahead;
    return true;
}

bool is_wkt_point(struct cell cell)
{
    struct cursor cursor = cursor_on(cell);

    return take_opening(&cursor, "POINT");
}

bool is_wkt_polygon(struct cell cell)
{
    struct cursor cursor = cursor_on(cell);

    return take_opening(&cursor, "POLYGON") ||
           take_opening(&cursor, "MULTIPOLYGON");
}

static double take_coordinate(struct cursor *cursor)
{
    skip(cursor, SPACES);

    const char *start = cursor->at;
    while (at_digit(cursor) || next_is(cursor, "+-.eE"))
        cursor->at++;
    return parse_degrees((struct cell){start, (size_t)(cursor->at - start)},
                         &(struct dialect){.decimal_mark = '.'});
}

static struct point take_point(struct cursor *cursor)
{
    const double x = take_coordinate(cursor);
    const double y = take_coordinate(cursor);

    /* A height and a measure may follow. */
    for (int extra = 0; extra < 2 && !next_is(cursor, ",)"); extra++)
        take_coordinate(cursor);
    return (struct point){x, y};
}

struct point parse_wkt_point(struct cell cell)
{
    struct cursor cursor = cursor_on(cell);

    if (take_opening(&cursor, "POINT")) {
        const struct point point = take_point(&cursor);

        if (take_mark(&cursor, ")") && at_end(&cursor))
            return point;
    }
    return (struct point){NAN, NAN};
}

/* By triangles that fan out from the first corner, whichever way it winds. */
static void add_area(struct outline *outline, size_t first, bool is_hole)
{
    const struct point *corners = outline->corners;
    const struct point hub = corners[first];
    struct point moment = {0, 0};
    double area = 0;

    for (size_t i = first + 1; i + 1 < outline->corner_count; i++) {
        const struct point a = {corners[i].x - hub.x, corners[i].y - hub.y};
        const struct point b = {corners[i + 1].x - hub.x,
                                corners[i + 1].y - hub.y};
        const double triangle = (a.x * b.y - b.x * a.y) / 2;

        area += triangle;
        moment.x += triangle * (hub.x + (a.x + b.x) / 3);
        moment.y += triangle * (hub.y + (a.y + b.y) / 3);
    }

    const double sign = (area < 0) == is_hole ? 1 : -1;
    outline->area += sign * area;
    outline->moment.x += sign * moment.x;
    outline->moment.y += sign * moment.y;
}

static bool take_ring(struct cursor *cursor, double scale, bool is_hole,
                      struct outline *outline)
{
    const size_t first = outline->corner_count;

    if (!take_mark(cursor, "("))
        return false;
    do {
        struct point point = take_point(cursor);

        if (isnan(point.x) || isnan(point.y))
            return false;
        RESERVE(outline->corners, outline->corner_capacity,
                outline->corner_count + 1);
        point = (struct point){point.x * scale, point.y * scale};
        if (outline->corner_count == 0)
            outline->low = outline->high = point;
        extend_bounds(&outline->low, &outline->high, point);
        outline->corners[outline->corner_count++] = point;
    } while (take_mark(cursor, ","));
    if (distance(outline->corners[first],
                 outline->corners[outline->corner_count - 1]) == 0)
        outline->corner_count--;
    if (outline->corner_count - first < 3) { /* simplified to nothing */
        outline->corner_count = first;
    } else {
        RESERVE(outline->ring_ends, outline->ring_capacity,
                outline->ring_count + 1);
        outline->ring_ends[outline->ring_count++] = outline->corner_count;
        add_area(outline, first, is_hole);
    }
    return take_mark(cursor, ")");
}

/* From after a polygon's opening bracket. All rings but the first are holes. */
static bool take_rings(struct cursor *cursor, double scale,
                       struct outline *outline)
{
    bool is_hole = false;

    do {
        if (!take_ring(cursor, scale, is_hole, outline))
            return false;
        is_hole = true;
    } while (take_mark(cursor, ","));
    return take_mark(cursor, ")");
}

bool parse_wkt_polygon(struct cell cell, double scale, struct outline *outline)
{
    struct cursor cursor = cursor_on(cell);

    if (take_opening(&cursor, "POLYGON"))
        return take_rings(&cursor, scale, outline) && at_end(&cursor);
    if (!take_opening(&cursor, "MULTIPOLYGON"))
        return false;
    do {
        if (!take_mark(&cursor, "(") || !take_rings(&cursor, scale, outline))
            return false;
    } while (take_mark(&cursor, ","));
    return take_mark(&cursor, ")") && at_end(&cursor);
}

bool outline_holds(const struct outline *outline, struct point point)
{
    bool is_inside = false;

    if (point.x < outline->low.x || point.x > outline->high.x ||
        point.y < outline->low.y || point.y > outline->high.y)
        return false;
    for (size_t ring = 0, i = 0; ring < outline->ring_count; ring++) {
        struct point from = outline->corners[outline->ring_ends[ring] - 1];

        for (; i < outline->ring_ends[ring]; i++) {
            const struct point to = outline->corners[i];

            if ((from.y > point.y) != (to.y > point.y) &&
                point.x < from.x + (to.x - from.x) * (point.y - from.y) /
                                       (to.y - from.y))
                is_inside = !is_inside;
            from = to;
        }
    }
    return is_inside;
}

void outline_free(struct outline *outline)
{
    free(outline->corners);
    free(outline->ring_ends);
    *outline = (struct outline){0};
}
