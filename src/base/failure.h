/* Why a job failed, in words for the user. Only the command line prints it. */
#ifndef BASE_FAILURE_H
#define BASE_FAILURE_H

#include <stdbool.h>

struct failure {
    char message[1024]; /* empty until something fails */
};

void record_failure(struct failure *failure, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* False, for `return FAIL(...)`. The first failure stands. */
#define FAIL(failure, ...) (record_failure(failure, __VA_ARGS__), false)

static inline bool has_failed(const struct failure *failure)
{
    return failure->message[0] != '\0';
}

#endif
