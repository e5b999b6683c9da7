/* Where a taxi or rider is, what a drive costs, and a search by drive. */
#ifndef TRAVEL_SPOT_H
#define TRAVEL_SPOT_H

#include "base/geo.h"

#include <stdbool.h>

/* In a plane the node is 0; in a matrix the point is. Roads use both. */
struct spot {
    struct point point;
    uint32_t node;
    uint32_t zone; /* where there are zones; between two, the nearer */
};

/* Seconds are infinite if there is no route, and metres NaN if unknown. */
struct cost {
    double seconds, metres;
};

/* A drive under way. A model may move `from` and `start` along with it. */
struct leg {
    struct spot from, to;
    double start, end;
    /* On roads, how far it is known to have got. Starts as {0}. */
    struct headway {
        uint32_t node;
        double time;     /* at which it is there */
        uint64_t left;   /* the weight of the way from there */
        double slowness; /* seconds taken for each second of a weight */
    } headway;
};

/* Where a taxi can next change course, and how long until it is there. */
struct position {
    struct spot spot;
    double delay;
};

/* About how long it takes to cross a district; also how often to reposition. */
#define DISTRICT_DRIVE (7.0 * MINUTE)

/* A taxi or rider in an index. */
struct entry {
    struct point point;
    uint32_t key; /* unique; orders ties, or age */
    uint32_t id;
};

/* The visitor narrows a search as it goes, by lowering the three limits. */
struct search {
    struct spot at;
    bool inbound; /* entries drive to `at`, not the reverse */
    bool oldest_first;
    bool wants_no_drives; /* so the visitor may be given 0 */
    double speed;         /* of the hour; see struct travel */
    double reach;         /* nothing farther than this drive is wanted, */
    double tie_reach;     /* and from this drive on, */
    uint32_t tie_key;     /* only keys below this one */
    void (*visit)(struct search *search, const struct entry *entry,
                  double drive);
};

#endif
