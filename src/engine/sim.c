/* A simulation's lifetime, its memory and its errors. */
#include "config.h"

#include "exceptions.h"
#include "sim.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Takes zeroed memory, but for the stacks. */
static void start(ts_sim *sim)
{
    sim->timers.size = sizeof(struct ts_timer);
    sim->tasks.size = sizeof(struct ts_task);
    sim->notices.size = sizeof(struct ts_notice);
    sim->holdings.size = sizeof(struct ts_holding);
    sim->parcels.size = sizeof(struct ts_parcel);
    sim->scheduler.needs_care = ts_exceptions_exist();
    sim->scheduler.seal = TS_SEAL;
    sim->fiber = sim->previous_fiber = &sim->scheduler;
    ts_agenda_init(&sim->agenda);
}

ts_sim *ts_new(size_t stack_size)
{
    ts_sim *sim = calloc(1, sizeof *sim);

    if (!sim || !ts_stacks_init(&sim->stacks, stack_size)) {
        free(sim);
        return NULL;
    }
    start(sim);
    return sim;
}

static bool release_all_but_stacks(ts_sim *sim, const char *call)
{
    if (!ts_check(sim, call, !sim->in_run, "the simulation is running"))
        return false;
    ts_fibers_retire(sim);
    while (sim->owned) {
        struct ts_owned *owned = sim->owned;

        sim->owned = owned->next;
        free(owned);
    }
    ts_pool_destroy(&sim->timers);
    ts_pool_destroy(&sim->tasks);
    ts_pool_destroy(&sim->notices);
    ts_pool_destroy(&sim->holdings);
    ts_pool_destroy(&sim->parcels);
    return true;
}

void ts_free(ts_sim *sim)
{
    if (!sim || !release_all_but_stacks(sim, __func__))
        return;
    ts_stacks_destroy(&sim->stacks);
    free(sim);
}

void ts_reset(ts_sim *sim)
{
    if (!release_all_but_stacks(sim, __func__))
        return;

    const struct ts_stacks stacks = sim->stacks;
    struct ts_fiber *retired = sim->retired_fibers;
    memset(sim, 0, sizeof *sim);
    sim->stacks = stacks;
    sim->retired_fibers = retired;
    start(sim);
}

double ts_now(const ts_sim *sim)
{
    return sim->now;
}

size_t ts_process_count(const ts_sim *sim)
{
    return sim->process_count;
}

const char *ts_error(const ts_sim *sim)
{
    return sim->failed ? sim->error : NULL;
}

void ts_fail(ts_sim *sim, const char *call, const char *complaint)
{
    const char *name = ts_name(ts_self(sim));

    if (!sim->failed)
        snprintf(sim->error, sizeof sim->error, "%s: %s (at time %g%s%s)", call,
                 complaint, sim->now, *name ? ", in " : "", name);
    sim->failed = true;
    ts_stop(sim);
    if (sim->running) {
        sim->running->waiter_count = 0; /* it stops here, and in no queue */
        ts_yield(sim);
    }
}

ts_wake ts_misuse(ts_sim *sim, const char *call, const char *complaint)
{
    ts_fail(sim, call, complaint);
    return TS_MISUSED;
}

void ts_abort(ts_sim *sim, const char *reason)
{
    ts_fail(sim, __func__, reason);
}

void *ts_allocate(ts_sim *sim, size_t size)
{
    struct ts_owned *owned = calloc(1, sizeof *owned + size);

    if (!owned) {
        ts_fail(sim, "libtaxisim", "out of memory");
        return NULL;
    }
    owned->next = sim->owned;
    if (owned->next)
        owned->next->link = &owned->next;
    owned->link = &sim->owned;
    sim->owned = owned;
    return owned->data;
}

void ts_deallocate(void *memory)
{
    if (!memory)
        return;
    struct ts_owned *owned = (struct ts_owned *)memory - 1;

    *owned->link = owned->next;
    if (owned->next)
        owned->next->link = owned->link;
    free(owned);
}
