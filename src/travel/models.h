/* The travel models, one file each. Each fills in a prepared struct travel. */
#ifndef TRAVEL_MODELS_H
#define TRAVEL_MODELS_H

#include "travel/travel.h"

/* coordinates.c */
void use_coordinates(struct travel *travel, bool speed_given);
/* zones.c: with no ride to learn from, or a speed, every zone needs a centre. */
void use_zones(struct travel *travel, bool speed_given);
/* matrix.c */
void use_matrix(struct travel *travel, const struct links *links);

#endif
