/* The wait primitive under every blocking call, and the ways to end a wait. */
#include "config.h"

#include "wait.h"

ts_wake ts_hear_notice(struct ts_task *task)
{
    struct ts_notice *notice = task->notices;
    const ts_wake kind = notice->kind;

    task->cause = notice->cause;
    task->interrupter = notice->sender;
    task->notices = notice->next;
    ts_pool_give(&task->sim->notices, notice);
    return kind;
}

ts_wake ts_block(ts_sim *sim, const char *call, struct ts_waiter waiters[],
                 size_t count, double timeout)
{
    if (timeout == 0)
        return TS_TIMEOUT;
    if (!ts_check_delay(sim, call, timeout) || !ts_check_process(sim, call))
        return TS_MISUSED;
    if (sim->running->notices)
        return ts_hear_notice(sim->running);
    for (size_t i = 0; i < count; i++)
        ts_heap_insert(waiters[i].queue, &waiters[i].node);
    return ts_suspend(sim, waiters, count, sim->now + timeout, TS_TIMEOUT);
}

static inline void wake(struct ts_task *task, ts_wake why)
{
    ts_stop_waiting(task);
    task->wake = (uint8_t)why;
    ts_schedule(task->sim, &task->node, task->sim->now);
}

void ts_grant(struct ts_waiter *waiter)
{
    waiter->granted = true;
    if (waiter->want && --waiter->task->unmet > 0)
        ts_heap_remove(waiter->queue, &waiter->node);
    else
        wake(waiter->task, TS_OK);
}

void ts_grant_all(struct ts_heap *queue)
{
    struct ts_node *refused = NULL;

    while (queue->root) {
        struct ts_waiter *waiter = ts_first_waiter(queue);
        const ts_want *want = waiter->want;

        if (want && want->test && !want->test(waiter->task->sim, want->arg))
            ts_heap_set_aside(queue, &refused);
        else
            ts_grant(waiter);
    }
    while (refused) {
        struct ts_waiter *waiter = (struct ts_waiter *)refused;

        refused = refused->next;
        /* Another of its process's wants may have ended the wait. */
        if (waiter->task->interruptible)
            ts_heap_insert(queue, &waiter->node);
    }
}

/*
 * A process that has already been granted something keeps it, and hears the
 * notice when it next blocks. Nothing is lost either way.
 */
void ts_notify(struct ts_task *task, ts_wake kind, void *cause, size_t units)
{
    struct ts_notice *notice = ts_take(task->sim, &task->sim->notices);

    if (!notice)
        return;
    *notice = (struct ts_notice){.kind = kind,
                                 .cause = cause,
                                 .sender = ts_self(task->sim),
                                 .units = units};
    if (task->notices)
        task->last_notice->next = notice;
    else
        task->notices = notice;
    task->last_notice = notice;
    if (task->interruptible)
        wake(task, TS_INTERRUPTED);
}

size_t ts_retract(struct ts_task *task, const ts_resource *resource,
                  size_t units)
{
    struct ts_notice **link = &task->notices;
    struct ts_notice *before = NULL;

    while (*link && units > 0) {
        struct ts_notice *notice = *link;

        if (notice->kind != TS_PREEMPTED || notice->cause != resource) {
            before = notice;
            link = &notice->next;
        } else if (notice->units > units) {
            notice->units -= units;
            units = 0;
        } else {
            units -= notice->units;
            *link = notice->next;
            if (task->last_notice == notice)
                task->last_notice = before;
            ts_pool_give(&task->sim->notices, notice);
        }
    }
    return units;
}
