/* The recorded rides that travel models learn from. */
#ifndef TRAVEL_RIDES_H
#define TRAVEL_RIDES_H

#include "base/calendar.h"
#include "input/demand.h"

struct ride {
    struct place origin, dest;
    double seconds;
    unsigned hour;
    double length; /* in a plane, once a model has worked it out */
    double meter;  /* its recorded distance, in any unit; or NaN */
};

enum { ENOUGH_FOR_AN_HOUR = 30 }; /* rides */

/* Metres. Rides that end nearer their start are often round trips. */
enum { SHORTEST_TELLING_RIDE = 250 };

/* A ride counts as no more than this far from the usual for its length. */
#define WILDEST_RATIO 6

/* An even sample of the rides with their own places. Free it when done. */
struct ride *sample_rides(const struct demand *demand, size_t most,
                          size_t *count);

/*
 * The median of the values in each hour of the day, or the overall one where
 * an hour has too few. NaN values are passed over. Gives the overall median.
 */
double hourly_medians(const struct ride rides[], const double values[],
                      size_t count, double medians[HOURS_A_DAY]);

/* How well a model predicts rides. */
struct fit {
    size_t rides;
    double error; /* the median of |predicted - true| / true */
    double ratio; /* the median of predicted / true */
};

struct travel;
typedef double ride_timer(const struct travel *travel, const struct ride *ride);

struct fit judge_fit(const struct travel *travel, ride_timer *predict,
                     const struct ride rides[], size_t count);

/* Moves every `step`th ride to the end, and says how many are left before. */
size_t hold_out(struct ride rides[], size_t count, size_t step);

#endif
