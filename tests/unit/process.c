/* The scheduler, processes and events. */
#include "stage.h"

#include <pthread.h>

static const struct play plays[] = {
    {.scripts = {"a hold=2 until=5", "b hold=3 hold=0"},
     .diary = "2:a.hold.ok 3:b.hold.ok 3:b.hold.ok 5:a.until.ok"},
    /* Interrupts queue up, and none is lost. */
    {.scripts = {"a hold=9 hold=9 hold=1",
                 "b idle=2 interrupt=0/4 interrupt=0/5"},
     .diary = "2:a.hold.interrupted4 2:a.hold.interrupted5 3:a.hold.ok"},
    {.scripts = {"a interrupt=1/7", "b hold=1"},
     .diary = "0:b.hold.interrupted7"},
    {.scripts = {"a hold=inf", "b idle=4 interrupt=0/1"},
     .diary = "4:a.hold.interrupted1"},
    {.scripts = {"a idle=5", "b join=0/2 join=0 join=0 interrupt=0/1"},
     .diary = "2:b.join.timeout 5:b.join.ok 5:b.join.ok"},
    {.scripts = {"a hold=inf wait=0/2",
                 "b reschedule=0/9 reschedule=0/6 idle=7 reschedule=0/7"},
     .diary = "6:a.hold.ok 8:a.wait.timeout"},
    {.scripts = {"a wait=0 wait=0/2", "b wait=0/1 wait=0", "@c schedule=0/3"},
     .diary = "1:b.wait.timeout 3:a.wait.ok 3:b.wait.ok 5:a.wait.timeout"},
    {.scripts = {"a wait=0/9", "b schedule=0/3 schedule=0/5 idle=4 cancel=0"},
     .diary = "9:a.wait.timeout"},
    {.scripts = {"a any any any/1", "b schedule=0/4 schedule=1/2"},
     .diary = "2:a.any.ok1 4:a.any.ok0 5:a.any.timeout9"},
    {.scripts = {"a wait=0", "b hold=1"},
     .diary = "1:b.hold.ok",
     .status = TS_BLOCKED},
    {.scripts = {"a hold=1 stop hold=1"},
     .diary = "1:a.hold.ok",
     .status = TS_PAUSED},
};

START_TEST(follows_the_script)
{
    perform(&plays[_i]);
}
END_TEST

struct speaker {
    struct diary *diary;
    const char *word;
};

static void speak(ts_sim *sim, void *arg)
{
    const struct speaker *speaker = arg;

    note(speaker->diary, sim, speaker->word);
}

START_TEST(orders_by_time_rank_and_sequence)
{
    ts_sim *sim = ts_new(0);
    struct diary diary = {0};
    struct speaker words[] = {{&diary, "a"},
                              {&diary, "b"},
                              {&diary, "c"},
                              {&diary, "d"},
                              {&diary, "e"}};

    ts_at(sim, 2, speak, &words[4]);
    ts_spawn(sim, 1, 1, speak, &words[3]);
    ts_at(sim, 1, speak, &words[1]);
    ts_spawn(sim, 1, 0, speak, &words[2]);
    ts_spawn(sim, 1, -1, speak, &words[0]);
    ts_at(sim, -0.0, speak, &words[0]);

    ck_assert_int_eq(ts_run(sim, 1), TS_PAUSED);
    ck_assert_str_eq(diary.text, "0:a 1:a 1:b 1:c 1:d");
    ck_assert_int_eq(ts_run(sim, 1.5), TS_PAUSED);
    ck_assert_double_eq(ts_now(sim), 1.5);
    ck_assert_int_eq(ts_run(sim, INFINITY), TS_FINISHED);
    ck_assert_double_eq(ts_now(sim), 2);
    ts_free(sim);
}
END_TEST

struct sleeper {
    struct diary diary;
    ts_process process;
};

static void sleep_twice(ts_sim *sim, void *arg)
{
    struct sleeper *sleeper = arg;

    ts_hold(sim, INFINITY);
    note(&sleeper->diary, sim, "woken");
    ts_hold(sim, INFINITY);
}

static void wake_sleeper(ts_sim *sim, void *arg)
{
    struct sleeper *sleeper = arg;

    ck_assert(!ts_alive(ts_self(sim)));
    ck_assert(ts_reschedule(sleeper->process, 3));
    note(&sleeper->diary, sim, "light");
}

static void try_to_hold(ts_sim *sim, void *arg)
{
    struct sleeper *sleeper = arg;

    note(&sleeper->diary, sim, wake_name(ts_hold(sim, 1)));
}

