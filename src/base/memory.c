#include "config.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE = 1 << 21 };

void out_of_memory(void)
{
    quick_exit(EXIT_FAILURE);
}

/* Large arrays take far fewer faults and TLB misses on huge pages. */
static void *checked(char *memory, size_t size)
{
    if (!memory)
        out_of_memory();
#ifdef MADV_HUGEPAGE
    if (size >= HUGE_PAGE) {
        const size_t into_page =
            (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);

        madvise(memory - into_page, size + into_page, MADV_HUGEPAGE);
    }
#else
    (void)size;
#endif
    return memory;
}

void *allocate(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size), count * size);
}

void *reallocate(void *array, size_t count, size_t size)
{
    return checked(count <= SIZE_MAX / size ? realloc(array, count * size)
                                            : NULL,
                   count * size);
}

void *enlarge(void *array, size_t *capacity, size_t needed, size_t size)
{
    *capacity = needed + needed / 4 + 16;
    return reallocate(array, *capacity, size);
}

char *format_list(const char *format, va_list arguments)
{
    char *text = NULL;

    if (vasprintf(&text, format, arguments) < 0)
        out_of_memory();
    return text;
}

char *format_text(const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

void append_text(char **text, const char *format, ...)
{
    va_list arguments;
    char *before = *text;

    va_start(arguments, format);
    char *more = format_list(format, arguments);
    va_end(arguments);
    *text = format_text("%s%s", before ? before : "", more);
    free(before);
    free(more);
}
