/* The tests that roads.c registers with its own, and what they share. */
#ifndef TESTS_ROADS_H
#define TESTS_ROADS_H

#include "world.h"

void add_router_tests(TCase *tests);
void add_streets_tests(TCase *tests);
void add_on_roads_tests(TCase *tests);

/* A square grid of streets on the equator, with blocks of 222 m. */
enum { TOWN_SIDE = 11 };

struct point town_junction(double x, double y);
/* As OPL, to be freed. With `rng`, some streets are one-way or closed. */
char *town_streets(ts_rng *rng);

/* Loads a world to drive on the streets of an OPL text, which it frees. */
void world_load_on(struct world *world, char *streets);

#endif
