/* What the unit tests share. */
#ifndef TESTS_TEST_H
#define TESTS_TEST_H

#include "config.h"

#include <check.h>
#include <taxisim.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

void add_queue_tests(TCase *tests);
void add_process_tests(TCase *tests);
void add_sharing_tests(TCase *tests);
void add_misuse_tests(TCase *tests);
void add_random_tests(TCase *tests);

/* A diary of "time:word" entries, for asserting on the order of events. */
struct diary {
    char text[512];
};

void note(struct diary *diary, const ts_sim *sim, const char *word);
const char *wake_name(ts_wake why);

#endif
