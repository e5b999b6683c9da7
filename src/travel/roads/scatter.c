#include "config.h"

#include "travel/roads/scatter.h"

#include "base/memory.h"
#include "base/minheap.h"
#include "travel/centres.h"

#include <stdlib.h>

/* The nodes at which riders may be put, keyed by y and in that order. */
struct kerbs {
    struct keyed *items;
    size_t count;
};

static struct kerbs find_kerbs(const struct roadmap *roadmap)
{
    bool *is_kerb = allocate(roadmap->nodes, sizeof *is_kerb);
    struct kerbs kerbs = {allocate(roadmap->nodes, sizeof *kerbs.items), 0};

    for (size_t i = 0; i < roadmap->count; i++)
        is_kerb[roadmap->stretches[i].from] |=
            roadmap->stretches[i].rules.stopping;
    for (uint32_t node = 0; node < roadmap->nodes; node++)
        if (is_kerb[node])
            kerbs.items[kerbs.count++] =
                (struct keyed){roadmap->points[node].y, node};
    qsort(kerbs.items, kerbs.count, sizeof *kerbs.items, compare_keyed);
    free(is_kerb);
    return kerbs;
}

static size_t count_below(struct kerbs kerbs, double y)
{
    size_t below = 0;

    for (size_t end = kerbs.count; below < end;) {
        const size_t middle = below + (end - below) / 2;

        if (kerbs.items[middle].key < y)
            below = middle + 1;
        else
            end = middle;
    }
    return below;
}

static void add_kerbs_in(struct scatter *scatter, const struct roads *roads,
                         struct kerbs kerbs, const struct slat *slat)
{
    const size_t end = count_below(kerbs, slat->corner.y + slat->size.y);

    for (size_t i = count_below(kerbs, slat->corner.y); i < end; i++) {
        const uint32_t node = (uint32_t)kerbs.items[i].value;
        const double across = roads->points[node].x - slat->corner.x;

        if (across < 0 || across >= slat->size.x)
            continue;
        RESERVE(scatter->nodes, scatter->capacity, scatter->count + 1);
        scatter->nodes[scatter->count++] = node;
    }
}

/* A region that only touches the map must not crowd onto its edge. */
static bool is_on_the_map(const struct roads *roads,
                          const struct region *region)
{
    return finder_nearest(&roads->finder, region->middle).metres <=
           larger(region->spread, OFF_ROAD_METRES);
}

static void name_zones(const struct scatter *scatter, struct roads *roads,
                       uint32_t nodes, uint32_t zones)
{
    struct finder middles = {0};

    for (uint32_t zone = 0; zone < zones; zone++) {
        const struct point middle = scatter->regions->items[zone].middle;

        if (!isnan(middle.x))
            finder_add(&middles, middle, middle, zone);
    }
    finder_plant(&middles);
    roads->zone_of = allocate(nodes, sizeof *roads->zone_of);
    for (uint32_t node = 0; node < nodes; node++)
        roads->zone_of[node] =
            finder_nearest(&middles, roads->points[node]).node;
    for (uint32_t zone = 0; zone < zones; zone++)
        for (size_t i = scatter->first[zone]; i < scatter->first[zone + 1]; i++)
            roads->zone_of[scatter->nodes[i]] = zone;
    finder_free(&middles);
}

void scatter_build(struct scatter *scatter, struct roads *roads,
                   const struct roadmap *roadmap, const struct zones *zones,
                   const struct regions *regions)
{
    const size_t count =
        zones->count + (regions->has_tracts ? zones->tract_count : 0);
    const struct kerbs kerbs = find_kerbs(roadmap);

    scatter->regions = regions;
    scatter->first = allocate(count + 1, sizeof *scatter->first);
    for (size_t i = 0; i < count; i++) {
        const struct region *region = &regions->items[i];

        if (region->slat_count > 0 && is_on_the_map(roads, region))
            for (size_t slat = 0; slat < region->slat_count; slat++)
                add_kerbs_in(scatter, roads, kerbs,
                             &regions->slats[region->first_slat + slat]);
        scatter->first[i + 1] = scatter->count;
    }
    name_zones(scatter, roads, roadmap->nodes, zones_inside(zones));
    free(kerbs.items);
}

void scatter_free(struct scatter *scatter)
{
    free(scatter->first);
    free(scatter->nodes);
}

struct spot scatter_draw(const struct scatter *scatter,
                         const struct roads *roads, struct place place,
                         struct stream stream)
{
    const struct regions *regions = scatter->regions;
    const size_t *first =
        &scatter->first[region_of(regions, place) - regions->items];
    const size_t count = first[1] - first[0];
    ts_rng rng;

    ts_rng_seed(&rng, stream.seed, stream.number);

    struct spot spot =
        count > 0
            ? node_spot(roads, scatter->nodes[*first + ts_below(&rng, count)])
            : roads_snap(roads, region_point(regions, place, &rng));
    spot.zone = (uint32_t)place.x;
    return spot;
}
