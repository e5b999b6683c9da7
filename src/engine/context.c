#include "config.h"

/* The fortified longjmp takes a jump to another stack for corruption. */
#ifdef TS_FAST_SWITCH
#undef _FORTIFY_SOURCE
#endif

#include "context.h"

#include <stdint.h>
#include <stdlib.h>

/* makecontext passes only ints, so the pointer arrives in halves. */
static void trampoline(unsigned high, unsigned low)
{
    const uintptr_t address = (uintptr_t)((uint64_t)high << 32 | low);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    struct ts_context *context = (struct ts_context *)address;

    ts_annotate_arrive(&context->annotation);
    context->entry(context->arg);
    abort(); /* a return would exit the whole program with status 0 */
}

void ts_context_make(struct ts_context *context, char *stack, size_t size,
                     void (*entry)(void *arg), void *arg)
{
    const uint64_t address = (uintptr_t)context;

#ifdef TS_FAST_SWITCH
    context->entered = false;
#endif
    context->entry = entry;
    context->arg = arg;
    ts_annotate_new(&context->annotation, stack, size);
    getcontext(&context->machine);
    context->machine.uc_stack.ss_sp = stack;
    context->machine.uc_stack.ss_size = size;
    context->machine.uc_link = NULL;
    makecontext(&context->machine, (void (*)(void))trampoline, 2,
                (unsigned)(address >> 32), (unsigned)address);
}

#ifdef TS_FAST_SWITCH
/* Unlike swapcontext, these leave the signal mask alone: no system call. */
#ifdef TS_BUILTIN_JUMPS
#define SAVE __builtin_setjmp
#define RESTORE __builtin_longjmp
#else
#define SAVE _setjmp
#define RESTORE _longjmp
#endif

/* The built-in jump must not be in the function that saves. */
__attribute__((noinline)) static void enter(struct ts_context *from,
                                            struct ts_context *to)
{
    from->entered = true;
    if (to->entered)
        RESTORE(to->jump, 1);
    swapcontext(&from->machine, &to->machine);
}
#endif

ts_wake ts_context_switch(struct ts_context *from, struct ts_context *to,
                          ts_wake message)
{
    to->message = message;
#ifdef TS_FAST_SWITCH
    if (SAVE(from->jump) == 0) {
        ts_annotate_leave(&from->annotation, &to->annotation);
        enter(from, to);
    }
#else
    ts_annotate_leave(&from->annotation, &to->annotation);
    swapcontext(&from->machine, &to->machine);
#endif
    ts_annotate_arrive(&from->annotation);
    return from->message;
}

void ts_context_destroy(const struct ts_context *context)
{
    ts_annotate_free(&context->annotation);
}
