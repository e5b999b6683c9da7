/* Allocation that cannot return null. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stdarg.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Ends the program through quick_exit, whose handlers may say why. */
_Noreturn void out_of_memory(void);

void *allocate(size_t count, size_t size); /* zeroed */
void *reallocate(void *array, size_t count, size_t size);
void *enlarge(void *array, size_t *capacity, size_t needed, size_t size);
char *format_text(const char *format, ...)
    __attribute__((format(printf, 1, 2)));
char *format_list(const char *format, va_list arguments)
    __attribute__((format(printf, 1, 0)));
/* `*text` is from format_text, or null. */
void append_text(char **text, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Asks for memory that is soon to be used, so that cache misses overlap. */
static inline void prefetch(const void *start, size_t size)
{
    enum { CACHE_LINE = 64 };

    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch((const char *)start + offset);
    if (size > 0)
        __builtin_prefetch((const char *)start + size - 1);
    /* Or GCC drops every call to a function that does nothing else. */
    __asm__ volatile("");
}

/* Makes room for `needed` elements. New ones are not initialised. */
#define RESERVE(array, capacity, needed)                                       \
    ((needed) > (capacity) || !(array)                                         \
         ? (void)((array) =                                                    \
                      enlarge(array, &(capacity), needed, sizeof *(array)))    \
         : (void)0)

#endif
