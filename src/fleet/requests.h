/* A run's own draw of the shared demand: scaled, spread, and in time order. */
#ifndef FLEET_REQUESTS_H
#define FLEET_REQUESTS_H

#include "base/minheap.h"
#include "fleet/room.h"

/* Each kind of draw has streams of its own, so settings do not disturb them. */
enum draw {
    DRAW_COPY,
    DRAW_ORIGIN,
    DRAW_DEST,
    DRAW_START,
    DRAW_STAND,
    DRAW_CHARGE
};

static inline uint64_t stream_of(enum draw draw, uint32_t index, uint32_t copy)
{
    return (uint64_t)draw << 56 | (uint64_t)copy << 32 | index;
}

struct requests {
    const struct scenario *scenario;
    double scale, patience;
    uint64_t seed;
    size_t next_early_copy, next; /* trips that are yet to be drawn */
    struct minheap drawn;
    uint32_t counted;
    struct rooms rooms;
    struct request split; /* the last part of a party, */
    struct load unplaced; /* and those who are still to come */
};

struct requests requests_begin(const struct scenario *scenario,
                               const struct settings *settings);
/* In order of `time`. False at the end. */
bool requests_next(struct requests *requests, struct request *request);
void requests_end(struct requests *requests);

/* The most rides under way at once, had nobody waited. Copies are no rides. */
uint32_t peak_rides(const struct scenario *scenario,
                    const struct settings *settings);

#endif
