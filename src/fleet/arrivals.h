/* Brings each request to the rules when it becomes known. */
#ifndef FLEET_ARRIVALS_H
#define FLEET_ARRIVALS_H

#include "fleet/requests.h"

struct fleet;

/* Bookings are known early, so a second draw of the requests runs ahead. */
struct arrivals {
    struct requests due, ahead;
    struct request next_due, next_ahead;
    bool is_more_ahead;
    /* Bookings that are drawn but not yet made: by when, and by slot. */
    struct minheap calls;
    struct request *drawn;
    uint32_t *free_slots;
    size_t free_count, capacity;
};

void arrivals_begin(struct fleet *fleet);
void arrivals_end(struct fleet *fleet);

#endif
