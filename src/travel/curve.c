#include "config.h"

#include "travel/curve.h"

#include "base/memory.h"
#include "base/select.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_IN_A_BAND = 40 };
/* Metres, about a block: under this, a drive's fixed part fades to nothing. */
#define FULL_START 100
/* No stretch of a drive is more than this much faster than the whole. */
#define MOST_SPEED_GAIN 5

/* The median drive in a band of lengths. */
struct knot {
    double length, seconds, samples;
    bool is_proportional; /* it joins bands whose longer drives are no faster */
};

static inline bool is_shorter(const void *sample, const void *other)
{
    return ((const struct sample *)sample)->length <
           ((const struct sample *)other)->length;
}

static struct knot knot_of(const struct sample samples[], size_t count)
{
    double *values = allocate(count, sizeof *values);
    struct knot knot = {.samples = (double)count};

    for (size_t i = 0; i < count; i++)
        values[i] = samples[i].length;
    knot.length = median(values, count);
    for (size_t i = 0; i < count; i++)
        values[i] = samples[i].seconds;
    knot.seconds = median(values, count);
    free(values);
    return knot;
}

/* Moves to the front the lengths up to twice the least, or else enough. */
static size_t gather_band(struct sample samples[], size_t count)
{
    double least = INFINITY;
    size_t size = 0;

    for (size_t i = 0; i < count; i++)
        least = smaller(samples[i].length, least);
    for (size_t i = 0; i < count; i++)
        size += samples[i].length < 2 * least;
    if (size < FEWEST_IN_A_BAND)
        size = FEWEST_IN_A_BAND;
    if (size + FEWEST_IN_A_BAND > count)
        return count;
    select_rank(samples, count, sizeof *samples, size, is_shorter);
    return size;
}

static double slope_between(const struct knot *a, const struct knot *b)
{
    return (b->seconds - a->seconds) / (b->length - a->length);
}

/* Whether the last knot keeps the curve rising and concave. */
static bool fits_after(const struct knot *last)
{
    const double slope = slope_between(last - 1, last);

    return slope > last[-1].seconds / last[-1].length / MOST_SPEED_GAIN &&
           slope < slope_between(last - 2, last - 1);
}

static struct knot merged(struct knot a, struct knot b)
{
    const double samples = a.samples + b.samples;

    return (struct knot){
        (a.length * a.samples + b.length * b.samples) / samples,
        (a.seconds * a.samples + b.seconds * b.samples) / samples, samples,
        a.is_proportional || b.seconds / b.length >= a.seconds / a.length};
}

/* The first is the origin. A band that would break the shape joins its last. */
static size_t find_knots(struct sample samples[], size_t count,
                         struct knot knots[MOST_LINES + 1])
{
    size_t last = 0;

    knots[0] = (struct knot){0};
    while (count > 0) {
        const size_t size =
            last + 1 == MOST_LINES ? count : gather_band(samples, count);

        knots[++last] = knot_of(samples, size);
        for (; last > 1 && !fits_after(&knots[last]); last--)
            knots[last - 1] = merged(knots[last - 1], knots[last]);
        samples += size;
        count -= size;
    }
    return last + 1;
}

struct curve fit_curve(struct sample samples[], size_t count)
{
    const double usual_length = knot_of(samples, count).length;
    struct knot knots[MOST_LINES + 1];
    struct curve curve = {.count = find_knots(samples, count, knots) - 1};

    /* Drives shorter than any band follow the first two's line. */
    if (curve.count > 1 && knots[1].length > FULL_START &&
        !knots[1].is_proportional) {
        knots[1].seconds -= (knots[1].length - FULL_START) *
                            slope_between(&knots[1], &knots[2]);
        knots[1].length = FULL_START;
    }
    for (size_t i = 0; i < curve.count; i++) {
        const double slope = slope_between(&knots[i], &knots[i + 1]);

        curve.lines[i] =
            (struct line){knots[i].seconds - slope * knots[i].length, slope};
    }

    const double scale = usual_length / curve_effort(&curve, usual_length);
    for (size_t i = 0; i < curve.count; i++)
        curve.lines[i] = (struct line){curve.lines[i].start * scale,
                                       curve.lines[i].slope * scale};
    return curve;
}
