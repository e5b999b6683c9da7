/* Fibers: contexts that live at the top of their own stacks. */
#include "config.h"

#include "sim.h"

#include <stdlib.h>

enum { CACHE_LINE = 64 };

struct ts_fiber *ts_fiber_new(ts_sim *sim, void (*entry)(void *sim))
{
    const size_t header =
        (sizeof(struct ts_fiber) + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    struct ts_stack stack;

    if (!ts_stack_new(&sim->stacks, &stack)) {
        ts_fail(sim, "libtaxisim", "out of memory for another process's stack");
        return NULL;
    }
    stack.top -= header;

    struct ts_fiber *fiber = (void *)stack.top;
    fiber->seal = TS_SEAL;
    fiber->stack = stack;
    fiber->next_made = sim->made_fibers;
    sim->made_fibers = fiber;
    ts_context_make(&fiber->context, stack.bottom,
                    (size_t)(stack.top - stack.bottom), entry, sim);
    return fiber;
}

/* Memory may be corrupt by now, so the program cannot go on. */
static void abort_on_overflow(const ts_sim *sim, bool overflowed)
{
    if (overflowed) {
        ts_overflow_report(sim);
        abort();
    }
}

ts_wake ts_fiber_switch(ts_sim *sim, struct ts_fiber *to, ts_wake why)
{
    struct ts_fiber *from = sim->fiber;

    abort_on_overflow(sim, to->seal != TS_SEAL ||
                               (from->stack.has_canary &&
                                ts_stack_canary_died(&from->stack)));
    sim->previous_fiber = from;
    sim->fiber = to;
    return (ts_wake)ts_context_switch(&from->context, &to->context, (int)why);
}

void ts_fibers_destroy(ts_sim *sim)
{
    for (const struct ts_fiber *fiber = sim->made_fibers; fiber;
         fiber = fiber->next_made) {
        abort_on_overflow(sim, fiber->seal != TS_SEAL);
        ts_context_destroy(&fiber->context);
    }
    ts_stacks_destroy(&sim->stacks);
}
