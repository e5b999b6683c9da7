/* Blocking, and what each thing that can be waited for must provide. */
#ifndef TS_WAIT_H
#define TS_WAIT_H

#include "sim.h"

/* wait.c */

/*
 * Blocks in each waiter's queue, until granted, interrupted or the timeout,
 * where 0 gives up at once. The waiters come from ts_waiter_init.
 */
ts_wake ts_block(ts_sim *sim, const char *call, struct ts_waiter waiters[],
                 size_t count, double timeout);
void ts_grant(struct ts_waiter *waiter);
/* Passes over those whose test fails. */
void ts_grant_all(struct ts_heap *queue);
void ts_notify(struct ts_task *task, ts_wake kind, void *cause, size_t units);
/* Cancels unheard pre-emptions of up to `units`. Returns the units left. */
size_t ts_retract(struct ts_task *task, const ts_resource *resource,
                  size_t units);
ts_wake ts_hear_notice(struct ts_task *task);

/* Field by field, since clearing all of it would take longer than a wait. */
static inline void ts_waiter_init(struct ts_waiter *waiter, ts_sim *sim,
                                  enum ts_waiter_kind kind, void *owner,
                                  struct ts_heap *queue)
{
    waiter->node.time = 0;
    waiter->node.sequence = sim->sequence++;
    waiter->node.rank = 0;
    waiter->node.tag = (int)kind;
    waiter->node.link = NULL;
    waiter->queue = queue;
    waiter->task = sim->running;
    waiter->owner = owner;
    waiter->want = NULL;
    waiter->granted = false;
    waiter->item = NULL;
}

static inline struct ts_waiter *ts_first_waiter(const struct ts_heap *queue)
{
    return (struct ts_waiter *)queue->root;
}

/* Whether a waiter that has yet to join its queue would be at the front. */
static inline bool ts_would_lead(const struct ts_waiter *waiter)
{
    return !waiter->queue->root ||
           ts_node_precedes(&waiter->node, waiter->queue->root);
}

/* The one way to block. The caller is a process, and has queued its waiters. */
static inline ts_wake ts_suspend(ts_sim *sim, struct ts_waiter waiters[],
                                 size_t count, double deadline,
                                 ts_wake at_deadline)
{
    struct ts_task *task = sim->running;

    if (count > 0)
        task->waiters = waiters;
    task->waiter_count = (uint32_t)count;
    task->wake = (uint8_t)at_deadline;
    task->interruptible = true;
    ts_enqueue(sim, &task->node, deadline);
    return ts_yield(sim);
}

static inline void ts_stop_waiting(struct ts_task *task)
{
    for (uint32_t i = 0; i < task->waiter_count && task->interruptible; i++)
        if (task->waiters[i].node.link)
            ts_heap_remove(task->waiters[i].queue, &task->waiters[i].node);
    task->interruptible = false;
}

/* What the blocking call of a process that is about to resume returns. */
static inline ts_wake ts_end_wait(struct ts_task *task)
{
    ts_stop_waiting(task);
    return task->wake == TS_INTERRUPTED ? ts_hear_notice(task)
                                        : (ts_wake)task->wake;
}

/* want.c */

/* Ends the wait of a process that will never resume. */
void ts_abandon_wait(struct ts_task *task);

/*
 * For a want: `prepare` makes its waiter, and gives a complaint or null. `try`
 * meets it now if that is possible. `serve` grants what a queue can be given,
 * which is due whenever a waiter has left it.
 */
const char *ts_event_prepare(struct ts_waiter *waiter, ts_sim *sim,
                             const ts_want *want);

const char *ts_join_prepare(struct ts_waiter *waiter, ts_sim *sim,
                            ts_process process);

const char *ts_resource_prepare(struct ts_waiter *waiter, ts_sim *sim,
                                const ts_want *want);
bool ts_resource_try(struct ts_waiter *waiter, bool preempt);
void ts_resource_serve(ts_resource *resource);
void ts_resource_observe(ts_resource *resource);

const char *ts_store_prepare(struct ts_waiter *waiter, ts_sim *sim,
                             const ts_want *want);
bool ts_store_try_put(struct ts_waiter *waiter);
bool ts_store_try_get(struct ts_waiter *waiter);
/* Puts an item back at the front, even if the store is full. */
void ts_store_restore(ts_store *store, void *item);

const char *ts_level_prepare(struct ts_waiter *waiter, ts_sim *sim,
                             const ts_want *want);
bool ts_level_try(struct ts_waiter *waiter);
void ts_level_serve(ts_level *level);

#define TS_FOREIGN "a want is of another simulation"

#endif
