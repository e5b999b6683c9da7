#include "test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void note(struct diary *diary, const ts_sim *sim, const char *word)
{
    const size_t used = strlen(diary->text);

    snprintf(diary->text + used, sizeof diary->text - used, "%s%g:%s",
             used ? " " : "", ts_now(sim), word);
}

const char *wake_name(ts_wake why)
{
    static const char *const names[] = {"ok", "timeout", "interrupted",
                                        "preempted", "misused"};

    return names[why];
}

int main(void)
{
    static const struct {
        const char *name;
        void (*add)(TCase *tests);
    } groups[] = {
        {"queue", add_queue_tests},       {"process", add_process_tests},
        {"sharing", add_sharing_tests},   {"misuse", add_misuse_tests},
        {"random", add_random_tests},     {"values", add_values_tests},
        {"reading", add_reading_tests},   {"records", add_records_tests},
        {"travel", add_travel_tests},     {"matching", add_matching_tests},
        {"dispatch", add_dispatch_tests}, {"invariants", add_invariants_tests},
        {"erlang", add_erlang_tests},     {"statistics", add_statistics_tests},
        {"roads", add_roads_tests},       {"gaps", add_gaps_tests},
        {"zones", add_zones_tests},       {"plans", add_plans_tests},
        {"pool", add_pool_tests},         {"bound", add_bound_tests},
        {"cover", add_cover_tests},
        {"line", add_line_tests},
    };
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
