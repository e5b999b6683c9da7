/* What the engine's files share. Not installed. */
#ifndef TS_SIM_H
#define TS_SIM_H

#include "agenda.h"
#include "context.h"
#include "pool.h"
#include "stack.h"
#include "taxisim.h"

/* The tag of an agenda node. */
enum ts_timer_kind {
    TS_TIMER_CALLBACK,
    TS_TIMER_LIGHT_CALLBACK, /* runs on whichever stack is in use */
    TS_TIMER_PROCESS,
    TS_TIMER_EVENT
};

struct ts_timer {
    struct ts_node node;
    ts_action *action;
    void *arg;
};

#define TS_SEAL UINT64_C(0x7a61c5eb9d30f847)

/* A context and its stack, lent to one process after another. */
struct ts_fiber {
    uint64_t seal; /* broken only if a neighbour has overrun its stack */
    struct ts_stack stack;
    struct ts_context context;
    struct ts_fiber *next_spare, *next_made;
};

/* A process. Its memory lasts until ts_free, so handles can be checked. */
struct ts_task {
    /* A plain hold touches little beyond the first cache line. */
    _Alignas(64) struct ts_node node; /* its next wake-up */
    struct ts_fiber *fiber;
    ts_wake wake;
    uint8_t waiter_count;
    bool interruptible; /* blocked, and not yet woken */
    struct ts_waiter *waiters;
    struct ts_notice *notices, *last_notice;
    ts_action *action;
    void *arg;
    uint64_t serial; /* 0 once ended */
    ts_sim *sim;
    void *cause;
    struct ts_holding *holdings;
    struct ts_heap joiners;
};

/* An interrupt or pre-emption that its process has yet to hear of. */
struct ts_notice {
    struct ts_notice *next;
    ts_wake kind;
    void *cause;
};

/* A process's place in a queue, by priority and then arrival. On its stack. */
struct ts_waiter {
    struct ts_node node;
    struct ts_heap *queue;
    struct ts_task *task;
    bool granted;
    union {
        void *item;
        double amount;
    };
};

/* One unit of a resource, in the hands of a process. */
struct ts_holding {
    struct ts_node node; /* among the resource's holders, weakest first */
    ts_resource *resource;
    struct ts_task *task;
    struct ts_holding *next; /* of the same process */
};

/* The header of an allocation that ts_free releases. */
struct ts_owned {
    struct ts_owned *next, **link;
    max_align_t data[];
};

struct ts_sim {
    double now;
    double until; /* -INFINITY once the run is to stop */
    uint64_t sequence;
    struct ts_task *running;         /* null outside a process */
    struct ts_fiber *fiber;          /* whose stack is in use */
    struct ts_fiber *previous_fiber; /* still in use early in a switch */
    struct ts_fiber *spare_fibers, *made_fibers, *retired_fibers;
    size_t process_count;
    bool in_run, failed;
    struct ts_pool timers, tasks, notices, holdings;
    struct ts_owned *owned;
    struct ts_agenda agenda;
    struct ts_stacks stacks;
    struct ts_fiber scheduler;
    char error[160];
};

/* sim.c */

/* Ends the run. Inside a process it does not return. */
void ts_fail(ts_sim *sim, const char *call, const char *complaint);
/* These fail the run, and give null, when memory runs out. */
void *ts_allocate(ts_sim *sim, size_t size);
void ts_deallocate(void *memory);

static inline void *ts_take(ts_sim *sim, struct ts_pool *pool)
{
    void *object = ts_pool_take(pool);

    if (!object)
        ts_fail(sim, "libtaxisim", "out of memory");
    return object;
}

static inline bool ts_check(ts_sim *sim, const char *call, bool condition,
                            const char *complaint)
{
    if (!condition)
        ts_fail(sim, call, complaint);
    return condition;
}

static inline bool ts_check_time(ts_sim *sim, const char *call, double when)
{
    return ts_check(sim, call, when >= sim->now, "the time is past or NaN");
}

static inline bool ts_check_delay(ts_sim *sim, const char *call, double delay)
{
    return ts_check(sim, call, delay >= 0, "the delay is negative or NaN");
}

static inline bool ts_check_action(ts_sim *sim, const char *call,
                                   ts_action *action)
{
    return ts_check(sim, call, action != NULL, "the action is null");
}

static inline bool ts_check_process(ts_sim *sim, const char *call)
{
    return ts_check(sim, call, sim->running != NULL,
                    "only a process can do this, not a callback");
}

/* scheduler.c */

/* What is due at INFINITY never happens, so it is not queued. */
static inline void ts_schedule(ts_sim *sim, struct ts_node *node, double when)
{
    if (node->link)
        ts_agenda_remove(&sim->agenda, node);
    if (when == INFINITY)
        return;
    node->time = when + 0.0; /* -0.0 would sort last */
    node->sequence = sim->sequence++;
    ts_agenda_insert(&sim->agenda, node);
}

/*
 * Lets others run until the calling process's timer is due. Callers should end
 * with it: after a switch, the processor mispredicts every return.
 */
ts_wake ts_yield(ts_sim *sim);

/* fiber.c */
struct ts_fiber *ts_fiber_new(ts_sim *sim, void (*entry)(void *sim));
ts_wake ts_fiber_switch(ts_sim *sim, struct ts_fiber *to, ts_wake why);
/* Ends every context, and keeps its stack for a new one. */
void ts_fibers_retire(ts_sim *sim);

/* overflow.c */

/* Names the simulation that runs on this thread; returns the one before. */
const ts_sim *ts_overflow_watch(const ts_sim *sim);
void ts_overflow_report(const ts_sim *sim);

/* wait.c */

/*
 * The one way to block: in each waiter's queue, until granted, interrupted or
 * the deadline. The caller sets `queue` and `node.rank`, and the payload.
 */
ts_wake ts_wait(ts_sim *sim, const char *call, struct ts_waiter waiters[],
                unsigned count, double deadline, ts_wake at_deadline);
/* The same with a timeout, where 0 gives up without blocking. */
ts_wake ts_wait_for(ts_sim *sim, const char *call, struct ts_waiter waiters[],
                    unsigned count, double timeout);
void ts_grant(struct ts_waiter *waiter);
void ts_grant_all(const struct ts_heap *queue);
void ts_notify(struct ts_task *task, ts_wake kind, void *cause);
/* Withdraws one unheard notice, if there is such. */
bool ts_retract(struct ts_task *task, ts_wake kind, const void *cause);

ts_wake ts_hear_notice(struct ts_task *task);

static inline void ts_stop_waiting(struct ts_task *task)
{
    for (unsigned i = 0; i < task->waiter_count; i++)
        ts_heap_remove(task->waiters[i].queue, &task->waiters[i].node);
    task->waiter_count = 0;
    task->interruptible = false;
}

/* What the blocking call of a process that is about to resume returns. */
static inline ts_wake ts_end_wait(struct ts_task *task)
{
    ts_stop_waiting(task);
    return task->wake == TS_INTERRUPTED ? ts_hear_notice(task) : task->wake;
}

static inline struct ts_waiter *ts_first_waiter(const struct ts_heap *queue)
{
    return (struct ts_waiter *)queue->root;
}

/* process.c */
void ts_task_end(struct ts_task *task);

/* event.c */
bool ts_event_has_actions(const struct ts_node *node);
void ts_event_fire(struct ts_node *node);

/* resource.c */
void ts_release_all(struct ts_task *task);

#endif
