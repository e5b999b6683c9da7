/* Waiting for any or all of several things, of whatever kinds. */
#include "config.h"

#include "wait.h"

enum { FEW = 4 }; /* waiters that are kept on the process's stack */

/* Gives a complaint, or null. */
static const char *prepare(struct ts_waiter *waiter, ts_sim *sim,
                           const ts_want *want)
{
    const int subjects = (want->event || want->test) + !!want->process.task +
                         !!want->resource + !!want->store + !!want->level;

    if (subjects != 1)
        return "a want must name one thing to wait for";
    if (isnan(want->priority))
        return "the priority is NaN";
    if (want->event)
        return ts_event_prepare(waiter, sim, want);
    if (want->process.task)
        return ts_join_prepare(waiter, sim, want->process);
    if (want->resource)
        return ts_resource_prepare(waiter, sim, want);
    if (want->store)
        return ts_store_prepare(waiter, sim, want);
    if (want->level)
        return ts_level_prepare(waiter, sim, want);
    ts_waiter_init(waiter, sim, TS_AWAITS_SIGNAL, NULL, &sim->conditions);
    return NULL;
}

static bool try_one(ts_sim *sim, struct ts_waiter *waiter)
{
    const ts_want *want = waiter->want;

    if (want->test)
        return want->test(sim, want->arg);
    if (want->event)
        return ts_event_fired(want->event);
    if (want->resource)
        return ts_resource_try(waiter, want->preempt);
    if (want->store)
        return want->put ? ts_store_try_put(waiter) : ts_store_try_get(waiter);
    if (want->level)
        return ts_level_try(waiter);
    return !ts_alive(want->process);
}

/* Meets what it can, in order. Gives the number of grants still needed. */
static size_t try_each(ts_sim *sim, struct ts_waiter waiters[], size_t count,
                       size_t needed)
{
    for (size_t i = 0; i < count; i++)
        needed -= waiters[i].granted;
    /* Meeting one want can make room for an earlier one. */
    for (size_t before = SIZE_MAX; needed < before;) {
        before = needed;
        for (size_t i = 0; i < count && needed > 0; i++) {
            if (!waiters[i].granted && try_one(sim, &waiters[i])) {
                waiters[i].granted = true;
                needed--;
            }
        }
    }
    return needed;
}

static void join_queue(ts_sim *sim, struct ts_waiter *waiter)
{
    ts_heap_insert(waiter->queue, &waiter->node);
    if (waiter->queue == &sim->conditions)
        sim->until = -INFINITY;
    if (waiter->node.tag == TS_AWAITS_UNITS)
        ts_resource_observe(waiter->owner);
}

/* One that gave up may have held back those behind it. */
static void serve_others(const struct ts_waiter *waiter)
{
    if (waiter->node.tag == TS_AWAITS_UNITS)
        ts_resource_serve(waiter->owner);
    else if (waiter->node.tag == TS_AWAITS_LEVEL)
        ts_level_serve(waiter->owner);
}

/* Others have run since the grants, and may have undone some. */
static void review(ts_sim *sim, struct ts_waiter waiters[], size_t count,
                   ts_wake why)
{
    const void *lost = why == TS_PREEMPTED ? ts_cause(sim) : NULL;

    for (size_t i = count; i-- > 0;) {
        const ts_want *want = waiters[i].want;

        serve_others(&waiters[i]);
        if (!waiters[i].granted)
            continue;
        if (want->test) {
            waiters[i].granted = want->test(sim, want->arg);
        } else if (lost && want->resource == lost) {
            waiters[i].granted = false;
            lost = NULL;
        }
    }
}

static ts_wake pursue(ts_sim *sim, const char *call, struct ts_waiter waiters[],
                      size_t count, size_t needed, double timeout)
{
    const double deadline = sim->now + timeout;
    struct ts_task *task = sim->running;
    ts_wake why = TS_OK;

    while (why == TS_OK) {
        const size_t unmet = try_each(sim, waiters, count, needed);

        if (unmet == 0)
            return TS_OK;
        if (timeout == 0)
            return TS_TIMEOUT;
        if (!ts_check_process(sim, call))
            return TS_MISUSED;
        if (task->notices) {
            why = ts_hear_notice(task);
        } else {
            for (size_t i = 0; i < count; i++)
                if (!waiters[i].granted)
                    join_queue(sim, &waiters[i]);
            task->unmet = unmet;
            task->owns_waiters = count > FEW;
            why = ts_suspend(sim, waiters, count, deadline, TS_TIMEOUT);
            task->owns_waiters = false;
        }
        review(sim, waiters, count, why);
    }
    return why;
}

static bool prepare_each(ts_sim *sim, const char *call,
                         struct ts_waiter waiters[], ts_want wants[],
                         size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *complaint = prepare(&waiters[i], sim, &wants[i]);

        if (!ts_check(sim, call, !complaint, complaint))
            return false;
        waiters[i].node.time = wants[i].priority;
        waiters[i].want = &wants[i];
    }
    return true;
}

static ts_wake await(ts_sim *sim, const char *call, ts_want wants[],
                     size_t count, size_t needed, double timeout)
{
    struct ts_waiter few[FEW];
    struct ts_waiter *waiters = few;
    ts_wake why = TS_MISUSED;

    if (!ts_check_delay(sim, call, timeout) ||
        !ts_check(sim, call, count <= UINT32_MAX / sizeof *waiters,
                  "there are too many wants"))
        return TS_MISUSED;
    if (count > FEW)
        waiters = ts_allocate(sim, count * sizeof *waiters);
    if (waiters && prepare_each(sim, call, waiters, wants, count)) {
        why = pursue(sim, call, waiters, count, needed, timeout);
        for (size_t i = 0; i < count; i++) {
            wants[i].met = waiters[i].granted;
            if (wants[i].met && wants[i].store)
                wants[i].item = waiters[i].item;
        }
    }
    if (count > FEW)
        ts_deallocate(waiters);
    return why;
}

ts_wake ts_wait_any(ts_sim *sim, ts_want wants[], size_t count, double timeout)
{
    return await(sim, __func__, wants, count, count > 0, timeout);
}

ts_wake ts_wait_all(ts_sim *sim, ts_want wants[], size_t count, double timeout)
{
    return await(sim, __func__, wants, count, count, timeout);
}

void ts_abandon_wait(struct ts_task *task)
{
    ts_stop_waiting(task);
    for (size_t i = 0; i < task->waiter_count; i++) {
        const struct ts_waiter *waiter = &task->waiters[i];

        if (waiter->node.tag == TS_AWAITS_ITEM && waiter->granted)
            ts_store_restore(waiter->owner, waiter->item);
        serve_others(waiter);
    }
    if (task->owns_waiters)
        ts_deallocate(task->waiters);
}
