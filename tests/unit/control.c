/* Stepping, tracing, names and results, and who interrupted. */
#include "stage.h"

#include <stdio.h>

static void nap_twice(ts_sim *sim, void *result)
{
    ts_hold(sim, 1);
    ts_hold(sim, 2);
    ts_set_result(sim, result);
}

START_TEST(a_step_runs_one_event)
{
    static const double times[] = {4, 5, 7};
    ts_sim *sim = ts_new(0);

    ts_spawn(sim, 4, 0, nap_twice, NULL);
    for (int i = 0; i < CASES(times); i++) {
        ck_assert_double_eq(ts_peek(sim), times[i]);
        ck_assert_double_eq(ts_now(sim), i ? times[i - 1] : 0);
        ck_assert_int_eq(ts_step(sim), i < 2 ? TS_PAUSED : TS_FINISHED);
    }
    ck_assert(ts_peek(sim) == INFINITY && ts_step(sim) == TS_FINISHED);
    ck_assert_double_eq(ts_now(sim), 7);
    ts_free(sim);
}
END_TEST

static void kill_other(ts_sim *sim, void *process)
{
    (void)sim;
    ts_kill(*(ts_process *)process);
}

static void write_down(const ts_sim *sim, ts_happening what, ts_process who,
                       void *diary)
{
    static const char *const verbs[] = {"starts", "resumes",  "ends",
                                        "killed", "callback", "fires"};
    char entry[32];

    snprintf(entry, sizeof entry, "%s.%s", ts_name(who), verbs[what]);
    note(diary, sim, entry);
}

START_TEST(a_tracer_sees_everything_by_name)
{
    ts_sim *sim = ts_new(0);
    struct diary diary = {0};
    ts_process victim = ts_spawn(sim, 4, 0, nap_twice, NULL);

    ts_set_name(ts_spawn(sim, 0, 0, nap_twice, NULL), "a");
    ts_set_name(victim, "old");
    ts_set_name(victim, "b");
    ts_at_light(sim, 4.5, 0, kill_other, &victim);
    ts_event_schedule(ts_event_new(sim), 6);
    ts_trace(sim, write_down, &diary);
    ck_assert_int_eq(ts_run(sim, INFINITY), TS_FINISHED);
    ck_assert_str_eq(diary.text,
                     "0:a.starts 1:a.resumes 3:a.resumes 3:a.ends "
                     "4:b.starts 4.5:.callback 4.5:b.killed 6:.fires");
    ts_free(sim);
}
END_TEST

START_TEST(results_and_values_last_until_dropped)
{
    ts_sim *sim = ts_new(0);
    ts_event *event = ts_event_new(sim);
    char token = 0;
    const ts_process first = ts_spawn(sim, 0, 0, nap_twice, &token);

    ts_event_latch(event, 2, &token);
    ts_run(sim, 1);
    ck_assert(!ts_result(first) && !ts_event_value(event));
    ts_run(sim, 5);
    ts_spawn(sim, 5, 0, nap_twice, sim);
    ts_run(sim, INFINITY);
    ck_assert(!ts_alive(first) && ts_result(first) == &token);
    ck_assert(ts_event_fired(event) && ts_event_value(event) == &token);
    ck_assert(!ts_kill(first) && !ts_result(first));
    ck_assert_ptr_eq(ts_spawn(sim, 9, 0, nap_twice, NULL).task, first.task);
    ts_free(sim);
}
END_TEST

static void complain_of_the_usurper(ts_sim *sim, void *resource)
{
    ts_resource_preempt(resource, -(int)ts_now(sim), INFINITY);
    if (ts_hold(sim, 9) == TS_PREEMPTED)
        ts_abort(sim, ts_name(ts_interrupter(sim)));
}

START_TEST(a_victim_knows_who_preempted_it)
{
    ts_sim *sim = ts_new(0);
    ts_resource *resource = ts_resource_new(sim, 1);

    ts_set_name(ts_spawn(sim, 0, 0, complain_of_the_usurper, resource), "weak");
    ts_set_name(ts_spawn(sim, 2, 0, complain_of_the_usurper, resource),
                "strong");
    ck_assert_int_eq(ts_run(sim, INFINITY), TS_FAILED);
    ck_assert_str_eq(ts_error(sim), "ts_abort: strong (at time 2, in weak)");
    ts_free(sim);
}
END_TEST

static void sleep_at(ts_sim *sim, void *frame)
{
    *(void **)frame = __builtin_frame_address(0);
    ts_hold(sim, INFINITY);
}

START_TEST(a_killed_process_hands_on_its_stack)
{
    ts_sim *sim = ts_new(0);
    void *frames[2] = {0};

    for (int i = 0; i < 2; i++) {
        const ts_process sleeper = ts_spawn(sim, 0, 0, sleep_at, &frames[i]);

        ck_assert_int_eq(ts_run(sim, INFINITY), TS_BLOCKED);
        ck_assert(ts_kill(sleeper));
    }
    ck_assert_ptr_eq(frames[0], frames[1]);
    ts_free(sim);
}
END_TEST

void add_control_tests(TCase *tests)
{
    tcase_add_test(tests, a_step_runs_one_event);
    tcase_add_test(tests, a_tracer_sees_everything_by_name);
    tcase_add_test(tests, results_and_values_last_until_dropped);
    tcase_add_test(tests, a_victim_knows_who_preempted_it);
    tcase_add_test(tests, a_killed_process_hands_on_its_stack);
}
