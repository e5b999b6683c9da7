/*
 * A least-squares line through single runs of fleets of nearly one size, each
 * with its own seed. It says where the target is met, how much a taxi helps and
 * how noisy a run is, in fewer runs than replicating each size would take.
 */
#ifndef STUDY_LINE_H
#define STUDY_LINE_H

#include <stddef.h>

struct reading {
    double taxis;
    double shortfall; /* below 0 if the run passed */
};

struct service_line {
    double crossing; /* the fleet at which the shortfall is 0 */
    double fall;     /* of the shortfall, for each unit of log(taxis) */
    /* These are in units of log(taxis), so nearly shares of the fleet. */
    double noise; /* the standard deviation of one run */
    double doubt; /* how far its 95% interval reaches below the crossing */
};

/* `doubt` is infinite unless the line surely falls, and crosses among them. */
struct service_line fit_service_line(const struct reading readings[],
                                     size_t count);
/* Where a line with this fall, through the reading, meets the target. */
double crossing_from(struct reading reading, double fall);
/* Half the 95% interval of the mean of so many runs, in standard deviations. */
double margin_of_mean(size_t runs);

#endif
