/* Clock changes, from the C library. The program has one zone at a time. */
#ifndef INPUT_TIMEZONE_H
#define INPUT_TIMEZONE_H

#include <stdbool.h>
#include <stdint.h>

/* Sets TZ to an IANA name. False, with no change, if there is no such zone. */
bool timezone_use(const char *name);
/* Seconds east of UTC at an instant. */
int timezone_offset(double instant);

/* What was learned of recent days, as the library is slow. Start as {0}. */
struct offset_cache {
    struct day_offsets {
        int64_t day;
        bool known;
        int before, after; /* two days either side */
        double change;     /* the instant at which one gives way to the other */
    } days[1024];
};

/* The wall clock at an instant. */
double timezone_wall(struct offset_cache *cache, double instant);
/*
 * The time between two readings of the wall clock. Where an hour comes twice,
 * it is the shortest that is above zero.
 */
double timezone_elapsed(struct offset_cache *cache, double start, double end);

#endif
