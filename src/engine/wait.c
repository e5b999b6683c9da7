/* The wait primitive under every blocking call, and the ways to end a wait. */
#include "config.h"

#include "sim.h"

ts_wake ts_hear_notice(struct ts_task *task)
{
    struct ts_notice *notice = task->notices;
    const ts_wake kind = notice->kind;

    task->cause = notice->cause;
    task->notices = notice->next;
    ts_pool_give(&task->sim->notices, notice);
    return kind;
}

ts_wake ts_wait(ts_sim *sim, const char *call, struct ts_waiter waiters[],
                unsigned count, double deadline, ts_wake at_deadline)
{
    if (!ts_check_process(sim, call))
        return TS_MISUSED;

    struct ts_task *task = sim->running;
    if (task->notices)
        return ts_hear_notice(task);

    for (unsigned i = 0; i < count; i++) {
        waiters[i].task = task;
        waiters[i].node.sequence = sim->sequence++;
        ts_heap_insert(waiters[i].queue, &waiters[i].node);
    }
    task->waiters = waiters;
    task->waiter_count = (uint8_t)count;
    task->wake = at_deadline;
    task->interruptible = true;
    ts_schedule(sim, &task->node, deadline);
    return ts_yield(sim);
}

ts_wake ts_wait_for(ts_sim *sim, const char *call, struct ts_waiter waiters[],
                    unsigned count, double timeout)
{
    if (timeout == 0)
        return TS_TIMEOUT;
    if (!ts_check_delay(sim, call, timeout))
        return TS_MISUSED;
    return ts_wait(sim, call, waiters, count, sim->now + timeout, TS_TIMEOUT);
}

static inline void wake(struct ts_task *task, ts_wake why)
{
    ts_stop_waiting(task);
    task->wake = why;
    ts_schedule(task->sim, &task->node, task->sim->now);
}

void ts_grant(struct ts_waiter *waiter)
{
    waiter->granted = true;
    wake(waiter->task, TS_OK);
}

void ts_grant_all(const struct ts_heap *queue)
{
    while (queue->root)
        ts_grant(ts_first_waiter(queue));
}

/*
 * A process that has already been granted something keeps it, and hears the
 * notice when it next blocks. Nothing is lost either way.
 */
void ts_notify(struct ts_task *task, ts_wake kind, void *cause)
{
    struct ts_notice *notice = ts_take(task->sim, &task->sim->notices);

    if (!notice)
        return;
    *notice = (struct ts_notice){.kind = kind, .cause = cause};
    if (task->notices)
        task->last_notice->next = notice;
    else
        task->notices = notice;
    task->last_notice = notice;
    if (task->interruptible)
        wake(task, TS_INTERRUPTED);
}

bool ts_retract(struct ts_task *task, ts_wake kind, const void *cause)
{
    struct ts_notice *before = NULL;

    for (struct ts_notice *notice = task->notices; notice;
         before = notice, notice = notice->next) {
        if (notice->kind != kind || notice->cause != cause)
            continue;
        if (before)
            before->next = notice->next;
        else
            task->notices = notice->next;
        if (task->last_notice == notice)
            task->last_notice = before;
        ts_pool_give(&task->sim->notices, notice);
        return true;
    }
    return false;
}
