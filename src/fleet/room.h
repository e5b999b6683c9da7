/* The seats and wheelchair places of each taxi. */
#ifndef FLEET_ROOM_H
#define FLEET_ROOM_H

#include "fleet/request.h"
#include "fleet/scenario.h"

enum { MOST_PLACES = 32 }; /* that one part of a party takes */

struct rooms {
    const struct roster *roster; /* or null */
    uint16_t seats;
    double accessible; /* the share of the rest that have a wheelchair place */
    /* The most seats in any taxi with at least so many places; or 0. */
    uint16_t seats_with[MOST_PLACES + 1];
};

struct rooms rooms_of(const struct scenario *scenario,
                      const struct settings *settings);
double accessible_among(double taxis, double share);
struct load room_in(const struct rooms *rooms, uint32_t taxi);
/* As much of a party as one taxi can take; or all, if none takes any. */
struct load first_part(const struct rooms *rooms, struct load party);

#endif
