/* Events: moments that run actions and wake processes. */
#include "config.h"

#include "sim.h"

struct action {
    struct action *next;
    ts_action *run;
    void *arg;
};

struct ts_event {
    struct ts_node node;
    ts_sim *sim;
    struct ts_heap waiters;
    struct action *first_action, *last_action;
    bool firing, doomed; /* an action may free its own event */
};

ts_event *ts_event_new(ts_sim *sim)
{
    ts_event *event = ts_allocate(sim, sizeof *event);

    if (event)
        *event = (ts_event){.node.tag = TS_TIMER_EVENT, .sim = sim};
    return event;
}

void ts_event_free(ts_event *event)
{
    if (!event || !ts_check(event->sim, __func__, !event->waiters.root,
                            "a process waits for the event"))
        return;
    ts_event_cancel(event);
    event->doomed = true;
    if (event->firing)
        return;
    while (event->first_action) {
        struct action *action = event->first_action;

        event->first_action = action->next;
        ts_deallocate(action);
    }
    ts_deallocate(event);
}

void ts_event_on(ts_event *event, ts_action *action, void *arg)
{
    if (!ts_check_action(event->sim, __func__, action))
        return;

    struct action *added = ts_allocate(event->sim, sizeof *added);
    if (!added)
        return;
    *added = (struct action){.run = action, .arg = arg};
    if (event->last_action)
        event->last_action->next = added;
    else
        event->first_action = added;
    event->last_action = added;
}

void ts_event_schedule(ts_event *event, double when)
{
    if (ts_check_time(event->sim, __func__, when))
        ts_schedule(event->sim, &event->node, when);
}

void ts_event_cancel(ts_event *event)
{
    ts_schedule(event->sim, &event->node, INFINITY);
}

bool ts_event_has_actions(const struct ts_node *node)
{
    return ((const ts_event *)node)->first_action != NULL;
}

void ts_event_fire(struct ts_node *node)
{
    ts_event *event = (ts_event *)node;
    /* Actions added from here on wait for the next firing. */
    const struct action *last = event->last_action;

    ts_grant_all(&event->waiters);
    event->firing = true;
    for (const struct action *action = event->first_action;
         action && !event->sim->failed;
         action = action == last ? NULL : action->next)
        action->run(event->sim, action->arg);
    event->firing = false;
    if (event->doomed)
        ts_event_free(event);
}

ts_wake ts_event_wait(ts_event *event, double timeout)
{
    struct ts_waiter waiter = {.queue = &event->waiters};

    return ts_wait_for(event->sim, __func__, &waiter, 1, timeout);
}

ts_wake ts_event_wait_any(ts_sim *sim, ts_event *const events[], size_t count,
                          size_t *first, double timeout)
{
    if (!ts_check(sim, __func__, count > 0 && count <= TS_ANY_MAX,
                  "the number of events must be from 1 to TS_ANY_MAX"))
        return TS_MISUSED;

    /* Sized to fit, or each caller would keep another page resident. */
    struct ts_waiter waiters[count];
    for (size_t i = 0; i < count; i++) {
        if (!ts_check(sim, __func__, events[i]->sim == sim,
                      "an event is of another simulation"))
            return TS_MISUSED;
        waiters[i] = (struct ts_waiter){.queue = &events[i]->waiters};
    }

    const ts_wake why =
        ts_wait_for(sim, __func__, waiters, (unsigned)count, timeout);
    for (size_t i = 0; first && i < count; i++)
        if (waiters[i].granted)
            *first = i;
    return why;
}
