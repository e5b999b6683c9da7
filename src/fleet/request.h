/* A request: all that a rider says on calling, and nothing of what follows. */
#ifndef FLEET_REQUEST_H
#define FLEET_REQUEST_H

#include "travel/spot.h"

struct request {
    double time;
    double deadline; /* the latest pickup, included */
    struct spot origin, dest;
    uint32_t trip;      /* its index in the demand */
    uint16_t copy;      /* 0 for the trip itself; --scale makes more */
    bool counts;        /* and is not in a warm-up */
    bool is_early_copy; /* made for the warm-up, an hour before its trip */
};

#endif
