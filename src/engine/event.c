/* Events: moments that run actions and wake processes. */
#include "config.h"

#include "wait.h"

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
    void *value;
    bool latching; /* it is to stay fired */
    bool fired;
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

static void arm(ts_event *event, double when, bool latching, void *value)
{
    event->latching = latching;
    event->value = value;
    event->fired = false;
    ts_schedule(event->sim, &event->node, when);
}

void ts_event_schedule(ts_event *event, double when)
{
    if (ts_check_time(event->sim, __func__, when))
        arm(event, when, false, NULL);
}

void ts_event_latch(ts_event *event, double when, void *value)
{
    if (!ts_check_time(event->sim, __func__, when))
        return;
    arm(event, when, true, value);
    /* What the caller does next, such as a release, must not overtake it. */
    if (when == event->sim->now) {
        event->fired = true;
        ts_grant_all(&event->waiters);
    }
}

void ts_event_cancel(ts_event *event)
{
    arm(event, INFINITY, false, NULL);
}

bool ts_event_fired(const ts_event *event)
{
    return event->fired;
}

void *ts_event_value(const ts_event *event)
{
    return event->fired ? event->value : NULL;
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

    event->fired = event->latching;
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

const char *ts_event_prepare(struct ts_waiter *waiter, ts_sim *sim,
                             const ts_want *want)
{
    ts_waiter_init(waiter, sim, TS_AWAITS_SIGNAL, NULL, &want->event->waiters);
    return want->event->sim == sim ? NULL : TS_FOREIGN;
}

ts_wake ts_event_wait(ts_event *event, double timeout)
{
    struct ts_waiter waiter;

    if (event->fired)
        return TS_OK;
    ts_waiter_init(&waiter, event->sim, TS_AWAITS_SIGNAL, NULL,
                   &event->waiters);
    return ts_block(event->sim, __func__, &waiter, 1, timeout);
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
        if (events[i]->fired) {
            if (first)
                *first = i;
            return TS_OK;
        }
        ts_waiter_init(&waiters[i], sim, TS_AWAITS_SIGNAL, NULL,
                       &events[i]->waiters);
    }

    const ts_wake why = ts_block(sim, __func__, waiters, count, timeout);
    for (size_t i = 0; first && i < count; i++)
        if (waiters[i].granted)
            *first = i;
    return why;
}
