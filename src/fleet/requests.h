/* A run's own draw of the shared demand: scaled, spread, and in time order. */
#ifndef FLEET_REQUESTS_H
#define FLEET_REQUESTS_H

#include "base/minheap.h"
#include "fleet/simulate.h"

/* Each kind of draw has streams of its own, so settings do not disturb them. */
enum draw { DRAW_COPY, DRAW_ORIGIN, DRAW_DEST, DRAW_START, DRAW_STAND };

static inline uint64_t stream_of(enum draw draw, uint32_t index, uint32_t copy)
{
    return (uint64_t)draw << 56 | (uint64_t)copy << 32 | index;
}

struct request {
    double time;
    uint32_t trip, copy;
};

struct requests {
    const struct scenario *scenario;
    double scale;
    uint64_t seed;
    size_t next;
    struct minheap drawn;
};

struct requests requests_begin(const struct scenario *scenario,
                               const struct fleet_settings *settings);
bool requests_next(struct requests *requests, struct request *request);
void requests_end(struct requests *requests);

static inline double ride_of(const struct space *space, const struct trip *trip,
                             double time)
{
    return isnan(trip->ride) ? space_ride(space, trip, time) : trip->ride;
}

#endif
