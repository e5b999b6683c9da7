/* Fibers: contexts that live at the top of their own stacks. */
#include "config.h"

#include "exceptions.h"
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

static struct ts_fiber *start(ts_sim *sim, struct ts_fiber *fiber,
                              void (*entry)(void *sim))
{
    const struct ts_stack *stack = &fiber->stack;

    ts_context_make(&fiber->context, stack->bottom,
                    (size_t)(stack->top - stack->bottom), entry, sim);
    return fiber;
}

/* The stack of a process that was just killed may be the one in use. */
static struct ts_fiber *take_abandoned(ts_sim *sim)
{
    struct ts_fiber **link = &sim->abandoned_fibers;

    if (*link == sim->fiber)
        link = &sim->fiber->next_spare;

    struct ts_fiber *fiber = *link;
    if (fiber) {
        *link = fiber->next_spare;
        ts_context_destroy(&fiber->context);
    }
    return fiber;
}

struct ts_fiber *ts_fiber_new(ts_sim *sim, void (*entry)(void *sim))
{
    struct ts_fiber *fiber = take_abandoned(sim);
    struct ts_stack stack;

    if (fiber)
        return start(sim, fiber, entry);
    if (!find_stack(sim, &stack)) {
        ts_fail(sim, "libtaxisim", "out of memory for another process's stack");
        return NULL;
    }
    fiber = (void *)stack.top;
    *fiber = (struct ts_fiber){
        .seal = TS_SEAL,
        .needs_care = stack.has_canary || ts_exceptions_exist(),
        .stack = stack,
        .next_made = sim->made_fibers,
    };
    sim->made_fibers = fiber;
    return start(sim, fiber, entry);
}

/* Memory may be corrupt by now, so the program cannot go on. */
static void abort_on_overflow(const ts_sim *sim, bool overflowed)
{
    if (overflowed) {
        ts_overflow_report(sim);
        abort();
    }
}

ts_wake ts_fiber_switch_with_care(ts_sim *sim, struct ts_fiber *to, ts_wake why)
{
    const struct ts_fiber *from = sim->fiber;

    abort_on_overflow(sim, to->seal != TS_SEAL ||
                               (from->stack.has_canary &&
                                ts_stack_canary_died(&from->stack)));
    if (!ts_exceptions_exist())
        return ts_fiber_enter(sim, to, why);

    const struct ts_exceptions own = *ts_thread_exceptions();
    *ts_thread_exceptions() = (struct ts_exceptions){0};
    why = ts_fiber_enter(sim, to, why);
    *ts_thread_exceptions() = own;
    return why;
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
