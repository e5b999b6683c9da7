/* Fits a model on roads to the recorded rides, and judges it. */
#ifndef TRAVEL_ROADS_LESSONS_H
#define TRAVEL_ROADS_LESSONS_H

#include "travel/roads/roadmap.h"
#include "travel/travel.h"

/*
 * The model must be able to locate places. This gives it a router, its times
 * on and off the roads, and its fit. Fails as router_build() does.
 */
bool learn_from_rides(struct travel *travel, const struct roadmap *roadmap);

#endif
