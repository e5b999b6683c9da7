/* The travel models, one file each. Each fills in a prepared struct travel. */
#ifndef TRAVEL_MODELS_H
#define TRAVEL_MODELS_H

#include "travel/travel.h"

/* travel.c: with no model yet, and nothing learned. */
struct travel plain_travel(const struct demand *demand);

/* coordinates.c */
void use_coordinates(struct travel *travel, bool speed_given);
/* A sample of the rides that say something, with their lengths. To be freed. */
struct ride *telling_rides(const struct demand *demand, size_t *count);
/* zones.c: with a speed, or no ride to learn from, zones all need centres. */
void use_zones(struct travel *travel, bool speed_given);
/* matrix.c: false if the links are a graph, unless even that is wanted. */
bool use_matrix(struct travel *travel, const struct links *links,
                bool even_a_graph);
/* roads/linked.c */
bool use_graph(struct travel *travel, const struct travel_input *input,
               struct failure *failure);
/* link_checks.c: once either model of the links is in place. */
bool check_links(const struct travel *travel, const struct links *links,
                 struct failure *failure);
/* roads/streets.c: replaces the model that is in place, if it does better. */
bool use_roads(struct travel *travel, const struct travel_input *input,
               struct failure *failure);

#endif
