/* A request: all that a rider says on calling, and nothing of what follows. */
#ifndef FLEET_REQUEST_H
#define FLEET_REQUEST_H

#include "travel/spot.h"

/* What a party takes up, or a taxi has room for. */
struct load {
    uint16_t passengers, wheelchairs;
};

#define NO_SEAT_LIMIT UINT16_MAX

static inline bool fits_beside(struct load load, struct load aboard,
                               struct load room)
{
    return load.passengers + aboard.passengers <= room.passengers &&
           load.wheelchairs + aboard.wheelchairs <= room.wheelchairs;
}

static inline bool fits_in(struct load load, struct load room)
{
    return fits_beside(load, (struct load){0}, room);
}

/* `sign` is 1 to add and -1 to take away. */
static inline struct load load_with(struct load load, struct load other,
                                    int sign)
{
    return (struct load){
        (uint16_t)(load.passengers + sign * other.passengers),
        (uint16_t)(load.wheelchairs + sign * other.wheelchairs)};
}

struct request {
    double time;     /* the earliest pickup, from which its wait counts */
    double notice;   /* how long before that it was booked; 0 for a hail */
    double deadline; /* the latest pickup, included */
    struct spot origin, dest;
    struct load load;
    uint32_t trip;        /* its index in the demand */
    uint32_t number;      /* among those that count, in time order */
    uint16_t copy;        /* 0 for the trip itself; --scale makes more */
    uint16_t part, party; /* from 0, if the party of that many was split */
    bool counts;          /* and is not in a warm-up */
    bool is_early_copy;   /* made for the warm-up, an hour before its trip */
};

#endif
