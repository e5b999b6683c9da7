/* What OpenStreetMap's tags allow a taxi to do. */
#ifndef INPUT_OSM_TAGS_H
#define INPUT_OSM_TAGS_H

#include "input/cell.h"

enum { ROAD_CLASSES = 15 };

struct way_rules {
    bool forward, backward; /* along its nodes, and against them */
    bool stopping;          /* riders live and work along it */
    unsigned char class;    /* below ROAD_CLASSES */
    float speed;            /* in free flow, in metres a second */
};

/* Tags are as in OPL: "highway=primary,maxspeed=25%20%mph". */

/* False if it is no road, or is closed to taxis. */
bool way_rules_of(struct cell tags, struct way_rules *rules);
bool node_blocks(struct cell tags);

#endif
