#include "config.h"

#include "base/failure.h"

#include <stdarg.h>
#include <stdio.h>

void record_failure(struct failure *failure, const char *format, ...)
{
    va_list arguments;

    if (has_failed(failure))
        return;
    va_start(arguments, format);
    vsnprintf(failure->message, sizeof failure->message, format, arguments);
    va_end(arguments);
}
