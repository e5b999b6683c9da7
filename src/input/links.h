/* A travel-times file: one-way links between zones. */
#ifndef INPUT_LINKS_H
#define INPUT_LINKS_H

#include "input/zones.h"

enum { MOST_LINKS = 30000000, MOST_LINKED_PLACES = 2000000, ZEROS_KEPT = 64 };

struct link {
    uint32_t from, to;
    uint32_t milliseconds;
};

/* A time of 0 between two places, which may stand for an unknown one. */
struct zero_link {
    uint32_t from, to;
    uint64_t line;
};

/* Start as {0}. */
struct links {
    const char *name;   /* for messages */
    struct link *items; /* a pair may come twice, and then the quicker counts */
    size_t count, capacity;
    bool *mentioned; /* by zone, even if only in a gap */
    uint32_t places; /* how many are */
    bool has_unit;   /* from the column's name or from the user */
    struct zero_link zeros[ZEROS_KEPT]; /* the first */
    size_t zero_count;
};

/* Adds the zones that it has not met. */
bool links_read(struct links *links, struct zones *zones, const char *path,
                const struct table_options *options, struct failure *failure);
void links_free(struct links *links);

#endif
