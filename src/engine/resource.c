/* Resources: units that pass straight from a holder to the first waiter. */
#include "config.h"

#include "wait.h"

struct ts_resource {
    ts_sim *sim;
    size_t units, in_use;
    struct ts_heap holders, waiters;
    bool measured;
    ts_gauge in_use_gauge, waiting_gauge;
    ts_tally waits;
};

ts_resource *ts_resource_new(ts_sim *sim, size_t units)
{
    ts_resource *resource = ts_allocate(sim, sizeof *resource);

    if (resource)
        *resource = (ts_resource){.sim = sim, .units = units};
    return resource;
}

/* Gauges ignore what lasts no time, so an instant's last call is enough. */
static void observe(ts_resource *resource, size_t about_to_wait)
{
    const double now = resource->sim->now;

    ts_gauge_set(&resource->in_use_gauge, now, (double)resource->in_use);
    ts_gauge_set(&resource->waiting_gauge, now,
                 (double)(resource->waiters.count + about_to_wait));
}

void ts_resource_observe(ts_resource *resource)
{
    if (resource->measured)
        observe(resource, 0);
}

static inline size_t free_units(const ts_resource *resource)
{
    return resource->units - resource->in_use;
}

static inline size_t units_wanted(const struct ts_waiter *waiter)
{
    return waiter->want && waiter->want->units ? waiter->want->units : 1;
}

static inline void give(ts_resource *resource, struct ts_task *task,
                        size_t units, double priority)
{
    ts_sim *sim = resource->sim;
    struct ts_holding *holding = ts_take(sim, &sim->holdings);

    if (!holding)
        return;
    /* Reversed keys put the weakest holder, and of those the latest, first. */
    holding->node.time = -priority;
    holding->node.rank = 0;
    holding->node.sequence = ~sim->sequence++;
    holding->resource = resource;
    holding->task = task;
    holding->next = task->holdings;
    holding->units = units;
    task->holdings = holding;
    ts_heap_insert(&resource->holders, &holding->node);
    resource->in_use += units;
}

static inline void satisfy(ts_resource *resource,
                           const struct ts_waiter *waiter)
{
    give(resource, waiter->task, units_wanted(waiter), waiter->node.time);
    if (resource->measured)
        ts_tally_add(&resource->waits, resource->sim->now - waiter->since);
}

static inline void take_back(struct ts_holding *holding, size_t units)
{
    struct ts_holding **link = &holding->task->holdings;

    holding->resource->in_use -= units;
    holding->units -= units;
    if (holding->units > 0)
        return;
    while (*link != holding)
        link = &(*link)->next;
    *link = holding->next;
    ts_heap_remove(&holding->resource->holders, &holding->node);
    ts_pool_give(&holding->resource->sim->holdings, holding);
}

void ts_resource_serve(ts_resource *resource)
{
    while (free_units(resource) > 0) {
        struct ts_waiter *heir = ts_first_waiter(&resource->waiters);

        if (!heir || units_wanted(heir) > free_units(resource))
            break;
        satisfy(resource, heir);
        ts_grant(heir);
    }
    ts_resource_observe(resource);
}

/* Frees that many units, or takes none if weaker holders have too few. */
static bool evict_weaker(ts_resource *resource, size_t units, double priority)
{
    struct ts_heap *holders = &resource->holders;
    struct ts_node *weaker = NULL;
    size_t found = free_units(resource);

    while (found < units && holders->root && -holders->root->time > priority) {
        found += ((struct ts_holding *)holders->root)->units;
        ts_heap_set_aside(holders, &weaker);
    }
    ts_heap_put_back(holders, weaker);
    while (found >= units && free_units(resource) < units) {
        struct ts_holding *weakest = (struct ts_holding *)holders->root;

        ts_notify(weakest->task, TS_PREEMPTED, resource, weakest->units);
        take_back(weakest, weakest->units);
    }
    return found >= units;
}

static inline bool try_units(ts_resource *resource,
                             const struct ts_waiter *waiter, bool preempt)
{
    const size_t units = units_wanted(waiter);
    const bool possible =
        units <= free_units(resource)
            ? preempt || ts_would_lead(waiter)
            : preempt && evict_weaker(resource, units, waiter->node.time);

    if (possible) {
        satisfy(resource, waiter);
        ts_resource_serve(resource); /* an eviction can free more than enough */
    }
    return possible;
}

