/* What the file says really happened in the period, to set beside a run. */
#ifndef FLEET_RECORDED_H
#define FLEET_RECORDED_H

#include "fleet/period.h"

/* Each is NaN if the file does not say. */
struct recorded_waits {
    double mean, median, p90;
};

struct recorded_waits recorded_waits_in(const struct period *period);
/* The mean time from the car's arrival to the pickup, or 0. */
double recorded_boarding_in(const struct period *period);

#endif
