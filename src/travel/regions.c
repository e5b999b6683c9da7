#include "config.h"

#include "travel/regions.h"

#include "base/memory.h"
#include "base/minheap.h"
#include "base/order.h"
#include "travel/centres.h"

#include <stdlib.h>

enum { STRIPS = 32, NEIGHBOURS = 3, MOST_COUNTED = 100000 };
/* Radii, against the usual one. A huge zone is mostly empty land. */
#define WIDEST_RADIUS 1.5
/* A zone far busier than its neighbours, such as an airport, is one site. */
#define HUB_RADIUS 0.5
#define HUB_EXCESS 10

/* Regions that share out one stretch of ground. */
struct tiling {
    struct regions *regions;
    const struct point *points;
    size_t count;
    struct cell_size {
        double radius; /* in a square grid, it just reaches the corners */
        bool is_hub;
    } * cells;
    double usual_radius;
};

/* `requests` may be null. */
static struct cell_size size_cell(const struct tiling *tiling, size_t self,
                                  const double requests[])
{
    struct keyed nearest[NEIGHBOURS] = {
        {INFINITY, self}, {INFINITY, self}, {INFINITY, self}};
    double nearby = 0;

    for (size_t i = 0; i < tiling->count; i++) {
        const double gap = distance(tiling->points[self], tiling->points[i]);

        if (gap > 0 && gap < nearest[NEIGHBOURS - 1].key) {
            nearest[NEIGHBOURS - 1] = (struct keyed){gap, i};
            qsort(nearest, NEIGHBOURS, sizeof *nearest, compare_keyed);
        }
    }
    /* So few zones are no sign that they fill the ground between them. */
    if (isinf(nearest[NEIGHBOURS - 1].key))
        return (struct cell_size){nearest[0].key / 4, false};
    for (size_t i = 0; requests && i < NEIGHBOURS; i++)
        nearby += requests[nearest[i].value] / NEIGHBOURS;
    return (struct cell_size){nearest[NEIGHBOURS - 1].key / sqrt(2),
                              requests &&
                                  requests[self] > HUB_EXCESS * (nearby + 1)};
}

static struct tiling tiling_of(struct regions *regions,
                               const struct point points[], size_t count,
                               const double requests[], double lone_radius)
{
    struct tiling tiling = {regions, points, count,
                            allocate(count, sizeof(struct cell_size)), 0};
    double *known = allocate(count, sizeof *known);
    size_t known_count = 0;

    for (size_t i = 0; i < count; i++) {
        tiling.cells[i] = size_cell(&tiling, i, requests);
        if (isfinite(tiling.cells[i].radius))
            known[known_count++] = tiling.cells[i].radius;
    }
    tiling.usual_radius = known_count > 0 ? median(known, known_count)
                                          : lone_radius / WIDEST_RADIUS;
    free(known);
    return tiling;
}

static double widest_radius(const struct tiling *tiling, size_t self)
{
    return tiling->usual_radius *
           (tiling->cells[self].is_hub ? HUB_RADIUS : WIDEST_RADIUS);
}

/* By zone, from an even sample. Free them when done. */
static double *count_requests(const struct demand *demand)
{
    double *requests = allocate(demand->zones.count, sizeof *requests);

    for (size_t i = 0; i < demand->count; i += demand->count / MOST_COUNTED + 1)
        requests[demand->trips[i].origin.x]++;
    return requests;
}

static void add_slat(struct regions *regions, struct region *region,
                     struct point from, struct point to)
{
    const struct point size = {to.x - from.x, to.y - from.y};

    if (!(size.x > 0 && size.y > 0))
        return;
    RESERVE(regions->slats, regions->slat_capacity, regions->slat_count + 1);

    struct slat *slat = &regions->slats[regions->slat_count++];
    *slat = (struct slat){from, size,
                          size.x * size.y + (region->slat_count++ > 0
                                                 ? slat[-1].area_so_far
                                                 : 0)};
}

