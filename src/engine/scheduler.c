/* Decides what runs next. */
#include "config.h"

#include "wait.h"

enum { MANY = 500 }; /* processes: more than the caches hold */
enum { LINE = 64 };  /* of the cache */

/* By address, since the bytes may lie outside any object. */
__attribute__((always_inline)) static inline void
prefetch_around(const void *object, int from, int to)
{
    for (int offset = from; offset < to; offset += LINE)
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        __builtin_prefetch((void *)((uintptr_t)object + (uintptr_t)offset));
}

/*
 * With many processes, each switch would wait for cold memory. Asking for it
 * as a batch of events falls due lets the misses overlap.
 */
__attribute__((always_inline)) static inline void
warm_up(const struct ts_node *node)
{
    enum { FRAMES = 4 * LINE, ARGUMENT = 5 * LINE }; /* likely to be used */
    const struct ts_task *task = (const struct ts_task *)node;

    if (node->tag == TS_TIMER_LIGHT_CALLBACK)
        prefetch_around(((const struct ts_timer *)node)->arg, 0, ARGUMENT);
    if (node->tag != TS_TIMER_PROCESS || !task->fiber)
        return;
    prefetch_around(task->arg, 0, ARGUMENT);
    prefetch_around(task->fiber, -FRAMES, TS_CONTEXT_HOT_BYTES);
}

static inline struct ts_node *first_event(ts_sim *sim)
{
    if (!sim->agenda.due.root)
        ts_agenda_refill(&sim->agenda,
                         sim->stacks.count > MANY ? warm_up : NULL);
    return sim->agenda.due.root;
}

static inline bool has_had_callbacks(const ts_sim *sim)
{
    return sim->timers.blocks != NULL;
}

/* Light callbacks run on a process's stack, far below its own frames. */
static void warm_next_stack(ts_sim *sim)
{
    enum { DEPTH = 32 * LINE, LOOKED_AT = 8 };
    const struct ts_node *node = first_event(sim);

    for (int i = 0; node && i < LOOKED_AT; i++, node = node->child)
        if (node->tag == TS_TIMER_PROCESS) {
            prefetch_around(((const struct ts_task *)node)->fiber, -DEPTH,
                            TS_CONTEXT_HOT_BYTES);
            return;
        }
}

static inline struct ts_node *next_due(ts_sim *sim)
{
    struct ts_node *node = first_event(sim);

    return node && node->time <= sim->until ? node : NULL;
}

static inline void advance(ts_sim *sim)
{
    sim->now = ts_heap_pop(&sim->agenda.due)->time;
}

static inline void run_callback(ts_sim *sim, struct ts_node *node)
{
    const struct ts_timer *timer = (struct ts_timer *)node;

    ts_pool_give(&sim->timers, node);
    timer->action(sim, timer->arg);
}

/*
 * Takes the next process off the agenda, or gives null if the scheduler's own
 * context has to act first: to run a callback, or to end the run.
 */
static inline struct ts_task *take_process(ts_sim *sim)
{
    for (struct ts_node *node = next_due(sim); node; node = next_due(sim)) {
        if (node->tag == TS_TIMER_PROCESS) {
            advance(sim);
            if (sim->agenda.due.count > MANY && sim->agenda.due.root)
                warm_up(sim->agenda.due.root);
            if (sim->stacks.count > MANY && has_had_callbacks(sim))
                warm_next_stack(sim);
            return (struct ts_task *)node;
        }
        if (node->tag == TS_TIMER_CALLBACK ||
            (node->tag == TS_TIMER_EVENT && ts_event_has_actions(node)))
            break;
        advance(sim);
        if (node->tag == TS_TIMER_LIGHT_CALLBACK)
            run_callback(sim, node);
        else
            ts_event_fire(node);
    }
    return NULL;
}

