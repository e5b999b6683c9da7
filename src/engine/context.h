/* Execution contexts. All switching is done in context.c. */
#ifndef TS_CONTEXT_H
#define TS_CONTEXT_H

#include "annotate.h"
#include "taxisim.h"

#include <setjmp.h>
#include <stdbool.h>
#include <ucontext.h>

/*
 * The compiler's own jumps are quicker than the C library's, but sanitizers do
 * not see them, and Clang lacks them on most other processors.
 */
#if defined(TS_FAST_SWITCH) && (defined(__x86_64__) || defined(__i386__)) &&   \
    !defined(TS_ASAN)
#define TS_BUILTIN_JUMPS 1
#endif

/* About how much of a context a switch touches. */
#ifdef TS_FAST_SWITCH
enum { TS_CONTEXT_HOT_BYTES = 128 };
#else
enum { TS_CONTEXT_HOT_BYTES = 512 };
#endif

/* Points into itself, so it must never move. Zeroed, it is the caller's own. */
struct ts_context {
    ts_wake message;
#ifdef TS_FAST_SWITCH
    bool entered;
#ifdef TS_BUILTIN_JUMPS
    void *jump[5];
#else
    jmp_buf jump;
#endif
#endif
    ucontext_t machine;
    void (*entry)(void *arg);
    void *arg;
    struct ts_annotation annotation;
};

/* `entry` must not return. */
void ts_context_make(struct ts_context *context, char *stack, size_t size,
                     void (*entry)(void *arg), void *arg);
/* `to` returns `message` from the call with which it was left. */
ts_wake ts_context_switch(struct ts_context *from, struct ts_context *to,
                          ts_wake message);
void ts_context_destroy(const struct ts_context *context);

#endif
