/* An invented town, as OpenStreetMap would give it. */
#ifndef TESTS_TOWN_H
#define TESTS_TOWN_H

#include "world.h"

/* A square grid of streets on the equator, with blocks of 222 m. */
enum { TOWN_SIDE = 11 };

struct point town_junction(double x, double y);
/* As OPL, to be freed. With `rng`, some streets are one-way or closed. */
char *town_streets(ts_rng *rng);

/* Loads a world to drive on the streets of an OPL text, which it frees. */
void world_load_on(struct world *world, char *streets);

#endif
