/* The streets of an OpenStreetMap extract that a taxi may drive on. */
#ifndef INPUT_OSM_H
#define INPUT_OSM_H

#include "base/geo.h"
#include "input/csv.h"
#include "input/osm_tags.h"

/* For a message on an extract that is too large. */
#define HOW_TO_CUT                                                             \
    "Cut out the city with: osmium extract --bbox WEST,SOUTH,EAST,NORTH "      \
    "FILE -o city.osm.pbf"

/* A way, or a part of one that no barrier or missing node breaks. */
struct street {
    size_t first, count; /* of the map's `waypoints` */
    struct way_rules rules;
};

/* Start as {0}. */
struct street_map {
    const char *name; /* for messages */
    struct street *streets;
    size_t count, capacity;
    uint32_t *waypoints; /* indexes of `points`, street by street */
    size_t waypoint_count, waypoint_capacity;
    struct point *points; /* longitude and latitude */
    size_t point_count, point_capacity;
};

/* Through osmium(1). Fails if there is no such street. */
bool osm_read(struct street_map *map, const char *path,
              struct progress *progress, struct failure *failure);
/* The same, from osmium's OPL text, with the objects in any order. */
bool osm_read_lines(struct street_map *map, struct csv *lines);
void street_map_free(struct street_map *map);

#endif
