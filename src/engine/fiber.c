/* Fibers: contexts that live at the top of their own stacks. */
#include "config.h"

#include "sim.h"

#include <stdlib.h>

enum { CACHE_LINE = 64 };

static bool find_stack(ts_sim *sim, struct ts_stack *stack)
{
    const size_t header =
        (sizeof(struct ts_fiber) + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;

    if (sim->retired_fibers) {
        *stack = sim->retired_fibers->stack;
        sim->retired_fibers = sim->retired_fibers->next_made;
        return true;
    }
    if (!ts_stack_new(&sim->stacks, stack))
        return false;
    stack->top -= header;
    return true;
}

struct ts_fiber *ts_fiber_new(ts_sim *sim, void (*entry)(void *sim))
{
    struct ts_stack stack;

    if (!find_stack(sim, &stack)) {
        ts_fail(sim, "libtaxisim", "out of memory for another process's stack");
        return NULL;
    }

    struct ts_fiber *fiber = (void *)stack.top;
    *fiber = (struct ts_fiber){
        .seal = TS_SEAL, .stack = stack, .next_made = sim->made_fibers};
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

void ts_fibers_retire(ts_sim *sim)
{
    while (sim->made_fibers) {
        struct ts_fiber *fiber = sim->made_fibers;

        abort_on_overflow(sim, fiber->seal != TS_SEAL);
        ts_context_destroy(&fiber->context);
        sim->made_fibers = fiber->next_made;
        fiber->next_made = sim->retired_fibers;
        sim->retired_fibers = fiber;
    }
}
