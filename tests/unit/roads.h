/* The tests that roads.c registers with its own. */
#ifndef TESTS_ROADS_H
#define TESTS_ROADS_H

#include "test.h"

void add_router_tests(TCase *tests);

#endif
