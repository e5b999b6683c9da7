/* Processes: starting, holding, joining and interrupting. */
#include "config.h"

#include "sim.h"

ts_process ts_spawn(ts_sim *sim, double when, int rank, ts_action *action,
                    void *arg)
{
    if (!ts_check_action(sim, __func__, action) ||
        !ts_check_time(sim, __func__, when))
        return (ts_process){0};

    struct ts_task *task = ts_take(sim, &sim->tasks);
    if (!task)
        return (ts_process){0};
    *task = (struct ts_task){
        .node = {.rank = rank, .tag = TS_TIMER_PROCESS},
        .action = action,
        .arg = arg,
        .serial = ++sim->sequence,
        .sim = sim,
    };
    sim->process_count++;
    ts_schedule(sim, &task->node, when);
    return (ts_process){task, task->serial};
}

void ts_task_end(struct ts_task *task)
{
    if (task->holdings)
        ts_release_all(task);
    ts_grant_all(&task->joiners);
    while (task->notices)
        ts_retract(task, task->notices->kind, task->notices->cause);
    task->serial = 0;
    task->sim->process_count--;
    ts_pool_give(&task->sim->tasks, task);
}

ts_process ts_self(const ts_sim *sim)
{
    return (ts_process){sim->running, sim->running ? sim->running->serial : 0};
}

bool ts_alive(ts_process process)
{
    return process.task && process.task->serial == process.serial;
}

static inline ts_wake hold_until(ts_sim *sim, const char *call, double when)
{
    /* If nothing else comes first, only the clock has to move. */
    if (ts_agenda_is_later(&sim->agenda, when) && when < sim->until &&
        sim->running && !sim->running->notices) {
        sim->now = when + 0.0;
        return TS_OK;
    }
    return ts_wait(sim, call, NULL, 0, when, TS_OK);
}

ts_wake ts_hold(ts_sim *sim, double delay)
{
    if (!ts_check_delay(sim, __func__, delay))
        return TS_MISUSED;
    return hold_until(sim, __func__, sim->now + delay);
}

ts_wake ts_hold_until(ts_sim *sim, double when)
{
    if (!ts_check_time(sim, __func__, when))
        return TS_MISUSED;
    return hold_until(sim, __func__, when);
}

bool ts_reschedule(ts_process process, double when)
{
    struct ts_task *task = process.task;

    if (!ts_alive(process) || !ts_check_time(task->sim, __func__, when) ||
        (task->fiber && (!task->interruptible || task->waiter_count > 0)))
        return false;
    ts_schedule(task->sim, &task->node, when);
    return true;
}

ts_wake ts_join(ts_sim *sim, ts_process process, double timeout)
{
    if (!ts_check_delay(sim, __func__, timeout))
        return TS_MISUSED;
    if (!ts_alive(process))
        return TS_OK;
    if (!ts_check(sim, __func__,
                  process.task != sim->running && process.task->sim == sim,
                  "the process is the caller, or of another simulation"))
        return TS_MISUSED;

    struct ts_waiter waiter = {.queue = &process.task->joiners};
    return ts_wait_for(sim, __func__, &waiter, 1, timeout);
}

bool ts_interrupt(ts_process process, void *cause)
{
    if (!ts_alive(process))
        return false;
    ts_notify(process.task, TS_INTERRUPTED, cause);
    return true;
}

void *ts_cause(const ts_sim *sim)
{
    return sim->running ? sim->running->cause : NULL;
}
