/* Means with 95% Student-t confidence intervals. */
#ifndef STUDY_INTERVAL_H
#define STUDY_INTERVAL_H

#include <taxisim.h>

/* The bounds are NaN for one observation, and the mean too for none. */
struct estimate {
    double mean, low, high;
};

static inline struct estimate estimate_of(const ts_tally *tally)
{
    const ts_interval interval = ts_tally_interval(tally, 0.95);

    return (struct estimate){interval.mean, interval.low, interval.high};
}

/* A run with nothing to measure is no observation. */
static inline void observe(ts_tally *tally, double value)
{
    if (!isnan(value))
        ts_tally_add(tally, value);
}

#endif
