/*
 * A floor under any way's time, in a few instructions (Goldberg and Harrelson,
 * 2005): no way is quicker than the difference between its ends' times from a
 * landmark, or to one.
 */
#ifndef TRAVEL_ROADS_LANDMARKS_H
#define TRAVEL_ROADS_LANDMARKS_H

#include "travel/roads/digraph.h"

enum { LANDMARKS = 8, LANDMARK_ROUNDING = 2 /* ticks */ };

/* In ticks. Along any way, none of these rises by more than the way's time. */
struct heights {
    int16_t above[2 * LANDMARKS];
};

struct landmarks {
    struct heights *of; /* by node */
    uint64_t tick;      /* in milliseconds */
};

/* They lie around the graph's main part. Free `of` when done. */
struct landmarks choose_landmarks(const struct digraph *graph);

static inline int16_t greatest_rise(const struct heights *from,
                                    const struct heights *to)
{
    int16_t most = 0;

#pragma GCC unroll 1 /* once unrolled, it is no longer vectorised */
    for (int i = 0; i < 2 * LANDMARKS; i++) {
        const int16_t rise = (int16_t)(to->above[i] - from->above[i]);

        most = (int16_t)(rise > most ? rise : most);
    }
    return most;
}

/* The greatest rise that a way of so many seconds can have. */
static inline double rise_within(const struct landmarks *landmarks,
                                 double seconds)
{
    return seconds * 1000 / (double)landmarks->tick + LANDMARK_ROUNDING;
}

/* The reverse of that. */
static inline double seconds_to_rise(const struct landmarks *landmarks,
                                     int rise)
{
    return (rise - LANDMARK_ROUNDING) * 0.001 * (double)landmarks->tick;
}

#endif