/* Each of them comes next after the process blocks, so it borrows its stack. */
START_TEST(a_light_callback_is_ranked_and_is_no_process)
{
    ts_sim *sim = ts_new(0);
    struct sleeper sleeper = {0};
    struct speaker words[] = {{&sleeper.diary, "a"}, {&sleeper.diary, "b"}};

    sleeper.process = ts_spawn(sim, 0, 0, sleep_twice, &sleeper);
    ts_at_light(sim, 1, 0, wake_sleeper, &sleeper);
    ts_at_light(sim, 3, 1, speak, &words[1]);
    ts_at_light(sim, 3, -1, speak, &words[0]);
    ts_at_light(sim, 4, 0, try_to_hold, &sleeper);
    ts_at_light(sim, 5, 0, speak, &words[0]);
    ck_assert_int_eq(ts_run(sim, INFINITY), TS_FAILED);
    ck_assert_str_eq(sleeper.diary.text, "1:light 3:a 3:woken 3:b 4:misused");
    ts_free(sim);
}
END_TEST

static void free_event(ts_sim *sim, void *event)
{
    (void)sim;
    ts_event_free(event);
}

START_TEST(an_event_runs_its_actions_in_order_even_if_one_frees_it)
{
    ts_sim *sim = ts_new(0);
    ts_event *event = ts_event_new(sim);
    struct diary diary = {0};
    struct speaker words[] = {{&diary, "first"}, {&diary, "second"}};

    ts_event_on(event, speak, &words[0]);
    ts_event_on(event, free_event, event);
    ts_event_on(event, speak, &words[1]);
    ts_event_schedule(event, 3);
    ck_assert_int_eq(ts_run(sim, INFINITY), TS_FINISHED);
    ck_assert_str_eq(diary.text, "3:first 3:second");
    ts_free(sim);
}
END_TEST

static void record_frame(ts_sim *sim, void *frame)
{
    (void)sim;
    *(void **)frame = __builtin_frame_address(0);
}

START_TEST(stacks_are_reused_and_old_handles_stay_dead)
{
    ts_sim *sim = ts_new(0);
    void *frames[2] = {0};
    const ts_process first = ts_spawn(sim, 0, 0, record_frame, &frames[0]);

    ck_assert(ts_alive(first));
    ts_run(sim, INFINITY);

    const ts_process second = ts_spawn(sim, 1, 0, record_frame, &frames[1]);
    ck_assert_ptr_eq(second.task, first.task);
    ck_assert(!ts_alive(first) && !ts_alive((ts_process){0}));
    ck_assert(!ts_interrupt(first, NULL) && !ts_reschedule(first, 1));
    ts_run(sim, INFINITY);
    ck_assert_ptr_eq(frames[0], frames[1]);
    ts_free(sim);
}
END_TEST

static void sleep_for_ever(ts_sim *sim, void *frame)
{
    *(void **)frame = __builtin_frame_address(0);
    ts_hold(sim, INFINITY);
}

START_TEST(a_reset_clears_everything_but_the_stacks)
{
    ts_sim *sim = ts_new(0);
    void *frames[2] = {0};

    for (int i = 0; i < 2; i++) {
        ts_spawn(sim, 3, 0, sleep_for_ever, &frames[i]);
        ck_assert_int_eq(ts_run(sim, 5), TS_BLOCKED);
        ts_event_schedule(ts_event_new(sim), 9);
        ts_hold(sim, 1); /* misuse */
        ts_reset(sim);
        ck_assert(ts_now(sim) == 0 && ts_process_count(sim) == 0 &&
                  !ts_error(sim));
    }
    ck_assert_ptr_eq(frames[0], frames[1]);
    ts_free(sim);
}
END_TEST

enum { WALKERS = 20, STEPS = 500, THREADS = 4 };

static void walk(ts_sim *sim, void *steps)
{
    for (int i = 0; i < STEPS; i++) {
        ts_hold(sim, 1);
        ++*(long *)steps;
    }
}

static void *simulate(void *steps)
{
    ts_sim *sim = ts_new(0);

    for (int i = 0; i < WALKERS; i++)
        ts_spawn(sim, 0, 0, walk, steps);
    ts_run(sim, INFINITY);
    ts_free(sim);
    return NULL;
}

START_TEST(simulations_run_at_once_in_threads)
{
    pthread_t threads[THREADS];
    long steps[THREADS] = {0};

    for (int i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, simulate, &steps[i]),
                         0);
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        ck_assert_int_eq(steps[i], (long)WALKERS * STEPS);
    }
}
END_TEST

void add_process_tests(TCase *tests)
{
    tcase_add_loop_test(tests, follows_the_script, 0, CASES(plays));
    tcase_add_test(tests, orders_by_time_rank_and_sequence);
    tcase_add_test(tests, a_light_callback_is_ranked_and_is_no_process);
    tcase_add_test(tests,
                   an_event_runs_its_actions_in_order_even_if_one_frees_it);
    tcase_add_test(tests, stacks_are_reused_and_old_handles_stay_dead);
    tcase_add_test(tests, a_reset_clears_everything_but_the_stacks);
    tcase_add_test(tests, simulations_run_at_once_in_threads);
}
