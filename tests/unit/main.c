#include "test.h"

/* A group a file. CK_RUN_CASE=NAME runs only those of that name. */
static const struct {
    const char *name;
    void (*add)(TCase *tests);
} groups[] = {
    {"queue", add_queue_tests},
    {"process", add_process_tests},
    {"process", add_control_tests},
    {"sharing", add_sharing_tests},
    {"wants", add_wants_tests},
    {"misuse", add_misuse_tests},
    {"random", add_random_tests},
    {"statistics", add_statistics_tests},
    {"values", add_values_tests},
    {"reading", add_reading_tests},
    {"records", add_records_tests},
    {"travel", add_travel_tests},
    {"zones", add_zones_tests},
    {"gaps", add_gaps_tests},
    {"roads", add_roads_tests},
    {"router", add_router_tests},
    {"streets", add_streets_tests},
    {"on_roads", add_on_roads_tests},
    {"plans", add_plans_tests},
    {"matching", add_matching_tests},
    {"dispatch", add_dispatch_tests},
    {"pool", add_pool_tests},
    {"invariants", add_invariants_tests},
    {"erlang", add_erlang_tests},
    {"line", add_line_tests},
    {"cover", add_cover_tests},
    {"bound", add_bound_tests},
};

int main(void)
{
    Suite *suite = suite_create("taxisim");

    for (int i = 0; i < CASES(groups); i++) {
        TCase *tests = tcase_create(groups[i].name);

        tcase_set_timeout(tests, 300); /* for hangs, even under Valgrind */
        groups[i].add(tests);
        suite_add_tcase(suite, tests);
    }

    SRunner *runner = srunner_create(suite);
    srunner_set_tap(runner, "-");
    srunner_run_all(runner, CK_SILENT);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
