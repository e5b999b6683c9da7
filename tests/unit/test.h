/* What the unit tests share. */
#ifndef TESTS_TEST_H
#define TESTS_TEST_H

#include "config.h"

#include <check.h>
#include <taxisim.h>

#define CASES(array) ((int)(sizeof(array) / sizeof *(array)))

void add_queue_tests(TCase *tests);
void add_process_tests(TCase *tests);
void add_control_tests(TCase *tests);
void add_sharing_tests(TCase *tests);
void add_wants_tests(TCase *tests);
void add_misuse_tests(TCase *tests);
void add_random_tests(TCase *tests);
void add_statistics_tests(TCase *tests);
void add_values_tests(TCase *tests);
void add_reading_tests(TCase *tests);
void add_records_tests(TCase *tests);
void add_travel_tests(TCase *tests);
void add_zones_tests(TCase *tests);
void add_gaps_tests(TCase *tests);
void add_roads_tests(TCase *tests);
void add_router_tests(TCase *tests);
void add_streets_tests(TCase *tests);
void add_on_roads_tests(TCase *tests);
void add_plans_tests(TCase *tests);
void add_matching_tests(TCase *tests);
void add_dispatch_tests(TCase *tests);
void add_pool_tests(TCase *tests);
void add_invariants_tests(TCase *tests);
void add_erlang_tests(TCase *tests);
void add_line_tests(TCase *tests);
void add_cover_tests(TCase *tests);
void add_bound_tests(TCase *tests);

#endif
