#include "config.h"

#include "fleet/recorded.h"

#include "base/memory.h"
#include "base/order.h"

#include <stdlib.h>

/* Seconds; a longer one is a booking, or a slip of the clock. */
enum { LONGEST_WAIT = HOUR };

typedef double recorded_time(const struct demand *demand, uint32_t row);

struct times {
    double *values, mean;
    size_t count;
};

static struct times gather(const struct period *period, recorded_time *time_of)
{
    struct times times = {0};
    size_t capacity = 0;
    double sum = 0;

    for (size_t i = period->first; i < period->end; i++) {
        const double time =
            time_of(period->demand, period->demand->trips[i].row);

        if (!(time <= LONGEST_WAIT) || !trip_counts(period, i))
            continue;
        RESERVE(times.values, capacity, times.count + 1);
        times.values[times.count++] = time;
        sum += time;
    }
    times.mean = sum / (double)times.count;
    return times;
}

struct recorded_waits recorded_waits_in(const struct period *period)
{
    const struct times times = gather(period, demand_recorded_wait);
    struct recorded_waits waits = {.mean = times.mean};

    waits.median = median(times.values, times.count);
    waits.p90 = quantile(times.values, times.count, 0.9);
    free(times.values);
    return waits;
}

double recorded_boarding_in(const struct period *period)
{
    const struct times times = gather(period, demand_recorded_boarding);

    free(times.values);
    return times.count > 0 ? round(times.mean) : 0;
}
