/* The travel model: where places are, and how long it takes to get there. */
#ifndef FLEET_SPACE_H
#define FLEET_SPACE_H

#include "fleet/atlas.h"
#include "fleet/network.h"

#include <taxisim.h>

#define ASSUMED_SPEED (20 / 3.6)

enum space_kind {
    SPACE_COORDINATES,
    SPACE_LEARNED_ZONES,
    SPACE_DRAWN_ZONES,
    SPACE_NETWORK
};

/* In a plane the node is 0; in a network the point is. */
struct spot {
    struct point point;
    uint32_t node;
    uint32_t zone; /* where there are zones; between two, the nearer */
};

/* Runs share a space. One with another speed takes a shallow copy. */
struct space {
    enum space_kind kind;
    const struct demand *demand;
    double speeds[HOURS_A_DAY]; /* units of the plane a second */
    double usual_speed;
    bool speed_is_fitted;
    struct fit fit;
    struct atlas atlas;
    struct network network;
};

/* `links` may be null. With `speed_given`, the plane must be in metres. */
bool space_build(struct space *space, const struct demand *demand,
                 const struct links *links, bool speed_given,
                 struct failure *failure);
void space_free(struct space *space);
void space_set_speed(struct space *space, double speed);

/* A place's spot. Within a zone it is drawn from the stream (seed, stream). */
struct spot space_locate(const struct space *space, struct place place,
                         uint64_t seed, uint64_t stream);
/* The length of a ride that was not recorded. */
double space_ride(const struct space *space, const struct trip *trip,
                  double time);

static inline double space_drive(const struct space *space, struct spot from,
                                 struct spot to, double speed)
{
    if (space->kind == SPACE_NETWORK)
        return network_time(&space->network, from.node, to.node);
    return distance(from.point, to.point) / speed;
}

/* An empty drive, which can be broken off. */
struct leg {
    struct spot from, to;
    double start, end;
};

/*
 * Where a taxi on a leg can next change course, and in `delay` how long until
 * it is there: on a link it cannot turn round. Time must not go back.
 */
struct spot leg_position(const struct space *space, struct leg *leg, double now,
                         double *delay);

#endif
