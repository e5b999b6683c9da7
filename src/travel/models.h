/* The travel models, one file each. Each fills in a prepared struct travel. */
#ifndef TRAVEL_MODELS_H
#define TRAVEL_MODELS_H

#include "travel/travel.h"

/* coordinates.c */
void use_coordinates(struct travel *travel, bool speed_given);
/* zones.c: the first is false if there is no ride to learn from. */
bool use_learned_zones(struct travel *travel);
void use_zone_centres(struct travel *travel);
/* matrix.c */
void use_matrix(struct travel *travel, const struct links *links);

#endif
