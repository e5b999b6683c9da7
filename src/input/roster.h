/* A fleet file: where each taxi starts, and when it works. */
#ifndef INPUT_ROSTER_H
#define INPUT_ROSTER_H

#include "input/demand.h"

enum { MOST_TAXIS = 1000000, NOT_GIVEN = -1 };

struct shift {
    struct place place;
    double start, end;      /* infinite where not given */
    int seats, wheelchairs; /* NOT_GIVEN, or how many it has room for */
};

/* Start as {0}; free `shifts` when done. */
struct roster {
    struct shift *shifts;
    size_t count, capacity;
};

/* `demand` is clean: it gives the clock and the kind of place. */
bool roster_read(struct roster *roster, const char *path,
                 const struct demand *demand,
                 const struct table_options *options, struct failure *failure);

#endif