/* A fiber outlives its process, so the next one costs no makecontext. */
static void run_processes(void *arg)
{
    ts_sim *sim = arg;

    for (;;) {
        struct ts_task *task = sim->running;

        task->action(sim, task->arg);
        ts_task_end(task, TS_PROCESS_ENDS);
        sim->fiber->next_spare = sim->spare_fibers;
        sim->spare_fibers = sim->fiber;
        ts_yield(sim);
    }
}

static struct ts_fiber *lend_fiber(ts_sim *sim, struct ts_task *task)
{
    task->fiber = sim->spare_fibers;
    if (task->fiber)
        sim->spare_fibers = task->fiber->next_spare;
    else
        task->fiber = ts_fiber_new(sim, run_processes);
    return task->fiber;
}

/* Passes control to a process or, given none, to the scheduler's context. */
static inline ts_wake transfer(ts_sim *sim, struct ts_task *task)
{
    struct ts_fiber *next = &sim->scheduler;
    ts_wake why = TS_OK;

    if (task && (task->fiber || lend_fiber(sim, task))) {
        sim->running = task;
        next = task->fiber;
        why = ts_end_wait(task);
    }
    return next == sim->fiber ? why : ts_fiber_switch(sim, next, why);
}

__attribute__((noinline)) static ts_wake yield_in_general(ts_sim *sim)
{
    sim->running = NULL;
    return transfer(sim, take_process(sim));
}

/* The usual case: a process is next, and just goes on where it left off. */
static inline bool is_plain_resumption(const ts_sim *sim,
                                       const struct ts_node *node)
{
    if (!node || node->tag != TS_TIMER_PROCESS || node->time > sim->until)
        return false;

    const struct ts_task *task = (const struct ts_task *)node;
    return task->fiber && task->wake != TS_INTERRUPTED &&
           (task->waiter_count == 0 || !task->interruptible) &&
           ts_node_is_chained(node);
}

/*
 * Runs on whichever context is current: one switch at most, often none. Every
 * call here is the last thing done, so the usual case needs no frame.
 */
ts_wake ts_yield(ts_sim *sim)
{
    if (!is_plain_resumption(sim, sim->agenda.due.root))
        return yield_in_general(sim);

    struct ts_task *task = (struct ts_task *)sim->agenda.due.root;
    ts_heap_bypass(&sim->agenda.due, &task->node);
    sim->now = task->node.time;
    sim->running = task;
    task->interruptible = false;
    return task->fiber == sim->fiber
               ? (ts_wake)task->wake
               : ts_fiber_switch(sim, task->fiber, (ts_wake)task->wake);
}

__attribute__((noinline)) static ts_wake hold_far(ts_sim *sim, double when)
{
    return ts_suspend(sim, NULL, 0, when, TS_OK);
}

__attribute__((noinline)) static ts_wake refuse_hold(ts_sim *sim,
                                                     const char *call)
{
    return ts_check_process(sim, call) ? ts_hear_notice(sim->running)
                                       : TS_MISUSED;
}

static inline ts_wake hold_until(ts_sim *sim, const char *call, double when)
{
    if (!sim->running || sim->running->notices)
        return refuse_hold(sim, call);
    /* If nothing else comes first, only the clock has to move. */
    if (ts_agenda_is_later(&sim->agenda, when) && when < sim->until) {
        sim->now = when;
        return TS_OK;
    }
    if (!ts_agenda_is_near(&sim->agenda, when))
        return hold_far(sim, when);
    return ts_suspend(sim, NULL, 0, when, TS_OK);
}

ts_wake ts_hold(ts_sim *sim, double delay)
{
    if (!(delay >= 0))
        return ts_misuse(sim, __func__, TS_BAD_DELAY);
    return hold_until(sim, __func__, sim->now + delay);
}

ts_wake ts_hold_until(ts_sim *sim, double when)
{
    if (!(when >= sim->now))
        return ts_misuse(sim, __func__, TS_BAD_TIME);
    return hold_until(sim, __func__, when + 0.0);
}

static inline void run_first(ts_sim *sim, struct ts_node *node)
{
    advance(sim);
    if (node->tag == TS_TIMER_PROCESS)
        transfer(sim, (struct ts_task *)node);
    else if (node->tag == TS_TIMER_EVENT)
        ts_event_fire(node);
    else
        run_callback(sim, node);
}

