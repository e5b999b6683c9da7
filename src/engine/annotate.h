/* Tells ASan, TSan and Valgrind about stacks. Empty in an ordinary build. */
#ifndef TS_ANNOTATE_H
#define TS_ANNOTATE_H

#include <stddef.h>

#ifndef __has_feature
#define __has_feature(name) 0
#endif

#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#define TS_ASAN 1
#include <sanitizer/asan_interface.h>
#endif
#if defined(__SANITIZE_THREAD__) || __has_feature(thread_sanitizer)
#define TS_TSAN 1
#include <sanitizer/tsan_interface.h>
#endif
#ifdef HAVE_VALGRIND_VALGRIND_H
#include <valgrind/valgrind.h>
#endif

struct ts_annotation {
    const void *bottom;
    size_t size;
    struct ts_annotation *resumed_by;
    void *fake_stack, *fiber;
    unsigned valgrind_id;
};

static inline void ts_annotate_new(struct ts_annotation *self,
                                   const char *bottom, size_t size)
{
    *self = (struct ts_annotation){.bottom = bottom, .size = size};
#ifdef TS_TSAN
    self->fiber = __tsan_create_fiber(0);
#endif
#ifdef HAVE_VALGRIND_VALGRIND_H
    self->valgrind_id = VALGRIND_STACK_REGISTER(bottom, bottom + size);
#endif
}

static inline void ts_annotate_free(const struct ts_annotation *self)
{
    (void)self;
#ifdef TS_ASAN
    __asan_unpoison_memory_region(self->bottom, self->size);
#endif
#ifdef TS_TSAN
    __tsan_destroy_fiber(self->fiber);
#endif
#ifdef HAVE_VALGRIND_VALGRIND_H
    VALGRIND_STACK_DEREGISTER(self->valgrind_id);
#endif
}

/* Always inlined: TSan must not see a return between this and the switch. */
__attribute__((always_inline)) static inline void
ts_annotate_leave(struct ts_annotation *self, struct ts_annotation *next)
{
    (void)self, (void)next;
#ifdef TS_ASAN
    next->resumed_by = self;
    __sanitizer_start_switch_fiber(&self->fake_stack, next->bottom, next->size);
#endif
#ifdef TS_TSAN
    self->fiber = __tsan_get_current_fiber();
    __tsan_switch_to_fiber(next->fiber, 0);
#endif
}

/* This is also how the bounds of the scheduler's own stack become known. */
static inline void ts_annotate_arrive(struct ts_annotation *self)
{
    (void)self;
#ifdef TS_ASAN
    __sanitizer_finish_switch_fiber(self->fake_stack, &self->resumed_by->bottom,
                                    &self->resumed_by->size);
#endif
}

#endif
