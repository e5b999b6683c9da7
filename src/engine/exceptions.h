/*
 * A C++ runtime keeps the exceptions being handled by thread. Processes share
 * a thread, so each takes its own away with it when it blocks.
 */
#ifndef TS_EXCEPTIONS_H
#define TS_EXCEPTIONS_H

#include <stdbool.h>
#include <stddef.h>

/* The Itanium C++ ABI's __cxa_eh_globals. */
struct ts_exceptions {
    void *caught;
    unsigned uncaught;
#if defined(__arm__) && defined(__ARM_EABI__)
    void *propagating;
#endif
};

/* Null in a program without C++. */
#ifdef __ELF__
struct ts_exceptions *ts_thread_exceptions(void) __asm__("__cxa_get_globals")
    __attribute__((weak));
#else
static struct ts_exceptions *(*const ts_thread_exceptions)(void) = NULL;
#endif

static inline bool ts_exceptions_exist(void)
{
    return ts_thread_exceptions != NULL;
}

#endif