static void run_first_alone(ts_sim *sim, struct ts_node *node)
{
    struct ts_task *task = NULL;
    ts_happening what = TS_CALLBACK_RUNS;

    if (node->tag == TS_TIMER_PROCESS) {
        task = (struct ts_task *)node;
        what = task->fiber ? TS_PROCESS_RESUMES : TS_PROCESS_STARTS;
    } else if (node->tag == TS_TIMER_EVENT) {
        what = TS_EVENT_FIRES;
    }
    sim->until = -INFINITY;
    sim->now = node->time;
    ts_tell_tracer(sim, what, task);
    /* A tracer that does more than look may have changed what comes first. */
    if (first_event(sim) == node && !sim->failed)
        run_first(sim, node);
}

double ts_peek(ts_sim *sim)
{
    if (sim->conditions.root && !sim->failed)
        ts_grant_all(&sim->conditions);
    return first_event(sim) ? sim->agenda.due.root->time : INFINITY;
}

static void run_until(ts_sim *sim, double until)
{
    while (ts_peek(sim) <= until && first_event(sim) && !sim->stopped) {
        if (sim->tracer || sim->conditions.root) {
            run_first_alone(sim, first_event(sim));
            continue;
        }
        sim->until = until;
        for (struct ts_node *node = next_due(sim); node; node = next_due(sim))
            run_first(sim, node);
    }
    if (!sim->stopped && isfinite(until))
        sim->now = until + 0.0;
}

static ts_status run(ts_sim *sim, const char *call, double until,
                     bool one_event)
{
    if (sim->in_run)
        ts_fail(sim, call, "the simulation is already running");
    if (sim->failed || !ts_check_time(sim, call, until))
        return TS_FAILED;

    const ts_sim *outer = ts_overflow_watch(sim);
    sim->in_run = true;
    sim->stopped = false;
    if (!one_event)
        run_until(sim, until);
    else if (isfinite(ts_peek(sim)))
        run_first_alone(sim, first_event(sim));
    sim->in_run = false;
    ts_overflow_watch(outer);

    const bool pending = isfinite(ts_peek(sim));
    if (sim->failed)
        return TS_FAILED;
    if (pending)
        return TS_PAUSED;
    return sim->process_count ? TS_BLOCKED : TS_FINISHED;
}

ts_status ts_run(ts_sim *sim, double until)
{
    return run(sim, __func__, until, false);
}

ts_status ts_step(ts_sim *sim)
{
    return run(sim, __func__, INFINITY, true);
}

void ts_stop(ts_sim *sim)
{
    sim->stopped = true;
    sim->until = -INFINITY;
}

void ts_trace(ts_sim *sim, ts_tracer *tracer, void *arg)
{
    sim->tracer = tracer;
    sim->tracer_arg = arg;
    sim->until = -INFINITY;
}

static inline void schedule_callback(ts_sim *sim, const char *call, double when,
                                     int rank, enum ts_timer_kind kind,
                                     ts_action *action, void *arg)
{
    if (!ts_check_action(sim, call, action) ||
        !ts_check_time(sim, call, when) || when > DBL_MAX)
        return;

    struct ts_timer *timer = ts_take(sim, &sim->timers);
    if (!timer)
        return;
    timer->node.rank = rank;
    timer->node.tag = (int)kind;
    timer->action = action;
    timer->arg = arg;
    ts_enqueue(sim, &timer->node, when + 0.0);
}

void ts_at(ts_sim *sim, double when, ts_action *action, void *arg)
{
    schedule_callback(sim, __func__, when, 0, TS_TIMER_CALLBACK, action, arg);
}

void ts_at_light(ts_sim *sim, double when, int rank, ts_action *action,
                 void *arg)
{
    schedule_callback(sim, __func__, when, rank, TS_TIMER_LIGHT_CALLBACK,
                      action, arg);
}