bool ts_resource_try(struct ts_waiter *waiter, bool preempt)
{
    return try_units(waiter->owner, waiter, preempt);
}

static inline void prepare(struct ts_waiter *waiter, ts_resource *resource)
{
    ts_waiter_init(waiter, resource->sim, TS_AWAITS_UNITS, resource,
                   &resource->waiters);
    waiter->since = resource->sim->now;
}

const char *ts_resource_prepare(struct ts_waiter *waiter, ts_sim *sim,
                                const ts_want *want)
{
    if (want->resource->sim != sim)
        return TS_FOREIGN;
    if (!sim->running)
        return "only a process can hold a resource, not a callback";
    if (want->units > 1 && want->units > want->resource->units)
        return "the resource does not have that many units";
    prepare(waiter, want->resource);
    return NULL;
}

static ts_wake acquire(ts_resource *resource, const char *call, int priority,
                       bool preempt, double timeout)
{
    ts_sim *sim = resource->sim;
    struct ts_waiter waiter;

    if (!ts_check_process(sim, call) || !ts_check_delay(sim, call, timeout))
        return TS_MISUSED;
    if (free_units(resource) > 0 && !resource->waiters.root &&
        !resource->measured) {
        give(resource, sim->running, 1, priority);
        return TS_OK;
    }
    prepare(&waiter, resource);
    waiter.node.time = priority;
    if (try_units(resource, &waiter, preempt))
        return TS_OK;
    if (resource->measured)
        observe(resource, 1);

    const ts_wake why = ts_block(sim, call, &waiter, 1, timeout);
    if (why != TS_OK)
        ts_resource_observe(resource);
    return why;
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

static inline void release(ts_resource *resource, const char *call,
                           size_t units)
{
    ts_sim *sim = resource->sim;

    if (!ts_check_process(sim, call))
        return;
    /* A process cannot be blamed for a pre-emption it has not heard of. */
    if (sim->running->notices)
        units = ts_retract(sim->running, resource, units);

    for (struct ts_holding *next = sim->running->holdings; next && units > 0;) {
        struct ts_holding *holding = next;

        next = holding->next;
        if (holding->resource == resource) {
            const size_t part = units < holding->units ? units : holding->units;

            take_back(holding, part);
            units -= part;
        }
    }
    ts_check(sim, call, units == 0, "the process does not hold the resource");
    ts_resource_serve(resource);
}

void ts_resource_release(ts_resource *resource)
{
    release(resource, __func__, 1);
}

void ts_resource_release_units(ts_resource *resource, size_t units)
{
    release(resource, __func__, units);
}

void ts_release_all(struct ts_task *task)
{
    for (struct ts_holding *next = task->holdings; next;) {
        struct ts_holding *holding = next;
        ts_resource *resource = holding->resource;

        next = holding->next;
        take_back(holding, holding->units);
        ts_resource_serve(resource);
    }
}

size_t ts_resource_held(const ts_resource *resource, ts_process process)
{
    size_t units = 0;

    if (!ts_alive(process))
        return 0;
    for (const struct ts_holding *holding = process.task->holdings; holding;
         holding = holding->next)
        if (holding->resource == resource)
            units += holding->units;
    return units;
}

size_t ts_resource_in_use(const ts_resource *resource)
{
    return resource->in_use;
}

size_t ts_resource_waiting(const ts_resource *resource)
{
    return resource->waiters.count;
}

void ts_resource_measure(ts_resource *resource)
{
    resource->measured = true;
    resource->in_use_gauge = resource->waiting_gauge = (ts_gauge){0};
    resource->waits = (ts_tally){0};
    observe(resource, 0);
}

ts_usage ts_resource_usage(const ts_resource *resource)
{
    ts_sim *sim = resource->sim;
    const ts_tally in_use = ts_gauge_tally(&resource->in_use_gauge, sim->now);

    ts_check(sim, __func__, resource->measured,
             "ts_resource_measure was not called");
    return (ts_usage){
        .utilisation =
            in_use.count ? in_use.mean / (double)resource->units : NAN,
        .in_use = in_use,
        .waiting = ts_gauge_tally(&resource->waiting_gauge, sim->now),
        .waits = resource->waits,
    };
}
