/* Waiting for any or all of several things, latches, conditions and kills. */
#include "stage.h"

static const struct play plays[] = {
    /* A latch lets late waiters through, until it is cancelled. */
    {.scripts = {"a wait=0 idle=1 wait=0 any cancel=0 wait=0/1", "b latch=0/2"},
     .diary = "2:a.wait.ok 3:a.wait.ok 3:a.any.ok0 4:a.wait.timeout"},
    /* A free counter or the sell-out. Only one is granted. */
    {1,
     {"a request idle=2 latch=0/2 release", "b +event=0 +units=1 first idle=1",
      "c +event=1 +units=1 first",
      "d idle=3 +event=0 +units=1 first request/0"},
     .diary = "0:a.request.ok 2:b.first.ok10 2:c.first.ok01 3:d.first.ok10 "
              "3:d.request.ok"},
    /* More wants than are kept on the stack. */
    {1,
     {"a +event=0 +event=1 +end=1 +get +units=1 +draw=1 all",
      "b schedule=0/1 latch=1/6 idle=2 put=7 fill=1 idle=1"},
     .diary = "2:b.put.ok 2:b.fill.ok 6:a.all.ok111711"},
    /* What was met before a timeout is kept, but not what was pre-empted. */
    {1, {"a +units=1 +event=0 all/2 release"}, .diary = "2:a.all.timeout10"},
    {1,
     {"a +units=1/5 +event=0 all", "b idle=1 preempt=0"},
     .diary = "1:b.preempt.ok 1:a.all.preempted00"},
    {1,
     {"a put=1 +put=2 +get all get"},
     .diary = "0:a.put.ok 0:a.all.ok21 0:a.get.ok2"},
    {.scripts = {"a first all"}, .diary = "0:a.first.ok 0:a.all.ok"},
    /* Several units: a small request waits behind a large one. */
    {3,
     {"a +units=2 all idle=1 release idle=1 release",
      "b +units=3 all idle=1 release=3 idle=9", "c request"},
     .diary = "0:a.all.ok1 2:b.all.ok1 3:c.request.ok"},
    {3,
     {"a request idle=9", "b +units=3 all/2", "c request", "d request=-1/0"},
     .diary = "0:a.request.ok 0:d.request.ok 2:b.all.timeout0 2:c.request.ok"},
    /* Nobody is evicted in vain, and what is left over is passed on. */
    {3,
     {"a +units=2/5 all hold=9", "b request=0 idle=9", "c request=7",
      "d idle=1 +seize=3/1 all/0 +seize=1/1 all idle=5"},
     .diary = "0:a.all.ok1 0:b.request.ok 1:d.all.timeout0 1:d.all.ok1 "
              "1:a.hold.preempted 1:c.request.ok"},
    /* Items leave by priority, then by arrival. */
    {9,
     {"a put=1 +put=2/-1 +put=3/4 +put=4/-1 all get get get get"},
     .diary = "0:a.put.ok 0:a.all.ok234 0:a.get.ok2 0:a.get.ok4 0:a.get.ok1 "
              "0:a.get.ok3"},
    /* A choosy getter holds nobody up, and can take from a blocked putter. */
    {1,
     {"a +get=5 all", "b get", "c put=1 put=2 put=5 put=3 put=4",
      "d idle=1 +get=3 all idle=1 get"},
     .diary = "0:c.put.ok 0:c.put.ok 0:c.put.ok 0:b.get.ok1 0:a.all.ok5 "
              "1:d.all.ok3 1:c.put.ok 2:d.get.ok2 2:c.put.ok"},
    /* A condition still holds when its waiter resumes. */
    {9,
     {"a +above=2 all draw=3", "b +above=2 all",
      "c fill=1 idle=1 fill=2 idle=1 fill=3"},
     .diary = "0:c.fill.ok 1:c.fill.ok 1:a.all.ok1 1:a.draw.ok 2:c.fill.ok "
              "2:b.all.ok1"},
    /* With an event, it is tested only when that fires. */
    {9,
     {"a +signalled=2 all", "b schedule=0/1 idle=2 fill=3 schedule=0/4"},
     .diary = "2:b.fill.ok 4:a.all.ok1"},
    {9,
     {"a +signalled=2 +event=0 first idle=2",
      "b schedule=0/1 idle=2 discard=0"},
     .diary = "1:a.first.ok01"},
    {.scripts = {"a +above=2 all"}, .diary = "", .status = TS_BLOCKED},
    /* A kill releases units, wakes joiners and unblocks the queue. */
    {1,
     {"a request hold=9", "b request", "c join=0", "d idle=1 kill=0 kill=0"},
     .diary = "0:a.request.ok 1:b.request.ok 1:c.join.ok"},
    {2,
     {"a request idle=9", "b +units=2 +get +event=0 +event=1 +end=0 all",
      "c request", "d idle=1 kill=1"},
     .diary = "0:a.request.ok 1:c.request.ok"},
    {9,
     {"a fill=3 draw=9", "b draw=1", "c idle=1 kill=0"},
     .diary = "0:a.fill.ok 1:b.draw.ok"},
    /* An item that was on its way to the victim is not lost. */
    {1,
     {"a get", "b put=4 put=5 kill=0 get get"},
     .diary = "0:b.put.ok 0:b.put.ok 0:b.get.ok4 0:b.get.ok5"},
    {1,
     {"a kill=1 request kill=0 hold=1", "b hold=1", "c request hold=1"},
     .diary = "0:a.request.ok 0:c.request.ok 1:c.hold.ok"},
    {1, {"a +units=2 all"}, "", TS_FAILED, "that many units"},
    {1,
     {"@a +units=1 all/0"},
     "0:@a.all.misused0",
     TS_FAILED,
     "only a process"},
    {1, {"a +event=0/nan first"}, "", TS_FAILED, "ts_wait_any: the priority"},
    {1, {"a +nothing all"}, "", TS_FAILED, "must name one thing"},
    {2, {"a request release=2"}, "0:a.request.ok", TS_FAILED, "does not hold"},
};

