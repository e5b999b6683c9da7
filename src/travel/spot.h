/* Where a taxi or rider is, what a drive costs, and a search by drive. */
#ifndef TRAVEL_SPOT_H
#define TRAVEL_SPOT_H

#include "base/geo.h"

#include <stdbool.h>

/* In a plane the node is 0; in a matrix the point is. */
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
};

/* Where a taxi can next change course, and how long until it is there. */
struct position {
    struct spot spot;
    double delay;
};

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
    double speed;     /* of the hour; see struct travel */
    double reach;     /* nothing farther than this drive is wanted, */
    double tie_reach; /* and from this drive on, */
    uint32_t tie_key; /* only keys below this one */
    void (*visit)(struct search *search, const struct entry *entry,
                  double drive);
};

#endif
