/* Decides what runs next. */
#include "config.h"

#include "sim.h"

enum { MANY = 1500 }; /* processes: more than the caches hold */

/*
 * With many processes, each switch would wait for cold memory. Asking for it
 * as a batch of events falls due lets the misses overlap.
 */
__attribute__((always_inline)) static inline void
warm_up(const struct ts_node *node)
{
    enum { LINE = 64, FRAMES = 4 * LINE };
    const struct ts_task *task = (const struct ts_task *)node;

    if (node->tag != TS_TIMER_PROCESS || !task->fiber)
        return;
    __builtin_prefetch(task->arg);
    for (int offset = -FRAMES; offset < TS_CONTEXT_HOT_BYTES; offset += LINE)
        __builtin_prefetch((const char *)task->fiber + offset);
}

static inline struct ts_node *next_due(ts_sim *sim)
{
    if (!sim->agenda.due.root)
        ts_agenda_refill(&sim->agenda,
                         sim->stacks.count > MANY ? warm_up : NULL);

    struct ts_node *node = sim->agenda.due.root;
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
        ts_task_end(task);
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

/* Runs on whichever context is current: one switch at most, often none. */
ts_wake ts_yield(ts_sim *sim)
{
    struct ts_fiber *next = &sim->scheduler;
    ts_wake why = TS_OK;

    sim->running = NULL;
    struct ts_task *task = take_process(sim);
    if (task && (task->fiber || lend_fiber(sim, task))) {
        sim->running = task;
        next = task->fiber;
        why = ts_end_wait(task);
    }
    return next == sim->fiber ? why : ts_fiber_switch(sim, next, why);
}

static inline void step(ts_sim *sim, struct ts_node *node)
{
    if (node->tag == TS_TIMER_PROCESS) {
        ts_yield(sim);
        return;
    }
    advance(sim);
    if (node->tag == TS_TIMER_EVENT)
        ts_event_fire(node);
    else
        run_callback(sim, node);
}

ts_status ts_run(ts_sim *sim, double until)
{
    if (sim->in_run)
        ts_fail(sim, __func__, "the simulation is already running");
    if (sim->failed || !ts_check_time(sim, __func__, until))
        return TS_FAILED;

    const ts_sim *outer = ts_overflow_watch(sim);
    sim->in_run = true;
    sim->until = until;
    for (struct ts_node *node = next_due(sim); node; node = next_due(sim))
        step(sim, node);
    sim->in_run = false;
    ts_overflow_watch(outer);

    if (sim->failed)
        return TS_FAILED;
    if (isfinite(sim->until))
        sim->now = until;
    ts_agenda_refill(&sim->agenda, NULL);
    if (sim->agenda.due.root)
        return TS_PAUSED;
    return sim->process_count ? TS_BLOCKED : TS_FINISHED;
}

void ts_stop(ts_sim *sim)
{
    sim->until = -INFINITY;
}

static inline void schedule_callback(ts_sim *sim, const char *call, double when,
                                     struct ts_timer wanted)
{
    if (!ts_check_action(sim, call, wanted.action) ||
        !ts_check_time(sim, call, when) || when == INFINITY)
        return;

    struct ts_timer *timer = ts_take(sim, &sim->timers);
    if (!timer)
        return;
    *timer = wanted;
    ts_schedule(sim, &timer->node, when);
}

void ts_at(ts_sim *sim, double when, ts_action *action, void *arg)
{
    schedule_callback(
        sim, __func__, when,
        (struct ts_timer){{.tag = TS_TIMER_CALLBACK}, action, arg});
}

void ts_at_light(ts_sim *sim, double when, int rank, ts_action *action,
                 void *arg)
{
    schedule_callback(
        sim, __func__, when,
        (struct ts_timer){
            {.rank = rank, .tag = TS_TIMER_LIGHT_CALLBACK}, action, arg});
}
