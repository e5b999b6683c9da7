/* Sends parked taxis from districts with too many to those with too few. */
#ifndef FLEET_REPOSITION_H
#define FLEET_REPOSITION_H

#include "fleet/fleet.h"

struct districts *districts_new(const struct fleet *fleet);
void districts_free(struct districts *districts);

/* Call after each change of a taxi's state. */
void districts_track(const struct taxi *taxi, enum taxi_state before);
/* Call after each request has been offered to the dispatcher. */
void districts_respond(struct fleet *fleet, const struct rider *rider);

#endif
