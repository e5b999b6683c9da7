/* Processes: starting, joining, interrupting and ending. */
#include "config.h"

#include "wait.h"

#include <string.h>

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

void ts_task_end(struct ts_task *task, ts_happening how)
{
    ts_sim *sim = task->sim;

    ts_tell_tracer(sim, how, task);
    if (task->holdings)
        ts_release_all(task);
    if (task->joiners.root)
        ts_grant_all(&task->joiners);
    while (task->notices)
        ts_hear_notice(task);
    if (task->name)
        ts_deallocate(task->name);
    sim->process_count--;
    task->serial = task->result ? ~task->serial : 0;
    if (!task->result)
        ts_pool_give(&sim->tasks, task);
}

static bool left_result(ts_process process)
{
    return process.task && process.task->serial == ~process.serial;
}

bool ts_kill(ts_process process)
{
    struct ts_task *task = process.task;

    if (left_result(process)) {
        task->serial = 0;
        ts_pool_give(&task->sim->tasks, task);
    }
    if (!ts_alive(process))
        return false;

    ts_sim *sim = task->sim;
    const bool is_caller = task == sim->running;
    if (!is_caller)
        ts_abandon_wait(task);
    ts_schedule(sim, &task->node, INFINITY);
    if (task->fiber) {
        task->fiber->next_spare = sim->abandoned_fibers;
        sim->abandoned_fibers = task->fiber;
    }
    ts_task_end(task, TS_PROCESS_KILLED);
    if (is_caller)
        ts_yield(sim);
    return true;
}

void ts_set_result(ts_sim *sim, void *result)
{
    if (ts_check_process(sim, __func__))
        sim->running->result = result;
}

void *ts_result(ts_process process)
{
    return left_result(process) ? process.task->result : NULL;
}

void ts_set_name(ts_process process, const char *name)
{
    if (!ts_alive(process))
        return;

    const size_t size = strlen(name) + 1;
    char *copy = ts_allocate(process.task->sim, size);
    if (!copy)
        return;
    memcpy(copy, name, size);
    ts_deallocate(process.task->name);
    process.task->name = copy;
}

const char *ts_name(ts_process process)
{
    return ts_alive(process) && process.task->name ? process.task->name : "";
}

ts_process ts_self(const ts_sim *sim)
{
    return ts_handle(sim->running);
}

bool ts_alive(ts_process process)
{
    return process.task && process.task->serial == process.serial;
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

const char *ts_join_prepare(struct ts_waiter *waiter, ts_sim *sim,
                            ts_process process)
{
    ts_waiter_init(waiter, sim, TS_AWAITS_SIGNAL, NULL, &process.task->joiners);
    if (ts_alive(process) &&
        (process.task == sim->running || process.task->sim != sim))
        return "the process is the caller, or of another simulation";
    return NULL;
}

ts_wake ts_join(ts_sim *sim, ts_process process, double timeout)
{
    if (!ts_check_delay(sim, __func__, timeout))
        return TS_MISUSED;
    if (!ts_alive(process))
        return TS_OK;

    struct ts_waiter waiter;
    const char *complaint = ts_join_prepare(&waiter, sim, process);
    if (complaint)
        return ts_misuse(sim, __func__, complaint);
    return ts_block(sim, __func__, &waiter, 1, timeout);
}

bool ts_interrupt(ts_process process, void *cause)
{
    if (!ts_alive(process))
        return false;
    ts_notify(process.task, TS_INTERRUPTED, cause, 0);
    return true;
}

void *ts_cause(const ts_sim *sim)
{
    return sim->running ? sim->running->cause : NULL;
}

ts_process ts_interrupter(const ts_sim *sim)
{
    return sim->running ? sim->running->interrupter : (ts_process){0};
}