static void measure(const struct regions *regions, struct region *region)
{
    const struct point origin = region->middle;
    struct point mean = {0, 0};
    double squares = 0;

    if (region->slat_count == 0)
        return;

    const struct slat *first = &regions->slats[region->first_slat];
    for (const struct slat *slat = first; slat < first + region->slat_count;
         slat++) {
        const double share = slat->size.x * slat->size.y /
                             first[region->slat_count - 1].area_so_far;
        const double x = slat->corner.x + slat->size.x / 2 - origin.x;
        const double y = slat->corner.y + slat->size.y / 2 - origin.y;

        mean = (struct point){mean.x + share * x, mean.y + share * y};
        squares +=
            share *
            (x * x + y * y +
             (slat->size.x * slat->size.x + slat->size.y * slat->size.y) / 12);
    }
    region->middle = (struct point){origin.x + mean.x, origin.y + mean.y};
    region->spread =
        sqrt(larger(squares - mean.x * mean.x - mean.y * mean.y, 0));
}

static void draw_cell(const struct tiling *tiling, size_t self,
                      struct region *region)
{
    const struct point centre = tiling->points[self];
    const double radius =
        smaller(tiling->cells[self].radius, widest_radius(tiling, self));
    const double height = 2 * radius / STRIPS;
    double lefts[STRIPS];
    double rights[STRIPS];

    for (int strip = 0; strip < STRIPS; strip++) {
        const double y = (strip + 0.5) * height - radius;

        rights[strip] = sqrt(radius * radius - y * y);
        lefts[strip] = -rights[strip];
    }
    for (size_t i = 0; i < tiling->count; i++) {
        const struct point other = {tiling->points[i].x - centre.x,
                                    tiling->points[i].y - centre.y};
        const double square = other.x * other.x + other.y * other.y;

        for (int strip = 0;
             strip < STRIPS && square > 0 && square < 4 * radius * radius;
             strip++) {
            /* The cell is where x * other.x is no more than this. */
            const double bound =
                square / 2 - ((strip + 0.5) * height - radius) * other.y;

            if (other.x > 0)
                rights[strip] = smaller(rights[strip], bound / other.x);
            else if (other.x < 0)
                lefts[strip] = larger(lefts[strip], bound / other.x);
            else if (bound < 0)
                rights[strip] = -INFINITY;
        }
    }
    for (int strip = 0; strip < STRIPS; strip++) {
        const double bottom = centre.y - radius + strip * height;

        add_slat(tiling->regions, region,
                 (struct point){centre.x + lefts[strip], bottom},
                 (struct point){centre.x + rights[strip], bottom + height});
    }
}

static void find_crossings(struct minheap *crossings,
                           const struct outline *outline,
                           const struct point corners[], double y)
{
    for (size_t ring = 0, first = 0; ring < outline->ring_count;
         first = outline->ring_ends[ring++])
        for (size_t i = first; i < outline->ring_ends[ring]; i++) {
            const struct point a = corners[i];
            const struct point b =
                corners[i + 1 < outline->ring_ends[ring] ? i + 1 : first];

            if ((a.y > y) != (b.y > y))
                minheap_push(crossings,
                             a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x), 0);
        }
}

/* The part of an outline that is within a radius of the region's middle. */
static void draw_outline(struct regions *regions, const struct outline *outline,
                         const struct point corners[], double radius,
                         struct region *region)
{
    const struct point centre = region->middle;
    struct minheap crossings = {0};
    double low = INFINITY;
    double high = -INFINITY;

    for (size_t i = 0; i < outline->corner_count; i++) {
        low = smaller(low, larger(corners[i].y, centre.y - radius));
        high = larger(high, smaller(corners[i].y, centre.y + radius));
    }
    for (int strip = 0; strip < STRIPS; strip++) {
        const double height = (high - low) / STRIPS;
        const double y = low + (strip + 0.5) * height;
        const double chord =
            sqrt(larger(radius * radius - (y - centre.y) * (y - centre.y), 0));

        find_crossings(&crossings, outline, corners, y);
        while (crossings.count > 0) {
            const double left =
                larger(minheap_pop(&crossings).key, centre.x - chord);
            const double right =
                smaller(minheap_pop(&crossings).key, centre.x + chord);

            add_slat(regions, region, (struct point){left, y - height / 2},
                     (struct point){right, y + height / 2});
        }
    }
    free(crossings.items);
}

