#include "config.h"

#include "study/line.h"

#include "study/interval.h"

#include <assert.h>

double margin_of_mean(size_t runs)
{
    const ts_tally of_unit_variance = {
        .count = runs, .weight = (double)runs, .squares = (double)runs - 1};

    return estimate_of(&of_unit_variance).high;
}

double crossing_from(struct reading reading, double fall)
{
    return reading.taxis * exp(reading.shortfall / fall);
}

/*
 * Fieller's interval: how far below the crossing the line's band clears the
 * target. The crossing is `offset` above the readings' middle, and `margin` is
 * Student's t times the noise.
 */
static double doubt_of(const ts_tally *sizes, double offset, double margin)
{
    const double slope_doubt = margin * margin / sizes->squares;

    if (slope_doubt >= 1)
        return INFINITY;
    return (margin * sqrt((1 - slope_doubt) / (double)sizes->count +
                          offset * offset / sizes->squares) -
            slope_doubt * offset) /
           (1 - slope_doubt);
}

struct service_line fit_service_line(const struct reading readings[],
                                     size_t count)
{
    ts_tally sizes = {0};
    ts_tally shortfalls = {0};
    double products = 0;

    assert(count > 2);
    for (size_t i = 0; i < count; i++) {
        ts_tally_add(&sizes, log(readings[i].taxis));
        ts_tally_add(&shortfalls, readings[i].shortfall);
    }
    for (size_t i = 0; i < count; i++)
        products += (log(readings[i].taxis) - sizes.mean) *
                    (readings[i].shortfall - shortfalls.mean);

    const double fall = -products / sizes.squares;
    if (!(fall > 0 && shortfalls.min < 0 && shortfalls.max > 0))
        return (struct service_line){NAN, NAN, NAN, INFINITY};

    const double offset = shortfalls.mean / fall;
    const double unexplained = fmax(shortfalls.squares + fall * products, 0);
    const double noise = sqrt(unexplained / (double)(count - 2)) / fall;
    /* A line takes one more degree of freedom than a mean. */
    const double student = margin_of_mean(count - 1) * sqrt((double)count - 1);

    return (struct service_line){exp(sizes.mean + offset), fall, noise,
                                 doubt_of(&sizes, offset, student * noise)};
}
