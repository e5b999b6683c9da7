#include "config.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);

    if (!memory)
        out_of_memory();
    return memory;
}

void *reallocate(void *array, size_t count, size_t size)
{
    array = count <= SIZE_MAX / size ? realloc(array, count * size) : NULL;
    if (!array)
        out_of_memory();
    return array;
}

void *enlarge(void *array, size_t *capacity, size_t needed, size_t size)
{
    *capacity = needed + needed / 4 + 16;
    return reallocate(array, *capacity, size);
}

char *format_text(const char *format, ...)
{
    va_list arguments;
    char *text = NULL;

    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        out_of_memory();
    return text;
}
