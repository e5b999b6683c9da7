/* Outlines and roads, with no more corners than a screen can show. */
#include "config.h"

#include "output/report/map.h"

#include "base/memory.h"
#include "travel/centres.h"
#include "travel/roads/sketch.h"

#include <stdlib.h>

enum {
    LONGEST_RUN = 64, /* corners that one line replaces; it bounds the work */
    ROAD_CORNERS = 14000,
    MAIN_CLASS = ROAD_CLASSES / 2 /* secondary roads and above */
};
#define TOLERANCE 0.7 /* on the canvas; about half a pixel */

static double gap_to_line(struct point point, struct point from,
                          struct point to)
{
    const double dx = to.x - from.x;
    const double dy = to.y - from.y;
    const double along =
        clamp(((point.x - from.x) * dx + (point.y - from.y) * dy) /
                  larger(dx * dx + dy * dy, 1e-12),
              0, 1);

    return distance(point,
                    (struct point){from.x + along * dx, from.y + along * dy});
}

static bool is_straight(const struct point line[], size_t first, size_t last)
{
    for (size_t i = first + 1; i < last; i++)
        if (gap_to_line(line[i], line[first], line[last]) > TOLERANCE)
            return false;
    return true;
}

/*
 * Moves a line from metres to the canvas, without the corners that fall on the
 * one before. Gives how many are left, or 0 if it cannot be seen there.
 */
static size_t move_to_canvas(const struct chart *chart, struct point line[],
                             size_t count)
{
    struct point low = {INFINITY, INFINITY};
    struct point high = {-INFINITY, -INFINITY};
    size_t kept = 0;

    for (size_t i = 0; i < count; i++) {
        const struct point at = on_canvas(chart, line[i]);

        extend_bounds(&low, &high, at);
        if (kept == 0 || distance(at, line[kept - 1]) > TOLERANCE)
            line[kept++] = at;
    }
    if (low.x > CANVAS || low.y > CANVAS || high.x < 0 || high.y < 0)
        return 0;
    return kept > 1 ? kept : 0;
}

/* Adds a line on the canvas to an open path. Gives the corners that it took. */
static size_t put_polyline(FILE *out, const struct point line[], size_t count)
{
    struct point pen = {round(line[0].x), round(line[0].y)};
    size_t corners = 1;

    fprintf(out, "M%.0f %.0f", pen.x, pen.y);
    for (size_t first = 0, last = 1; last < count; first = last++) {
        while (last + 1 < count && last - first < LONGEST_RUN &&
               is_straight(line, first, last + 1))
            last++;

        const struct point next = {round(line[last].x), round(line[last].y)};
        if (distance(pen, next) == 0)
            continue;
        fprintf(out, "l%.0f %.0f", next.x - pen.x, next.y - pen.y);
        pen = next;
        corners++;
    }
    return corners;
}

struct projection map_projection(const struct demand *demand)
{
    return demand->place_kind == ZONE_IDS ? zone_projection(&demand->zones)
                                          : demand->projection;
}

static void put_rings(const struct chart *chart, const struct zones *zones,
                      const struct projection *map,
                      const struct outline *outline)
{
    struct point *corners = allocate(outline->corner_count, sizeof *corners);

    for (size_t i = 0; i < outline->corner_count; i++)
        corners[i] = zone_point(zones, map, outline->corners[i]);
    for (size_t ring = 0, first = 0; ring < outline->ring_count;
         first = outline->ring_ends[ring++]) {
        const size_t count = move_to_canvas(chart, corners + first,
                                            outline->ring_ends[ring] - first);

        if (count > 0) {
            put_polyline(chart->out, corners + first, count);
            putc('z', chart->out);
        }
    }
    free(corners);
}

void draw_outlines(const struct chart *chart, const struct detail *detail,
                   const struct legend *legend)
{
    const struct scenario *scenario = detail->breakdown.scenario;
    const struct zones *zones = &scenario->demand->zones;

    if (!zones->has_outlines || scenario->grouping.schematic)
        return;

    const struct projection map = map_projection(scenario->demand);
    struct service *services = allocate(zones->count, sizeof *services);
    for (size_t i = 0; i < detail->areas.count; i++)
        if (detail->areas.items[i].area.zone != NO_INDEX)
            services[detail->areas.items[i].area.zone] =
                detail->areas.items[i].service;
    canvas_begin(chart, "zones");
    for (uint32_t i = 0; i < zones->count; i++) {
        const struct area area = {.zone = i};
        struct words tip = say_area(scenario->demand, &area);

        if (!outline_of(scenario, &area))
            continue;
        if (services[i].requests > 0) {
            fprintf(chart->out, "<path class=\"i%d\" d=\"",
                    legend_ink(legend, &services[i]));
            tip = say_level(tip, &services[i]);
        } else {
            fputs("<path class=\"land\" d=\"", chart->out);
        }
        put_rings(chart, zones, &map, &zones->items[i].outline);
        putc('"', chart->out);
        chart_close(chart, "path", tip.text);
    }
    fputs("</svg>\n", chart->out);
    free(services);
}

/* The least important are left out of a large map. */
const char *draw_roads(const struct chart *chart, const struct travel *travel)
{
    struct sketch sketch = sketch_of(travel);
    const char *credit = sketch.is_openstreetmap
                             ? " Roads: \u00a9\u00a0OpenStreetMap contributors."
                             : "";
    size_t corners = 0;

    for (size_t i = 0; i < sketch.count && corners < ROAD_CORNERS;) {
        const bool is_main = sketch.strokes[i].class >= MAIN_CLASS;

        canvas_begin(chart, is_main ? "roads main" : "roads");
        fputs("<path d=\"", chart->out);
        for (; i < sketch.count && corners < ROAD_CORNERS &&
               (sketch.strokes[i].class >= MAIN_CLASS) == is_main;
             i++) {
            struct point *line = sketch.points + sketch.strokes[i].first;
            const size_t count =
                move_to_canvas(chart, line, sketch.strokes[i].count);

            if (count > 0)
                corners += put_polyline(chart->out, line, count);
        }
        fputs("\"/></svg>\n", chart->out);
    }
    sketch_free(&sketch);
    return credit;
}