static void follow_outline(const struct tiling *tiling,
                           const struct zones *zones,
                           const struct projection *map, size_t self,
                           struct region *region)
{
    const struct outline *outline = &zones->items[self].outline;
    struct point *corners = allocate(outline->corner_count, sizeof *corners);

    for (size_t i = 0; i < outline->corner_count; i++)
        corners[i] = zone_point(zones, map, outline->corners[i]);
    /* A zone with no trips may come after those that are tiled. */
    if (self < tiling->count && tiling->count > NEIGHBOURS)
        draw_outline(tiling->regions, outline, corners,
                     widest_radius(tiling, self), region);
    if (region->slat_count == 0) /* a ring, or islands, with nothing between */
        draw_outline(tiling->regions, outline, corners, INFINITY, region);
    free(corners);
}

static void draw_tracts(struct regions *regions, const struct zones *zones,
                        const struct projection *map, double zone_radius)
{
    struct point *points = allocate(zones->tract_count, sizeof *points);

    for (size_t i = 0; i < zones->tract_count; i++)
        points[i] = project(map, zones->tracts[i]);

    struct tiling tiling =
        tiling_of(regions, points, zones->tract_count, NULL, zone_radius);
    /* Few tracts may be seen, far apart; none is larger than a usual zone. */
    tiling.usual_radius =
        smaller(tiling.usual_radius, zone_radius / WIDEST_RADIUS);
    for (size_t i = 0; i < zones->tract_count; i++) {
        struct region *region = &regions->items[zones->count + i];

        *region = (struct region){.first_slat = regions->slat_count,
                                  .middle = points[i]};
        draw_cell(&tiling, i, region);
        measure(regions, region);
    }
    free(tiling.cells);
    free(points);
}

void regions_draw(struct regions *regions, const struct demand *demand,
                  const struct point points[], bool surveyed,
                  double lone_radius)
{
    const struct zones *zones = &demand->zones;
    double *requests = count_requests(demand);
    const struct projection map = zone_projection(zones);
    const uint32_t inside = zones_inside(zones);

    *regions = (struct regions){
        .items =
            allocate(zones->count + zones->tract_count, sizeof *regions->items),
        .zone_count = zones->count,
        .has_tracts = surveyed && zones->tract_count > 0 &&
                      !zones->centres_in_metres && !zones->are_points,
    };

    const struct tiling tiling =
        tiling_of(regions, points, inside, requests, lone_radius);
    for (uint32_t i = 0; i < zones->count; i++) {
        struct region *region = &regions->items[i];

        *region = (struct region){.first_slat = regions->slat_count,
                                  .middle = points[i]};
        if (surveyed && zones->are_points && zones->items[i].sightings > 0)
            continue;
        if (surveyed && zones->items[i].outline.ring_count > 0)
            follow_outline(&tiling, zones, &map, i, region);
        else if (i < inside)
            draw_cell(&tiling, i, region);
        measure(regions, region);
    }
    if (regions->has_tracts)
        draw_tracts(regions, zones, &map, tiling.usual_radius);
    free(requests);
    free(tiling.cells);
}

void regions_free(struct regions *regions)
{
    free(regions->items);
    free(regions->slats);
}

struct point region_point(const struct regions *regions, struct place place,
                          ts_rng *rng)
{
    const struct region *region = region_of(regions, place);

    if (region->slat_count == 0)
        return region->middle;

    const struct slat *slat = &regions->slats[region->first_slat];
    const double area =
        ts_uniform(rng) * slat[region->slat_count - 1].area_so_far;
    for (size_t left = region->slat_count; left > 1; left -= left / 2)
        slat += slat[left / 2 - 1].area_so_far <= area ? left / 2 : 0;

    const double x = slat->corner.x + (slat->area_so_far - area) / slat->size.y;
    return (struct point){x, slat->corner.y + ts_uniform(rng) * slat->size.y};
}

double region_gap(const struct region *a, const struct region *b)
{
    /* Only scatter across the line between them lengthens it: about half. */
    const double apart = distance(a->middle, b->middle);
    const double scatter = a->spread * a->spread + b->spread * b->spread;

    return sqrt(apart * apart + scatter * (a == b ? PI / 4 : 0.5));
}
