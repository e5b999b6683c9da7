/* Resources, stores and levels. */
#include "stage.h"

static const struct play plays[] = {
    /* Priority first, then arrival; a process that ends gives its unit up. */
    {1,
     {"a request idle=2", "b request=5 idle=1", "c request=1 idle=1",
      "d request=1 idle=1"},
     .diary = "0:a.request.ok 2:c.request.ok 3:d.request.ok 4:b.request.ok"},
    /* The releaser cannot barge ahead of a waiter. */
    {1,
     {"a request idle=2 release request/0 request/1", "b request idle=5"},
     .diary = "0:a.request.ok 2:a.request.timeout 2:b.request.ok "
              "3:a.request.timeout"},
    /* The weakest holder loses, and of equals the latest; never an equal. */
    {2,
     {"a request=3 hold=5", "b request=3 hold=5",
      "c idle=1 preempt=3/0 preempt=2 idle=9"},
     .diary =
         "0:a.request.ok 0:b.request.ok 1:c.preempt.timeout 1:c.preempt.ok "
         "1:b.hold.preempted 5:a.hold.ok"},
    /* A unit granted in the instant of an interrupt is kept. */
    {1,
     {"a request idle=1 release interrupt=1/2", "b request hold=1 release"},
     .diary = "0:a.request.ok 1:b.request.ok 1:b.hold.interrupted2"},
    /* Pre-empted before hearing of it, b may still release. */
    {1,
     {"a request idle=1 release preempt=-1 idle=3", "b request release hold=1"},
     .diary = "0:a.request.ok 1:a.preempt.ok 1:b.request.ok 2:b.hold.ok"},
    {1,
     {"a request idle=3", "b request", "c idle=1 interrupt=1/6 request"},
     .diary = "0:a.request.ok 1:b.request.interrupted6 3:c.request.ok"},
    {1,
     {"a put=1 put=2/1 put=3", "b idle=2 get get get/1"},
     .diary = "0:a.put.ok 1:a.put.timeout 2:b.get.ok1 2:b.get.ok3 2:a.put.ok "
              "3:b.get.timeout"},
    {0,
     {"a put=4 idle=2 put=5", "b idle=1 get get"},
     .diary = "1:b.get.ok4 1:a.put.ok 3:a.put.ok 3:b.get.ok5"},
    {1, {"a get", "@b put=8"}, .diary = "0:@b.put.ok 0:a.get.ok8"},
    {10,
     {"a fill=8 fill=6", "b idle=1 draw=3 idle=1 draw=2 draw=9.5/1"},
     .diary =
         "0:a.fill.ok 1:b.draw.ok 2:b.draw.ok 2:a.fill.ok 3:b.draw.timeout"},
    /* A small draw waits behind a large one, until that gives up. */
    {10,
     {"a fill=3 draw=9/4", "b draw=1"},
     .diary = "0:a.fill.ok 4:a.draw.timeout 4:b.draw.ok"},
};

START_TEST(follows_the_script)
{
    perform(&plays[_i]);
}
END_TEST

START_TEST(a_store_keeps_its_order_as_it_grows)
{
    ts_sim *sim = ts_new(0);
    ts_store *store = ts_store_new(sim, SIZE_MAX);
    char items[300];
    size_t taken = 0;

    for (size_t i = 0; i < sizeof items; i++) {
        void *item = NULL;

        ck_assert_int_eq(ts_store_put(store, &items[i], 0), TS_OK);
        if (i % 3 == 0 && ts_store_get(store, &item, 0) == TS_OK)
            ck_assert_ptr_eq(item, &items[taken++]);
    }
    ck_assert_uint_eq(ts_store_count(store), 200);
    ts_free(sim);
}
END_TEST

struct user {
    ts_resource *resource;
    ts_process self;
};

static void use_for_a_while(ts_sim *sim, void *arg)
{
    struct user *user = arg;

    user->self = ts_self(sim);
    ts_resource_acquire(user->resource, INFINITY);
    ts_hold(sim, 5);
}

START_TEST(a_model_can_be_inspected_between_runs)
{
    ts_sim *sim = ts_new(0);
    ts_level *level = ts_level_new(sim, 10, 4);
    struct user user = {.resource = ts_resource_new(sim, 2)};
    ts_process last = {0};

    for (int i = 0; i < 5; i++)
        last = ts_spawn(sim, 0, 0, use_for_a_while, &user);
    ts_run(sim, 1);
    ck_assert_uint_eq(ts_resource_in_use(user.resource), 2);
    ck_assert_uint_eq(ts_resource_waiting(user.resource), 3);
    ck_assert(user.self.task == last.task && ts_alive(user.self));
    ck_assert(!ts_alive(ts_self(sim)));
    ck_assert_int_eq(ts_level_get(level, 1.5, 0), TS_OK);
    ck_assert_double_eq(ts_level_amount(level), 2.5);
    ts_free(sim);
}
END_TEST

void add_sharing_tests(TCase *tests)
{
    tcase_add_loop_test(tests, follows_the_script, 0, CASES(plays));
    tcase_add_test(tests, a_model_can_be_inspected_between_runs);
    tcase_add_test(tests, a_store_keeps_its_order_as_it_grows);
}