START_TEST(follows_the_script)
{
    perform(&plays[_i]);
}
END_TEST

enum { CROWD = 30, UNITS = 5 };

struct melee {
    ts_rng rng;
    ts_resource *resource;
    ts_store *store;
    ts_process crowd[CROWD];
    long items; /* put, less received */
    long turns;
};

static bool is_odd(const void *item, void *crowd)
{
    return ((const ts_process *)item - (ts_process *)crowd) % 2 == 1;
}

static void jostle(ts_sim *sim, void *arg)
{
    struct melee *melee = arg;
    ts_rng *rng = &melee->rng;

    for (;; melee->turns++) {
        const bool put = ts_below(rng, 2);
        ts_want wants[] = {
            {.resource = melee->resource,
             .units = 1 + ts_below(rng, UNITS),
             .priority = (double)ts_below(rng, 4),
             .preempt = ts_below(rng, 3) == 0},
            {.store = melee->store,
             .filter = ts_below(rng, 2) ? is_odd : NULL,
             .arg = melee->crowd},
        };

        if (put)
            melee->items +=
                ts_store_put(melee->store, &melee->crowd[ts_below(rng, CROWD)],
                             0) == TS_OK;
        (ts_below(rng, 2) ? ts_wait_any : ts_wait_all)(
            sim, wants, 2, (double)ts_below(rng, 4));
        melee->items -= wants[1].met;
        if (ts_hold(sim, (double)ts_below(rng, 3)) != TS_PREEMPTED &&
            wants[0].met)
            ts_resource_release_units(melee->resource, wants[0].units);
        ck_assert_uint_eq(ts_resource_held(melee->resource, ts_self(sim)), 0);
    }
}

/* Runs on the stack of whoever blocked last, who may be its victim. */
static void replace_one(ts_sim *sim, void *arg)
{
    struct melee *melee = arg;
    ts_process *victim = &melee->crowd[ts_below(&melee->rng, CROWD)];
    size_t held = 0;

    ck_assert(ts_kill(*victim));
    *victim = ts_spawn(sim, ts_now(sim), 0, jostle, melee);
    for (int i = 0; i < CROWD; i++)
        held += ts_resource_held(melee->resource, melee->crowd[i]);
    ck_assert(held == ts_resource_in_use(melee->resource) && held <= UNITS);
    ts_at_light(sim, ts_now(sim) + (double)ts_below(&melee->rng, 2), 0,
                replace_one, melee);
}

/* The second round is traced, which takes the scheduler's other path. */
static void ignore(const ts_sim *sim, ts_happening what, ts_process who,
                   void *arg)
{
    (void)sim;
    (void)what;
    (void)who;
    (void)arg;
}

START_TEST(a_melee_loses_no_unit_and_no_item)
{
    long turns[2];

    for (int round = 0; round < 2; round++) {
        ts_sim *sim = ts_new(0);
        struct melee melee = {.resource = ts_resource_new(sim, UNITS),
                              .store = ts_store_new(sim, _i)};

        ts_rng_seed(&melee.rng, 3, _i);
        for (int i = 0; i < CROWD; i++)
            melee.crowd[i] = ts_spawn(sim, 0, 0, jostle, &melee);
        ts_at_light(sim, 1, 0, replace_one, &melee);
        ts_trace(sim, round ? ignore : NULL, NULL);
        ck_assert_msg(ts_run(sim, 500) == TS_PAUSED, "%s", ts_error(sim));
        for (int i = 0; i < CROWD; i++)
            ts_kill(melee.crowd[i]);
        ck_assert_uint_eq(ts_resource_in_use(melee.resource), 0);
        ck_assert_uint_eq(ts_resource_waiting(melee.resource), 0);
        ck_assert_int_eq(ts_store_count(melee.store), melee.items);
        turns[round] = melee.turns;
        ts_free(sim);
    }
    ck_assert(turns[0] > 3000 && turns[1] == turns[0]);
}
END_TEST

void add_wants_tests(TCase *tests)
{
    tcase_add_loop_test(tests, follows_the_script, 0, CASES(plays));
    tcase_add_loop_test(tests, a_melee_loses_no_unit_and_no_item, 0, 4);
}
