/* The usual ride between each two zones, and how much slower each hour is. */
#ifndef TRAVEL_PAIRS_H
#define TRAVEL_PAIRS_H

#include "travel/rides.h"

/* The median ride, either way, at a typical hour. */
struct zone_pair {
    uint32_t a, b;
    uint32_t rides;
    double log_seconds;
};

/* Start as {0}, which holds none. */
struct zone_pairs {
    struct keymap index;
    struct zone_pair *items;
    double slowness[HOURS_A_DAY];
    /* Of all the rides. */
    double usual_ride, long_ride;
    double inner_ride; /* within one zone */
};

/* From at least one ride. */
void pairs_learn(struct zone_pairs *pairs, const struct ride rides[],
                 size_t count);
void pairs_free(struct zone_pairs *pairs);
/* Null if no ride joins them. */
const struct zone_pair *pairs_find(const struct zone_pairs *pairs, uint32_t a,
                                   uint32_t b);
/* The pair's median, drawn toward a guess where it has few rides. */
double pairs_ride(const struct zone_pairs *pairs, uint32_t from, uint32_t to,
                  double guess);

/*
 * The power of its length that a ride's time grows by, or 1 if that is not
 * seen. It shows in how much longer two rides take than the one that they
 * halve.
 */
double pairs_power(const struct zone_pairs *pairs, uint32_t zones);

#endif
