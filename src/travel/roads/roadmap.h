/* Streets as a graph in the plane, in which every node reaches every other. */
#ifndef TRAVEL_ROADS_ROADMAP_H
#define TRAVEL_ROADS_ROADMAP_H

#include "input/osm.h"
#include "travel/roads/digraph.h"
#include "travel/roads/finder.h"

enum {
    MOST_JUNCTIONS = 1000000,
    MOST_ROAD_KM = 150000,
    /* In metres. No point of a road is more than half of this from a node. */
    LONGEST_STRETCH = 100
};

/* A link runs between junctions, and is cut into equal stretches. */
struct stretch {
    uint32_t from, to;
    uint32_t link, street; /* each direction counts as another */
    float metres;
    struct way_rules rules;
};

struct roadmap {
    uint32_t nodes, links, streets;
    struct point *points; /* by node */
    size_t point_capacity;
    struct stretch *stretches;
    size_t count, capacity;
    struct finder finder;
};

/*
 * Keeps the largest part that is connected both ways. Turns the map's points
 * into metres. Free the roadmap even if this fails.
 */
bool roadmap_build(struct roadmap *roadmap, struct street_map *map,
                   const struct projection *projection,
                   struct failure *failure);
void roadmap_free(struct roadmap *roadmap);

/* An edge for each stretch, to be freed. With no `seconds`, in free flow. */
struct edge *roadmap_edges(const struct roadmap *roadmap,
                           const double seconds[]);

#endif
