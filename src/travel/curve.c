#include "config.h"

#include "travel/curve.h"

#include "base/memory.h"
#include "base/select.h"

#include <math.h>
#include <stdlib.h>

enum {
    FEWEST_IN_A_BAND = 40,
    SHORT_KNOTS = 3,
    MOST_BANDS = MOST_LINES - SHORT_KNOTS
};
#define KNOT_STEP 2.5 /* from one to the next, along a power law */
/* No stretch of a drive is more than this much faster than the whole. */
#define MOST_SPEED_GAIN 5

/* The median drive in a band of lengths. */
struct knot {
    double length, seconds, samples;
    double power; /* of length that time grows by from here; 0 until known */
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
        a.power == 1 || b.seconds / b.length >= a.seconds / a.length ? 1 : 0};
}

/* The first is the origin. A band that would break the shape joins its last. */
static size_t find_knots(struct sample samples[], size_t count,
                         struct knot knots[MOST_LINES + 1])
{
    size_t last = 0;

    knots[0] = (struct knot){0};
    while (count > 0) {
        const size_t size =
            last + 1 == MOST_BANDS ? count : gather_band(samples, count);

        knots[++last] = knot_of(samples, size);
        for (; last > 1 && !fits_after(&knots[last]); last--)
            knots[last - 1] = merged(knots[last - 1], knots[last]);
        if (last == 2 && knots[1].power == 0)
            knots[1].power = log(knots[2].seconds / knots[1].seconds) /
                             log(knots[2].length / knots[1].length);
        samples += size;
        count -= size;
    }
    return last + 1;
}

/* Drives shorter than any band follow the power law through the first two. */
static void add_short_knots(struct knot knots[], size_t count)
{
    /* Later bands may have made the next stretch the steeper. */
    const double power =
        larger(knots[1].power, slope_between(&knots[1], &knots[2]) *
                                   knots[1].length / knots[1].seconds);

    memmove(knots + 1 + SHORT_KNOTS, knots + 1, (count - 1) * sizeof *knots);
    for (size_t i = SHORT_KNOTS; i > 0; i--)
        knots[i] = (struct knot){.length = knots[i + 1].length / KNOT_STEP,
                                 .seconds = knots[i + 1].seconds /
                                            pow(KNOT_STEP, power)};
}

static struct curve curve_through(const struct knot knots[], size_t count,
                                  double usual_length)
{
    struct curve curve = {.count = count - 1};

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

struct curve fit_curve(struct sample samples[], size_t count)
{
    const double usual_length = knot_of(samples, count).length;
    struct knot knots[MOST_LINES + 1];
    size_t knot_count = find_knots(samples, count, knots);

    if (knot_count > 2 && knots[1].power < 1) {
        add_short_knots(knots, knot_count);
        knot_count += SHORT_KNOTS;
    }
    return curve_through(knots, knot_count, usual_length);
}

struct curve curve_of_power(double power, double usual_length)
{
    enum { STEPS_BELOW = 5, STEPS_ABOVE = 2 };
    struct knot knots[STEPS_BELOW + STEPS_ABOVE + 2] = {{0}};

    if (power >= 1)
        return STRAIGHT_CURVE;
    for (size_t i = 1; i < COUNT_OF(knots); i++) {
        knots[i].length =
            usual_length * pow(KNOT_STEP, (double)i - 1 - STEPS_BELOW);
        knots[i].seconds = pow(knots[i].length, power);
    }
    return curve_through(knots, COUNT_OF(knots), usual_length);
}
