/* Why a job failed, in words for the user. Only the command line prints it. */
#ifndef BASE_FAILURE_H
#define BASE_FAILURE_H

#include <stdbool.h>

struct failure {
    char message[1024]; /* empty until something fails */
    bool usage;         /* the command line is at fault */
};

void record_failure(struct failure *failure, bool usage, const char *format,
                    ...) __attribute__((format(printf, 3, 4)));

/* Both are false, for `return FAIL(...)`. The first failure stands. */
#define FAIL(failure, ...) (record_failure(failure, false, __VA_ARGS__), false)
#define FAIL_USAGE(failure, ...)                                               \
    (record_failure(failure, true, __VA_ARGS__), false)

static inline bool has_failed(const struct failure *failure)
{
    return failure->message[0] != '\0';
}

#endif
