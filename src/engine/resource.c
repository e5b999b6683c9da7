/* Resources: units that pass straight from a holder to the first waiter. */
#include "config.h"

#include "sim.h"

struct ts_resource {
    ts_sim *sim;
    size_t units;
    struct ts_heap holders, waiters;
};

ts_resource *ts_resource_new(ts_sim *sim, size_t units)
{
    ts_resource *resource = ts_allocate(sim, sizeof *resource);

    if (resource)
        *resource = (ts_resource){.sim = sim, .units = units};
    return resource;
}

static void give_unit(ts_resource *resource, struct ts_task *task, int priority)
{
    ts_sim *sim = resource->sim;
    struct ts_holding *holding = ts_take(sim, &sim->holdings);

    if (!holding)
        return;
    /* Reversed keys put the weakest holder, and of those the latest, first. */
    *holding = (struct ts_holding){
        .node = {.rank = -1 - priority, .sequence = ~sim->sequence++},
        .resource = resource,
        .task = task,
        .next = task->holdings,
    };
    task->holdings = holding;
    ts_heap_insert(&resource->holders, &holding->node);
}

static void take_unit(struct ts_holding *holding)
{
    struct ts_holding **link = &holding->task->holdings;

    while (*link != holding)
        link = &(*link)->next;
    *link = holding->next;
    ts_heap_remove(&holding->resource->holders, &holding->node);
    ts_pool_give(&holding->resource->sim->holdings, holding);
}

static void pass_on(struct ts_holding *holding)
{
    ts_resource *resource = holding->resource;
    struct ts_waiter *heir = ts_first_waiter(&resource->waiters);

    take_unit(holding);
    if (heir) {
        give_unit(resource, heir->task, heir->node.rank);
        ts_grant(heir);
    }
}

static void evict_weaker(ts_resource *resource, int priority)
{
    struct ts_holding *weakest = (struct ts_holding *)resource->holders.root;

    if (!weakest || -1 - weakest->node.rank <= priority)
        return;
    struct ts_task *victim = weakest->task;
    take_unit(weakest);
    ts_notify(victim, TS_PREEMPTED, resource);
}

static ts_wake acquire(ts_resource *resource, const char *call, int priority,
                       bool preempt, double timeout)
{
    ts_sim *sim = resource->sim;

    if (!ts_check_process(sim, call) || !ts_check_delay(sim, call, timeout))
        return TS_MISUSED;
    if (preempt && resource->holders.count == resource->units)
        evict_weaker(resource, priority);
    if (resource->holders.count < resource->units) {
        give_unit(resource, sim->running, priority);
        return TS_OK;
    }

    struct ts_waiter waiter = {.node.rank = priority,
                               .queue = &resource->waiters};
    return ts_wait_for(sim, call, &waiter, 1, timeout);
}

ts_wake ts_resource_acquire(ts_resource *resource, double timeout)
{
    return acquire(resource, __func__, 0, false, timeout);
}

ts_wake ts_resource_request(ts_resource *resource, int priority, double timeout)
{
    return acquire(resource, __func__, priority, false, timeout);
}

ts_wake ts_resource_preempt(ts_resource *resource, int priority, double timeout)
{
    return acquire(resource, __func__, priority, true, timeout);
}

void ts_resource_release(ts_resource *resource)
{
    ts_sim *sim = resource->sim;

    if (!ts_check_process(sim, __func__))
        return;
    /* A process cannot be blamed for a pre-emption it has not heard of. */
    if (ts_retract(sim->running, TS_PREEMPTED, resource))
        return;

    struct ts_holding *holding = sim->running->holdings;
    while (holding && holding->resource != resource)
        holding = holding->next;
    if (holding)
        pass_on(holding);
    else
        ts_fail(sim, __func__, "the process does not hold the resource");
}

void ts_release_all(struct ts_task *task)
{
    for (struct ts_holding *next = task->holdings; next;) {
        struct ts_holding *holding = next;

        next = holding->next;
        pass_on(holding);
    }
}

size_t ts_resource_in_use(const ts_resource *resource)
{
    return resource->holders.count;
}

size_t ts_resource_waiting(const ts_resource *resource)
{
    return resource->waiters.count;
}
