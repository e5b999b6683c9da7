/* A travel-times file: one-way links between zones. */
#ifndef INPUT_LINKS_H
#define INPUT_LINKS_H

#include "input/zones.h"

#define NO_ROUTE UINT32_MAX

/* Start as {0}. */
struct links {
    uint32_t
        *from[MOST_ZONES]; /* milliseconds to each zone; null if no links */
    bool mentioned[MOST_ZONES];
    size_t pairs; /* distinct, between different zones */
};

/* Adds the zones that it has not met. */
bool links_read(struct links *links, struct zones *zones, const char *path,
                const struct table_options *options, struct failure *failure);
void links_free(struct links *links);

static inline uint32_t link_time(const struct links *links, uint32_t from,
                                 uint32_t to)
{
    /* Stored plus one, so that untouched memory reads as NO_ROUTE. */
    return links->from[from] ? links->from[from][to] - 1 : NO_ROUTE;
}

#endif
