/* The seats and wheelchair places of each taxi. */
#ifndef FLEET_ROOM_H
#define FLEET_ROOM_H

#include "fleet/request.h"
#include "fleet/scenario.h"

struct rooms {
    const struct roster *roster; /* or null */
    uint16_t seats;
    double accessible; /* the share of the rest that have a wheelchair place */
    /* The most seats in any taxi, and in any that takes a wheelchair. */
    uint16_t largest, largest_accessible;
    struct load most_accessible; /* of the taxi that takes the most of them */
};

struct rooms rooms_of(const struct scenario *scenario,
                      const struct settings *settings);
double accessible_among(double taxis, double share);
struct load room_in(const struct rooms *rooms, uint32_t taxi);
/* As much of a party as one taxi can take; or all, if none takes any. */
struct load first_part(const struct rooms *rooms, struct load party);

#endif
