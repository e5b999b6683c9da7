/* Finds rides' routes and roads' times by turns, each from the other. */
#ifndef TRAVEL_ROADS_LEARN_H
#define TRAVEL_ROADS_LEARN_H

#include "travel/roads/pace.h"
#include "travel/roads/router.h"

/*
 * Builds a router on the learned times, or on those of free flow if there is no
 * ride. Each ride joins two different nodes. Fails as router_build() does.
 */
bool learn_roads(struct router *router, double *overhead,
                 const struct roadmap *roadmap, const struct road_ride rides[],
                 size_t count, bool ends_are_known);

#endif
