/* What the engine's files share. Not installed. */
#ifndef TS_SIM_H
#define TS_SIM_H

#include "agenda.h"
#include "context.h"
#include "pool.h"
#include "stack.h"
#include "taxisim.h"

#include <float.h>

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
    uint64_t seal;   /* broken only if a neighbour has overrun its stack */
    bool needs_care; /* a switch from it has more to do than switch */
    struct ts_context context;
    struct ts_stack stack;
    struct ts_fiber *next_spare, *next_made;
};

/* A process. Its memory lasts until ts_free, so handles can be checked. */
struct ts_task {
    /* A plain hold touches little beyond the first cache line. */
    _Alignas(64) struct ts_node node; /* its next wake-up */
    struct ts_fiber *fiber;
    uint32_t waiter_count; /* of its latest wait, over or not */
    uint8_t wake;          /* a ts_wake */
    bool interruptible;    /* blocked, and not yet woken */
    bool owns_waiters;     /* they are allocated, and not on its stack */
    struct ts_waiter *waiters;
    struct ts_notice *notices, *last_notice;
    ts_action *action;
    void *arg;
    uint64_t serial; /* once ended, 0, or its complement if a result is kept */
    ts_sim *sim;
    void *cause;
    struct ts_holding *holdings;
    struct ts_heap joiners;
    size_t unmet; /* grants that its wait for wants still needs */
    ts_process interrupter;
    char *name;
    void *result;
};

/* An interrupt or pre-emption that its process has yet to hear of. */
struct ts_notice {
    struct ts_notice *next;
    ts_wake kind;
    void *cause;
    ts_process sender;
    size_t units; /* that a pre-emption took */
};

/* The tag of a waiter's node. */
enum ts_waiter_kind {
    TS_AWAITS_SIGNAL, /* an event, a condition or the end of a process */
    TS_AWAITS_UNITS,
    TS_AWAITS_ITEM,
    TS_AWAITS_ROOM,
    TS_AWAITS_LEVEL
};

/* A process's place in a queue, by priority (the node's time), then arrival. */
struct ts_waiter {
    struct ts_node node;
    struct ts_heap *queue;
    struct ts_task *task;
    void *owner;         /* the resource, store or level that has the queue */
    const ts_want *want; /* null in the calls that wait for one plain thing */
    bool granted;
    union {
        void *item;
        double amount; /* negative to get */
        double since;  /* when units were asked for */
    };
};

/* The units of a resource that one request gave to a process. */
struct ts_holding {
    struct ts_node node; /* among the resource's holders, weakest first */
    ts_resource *resource;
    struct ts_task *task;
    struct ts_holding *next; /* of the same process */
    size_t units;
};

/* An item in a store that has priorities or filters. */
struct ts_parcel {
    struct ts_node node;
    void *item;
};

/* The header of an allocation that ts_free releases. */
struct ts_owned {
    struct ts_owned *next, **link;
    max_align_t data[];
};

struct ts_sim {
    double now;
    /*
     * Up to this time, one event leads straight to the next. -INFINITY sends
     * control back to ts_run after each: to stop, trace or test conditions.
     */
    double until;
    uint64_t sequence;
    struct ts_task *running;         /* null outside a process */
    struct ts_fiber *fiber;          /* whose stack is in use */
    struct ts_fiber *previous_fiber; /* still in use early in a switch */
    struct ts_fiber *spare_fibers, *made_fibers, *retired_fibers;
    size_t process_count;
    bool in_run, stopped, failed;
    struct ts_pool timers, tasks, notices, holdings, parcels;
    struct ts_fiber *abandoned_fibers; /* by processes that were killed */
    struct ts_heap conditions;         /* waiters to test after every event */
    ts_tracer *tracer;
    void *tracer_arg;
    struct ts_owned *owned;
    struct ts_agenda agenda;
    struct ts_stacks stacks;
    struct ts_fiber scheduler;
    char error[224];
};

/* sim.c */

/* Ends the run. Inside a process it does not return. */
void ts_fail(ts_sim *sim, const char *call, const char *complaint);
/* The same, to end a blocking call with. */
ts_wake ts_misuse(ts_sim *sim, const char *call, const char *complaint);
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

#define TS_BAD_TIME "the time is past or NaN"
#define TS_BAD_DELAY "the delay is negative or NaN"

static inline bool ts_check_time(ts_sim *sim, const char *call, double when)
{
    return ts_check(sim, call, when >= sim->now, TS_BAD_TIME);
}

static inline bool ts_check_delay(ts_sim *sim, const char *call, double delay)
{
    return ts_check(sim, call, delay >= 0, TS_BAD_DELAY);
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

static inline ts_process ts_handle(struct ts_task *task)
{
    return (ts_process){task, task ? task->serial : 0};
}

/* scheduler.c */

/* What is due at INFINITY never happens, so it is not queued. */
static inline void ts_enqueue(ts_sim *sim, struct ts_node *node, double when)
{
    if (when > DBL_MAX)
        return;
    node->time = when;
    node->sequence = sim->sequence++;
    ts_agenda_insert(&sim->agenda, node);
}

/* The same for a node that may be queued already, and a time from outside. */
static inline void ts_schedule(ts_sim *sim, struct ts_node *node, double when)
{
    if (node->link)
        ts_agenda_remove(&sim->agenda, node);
    ts_enqueue(sim, node, when + 0.0); /* -0.0 would sort last */
}

/*
 * Lets others run until the calling process's timer is due. Callers should end
 * with it: after a switch, the processor mispredicts every return.
 */
ts_wake ts_yield(ts_sim *sim);

static inline void ts_tell_tracer(ts_sim *sim, ts_happening what,
                                  struct ts_task *task)
{
    if (sim->tracer)
        sim->tracer(sim, what, ts_handle(task), sim->tracer_arg);
}

/* fiber.c */
struct ts_fiber *ts_fiber_new(ts_sim *sim, void (*entry)(void *sim));
ts_wake ts_fiber_switch_with_care(ts_sim *sim, struct ts_fiber *to,
                                  ts_wake why);
/* Ends every context, and keeps its stack for a new one. */
void ts_fibers_retire(ts_sim *sim);

static inline ts_wake ts_fiber_enter(ts_sim *sim, struct ts_fiber *to,
                                     ts_wake why)
{
    struct ts_fiber *from = sim->fiber;

    sim->previous_fiber = from;
    sim->fiber = to;
    return ts_context_switch(&from->context, &to->context, why);
}

static inline ts_wake ts_fiber_switch(ts_sim *sim, struct ts_fiber *to,
                                      ts_wake why)
{
    if (to->seal != TS_SEAL || sim->fiber->needs_care)
        return ts_fiber_switch_with_care(sim, to, why);
    return ts_fiber_enter(sim, to, why);
}

/* overflow.c */

/* Names the simulation that runs on this thread; returns the one before. */
const ts_sim *ts_overflow_watch(const ts_sim *sim);
void ts_overflow_report(const ts_sim *sim);

/* process.c */
void ts_task_end(struct ts_task *task, ts_happening how);

/* event.c */
bool ts_event_has_actions(const struct ts_node *node);
void ts_event_fire(struct ts_node *node);

/* resource.c */
void ts_release_all(struct ts_task *task);

#endif
