/* A dispatch program at work, and the lines to and from it. */
#ifndef POLICY_PROGRAM_LINK_H
#define POLICY_PROGRAM_LINK_H

#include "base/failure.h"
#include "fleet/view.h"

#include <sys/types.h>

/* Start as {0}; free `bytes` when done. */
struct rows {
    char *bytes;
    size_t length, capacity;
};

void rows_add(struct rows *rows, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

struct link {
    const struct dispatch_program *program;
    struct failure failure; /* the reason alone */
    pid_t pid;              /* 0 once it is reaped */
    int socket;
    double deadline; /* on the monotonic clock */

    struct rows out; /* sent when a line is next awaited */
    size_t sent;
    bool is_ending; /* the end of the input follows `out` */
    char in[1 << 12];
    size_t taken, received;
};

/* Call link_close afterwards, even if this fails. */
bool link_open(struct link *link, const struct dispatch_program *program);
/* Gives the program its whole timeout again. */
void link_start_clock(struct link *link);
/*
 * The next line without its end, valid until the next call; or null on a
 * failure. An overlong line may come in parts that are each still overlong.
 */
const char *link_read(struct link *link, size_t *length);
/* Unless it has failed, the program must exit cleanly and say no more. */
bool link_close(struct link *link);

#endif
