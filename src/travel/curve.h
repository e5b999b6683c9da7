/*
 * How a drive's time grows with its length. Short drives are slow for their
 * length, so the curve is concave: the least of a few rising lines. That keeps
 * the nearest taxi the quickest, and no detour beats the direct drive.
 */
#ifndef TRAVEL_CURVE_H
#define TRAVEL_CURVE_H

#include "base/order.h"

enum { MOST_LINES = 12 };

/* An effort is a length as if driven at one speed; that turns it to seconds. */
struct curve {
    size_t count;
    struct line {
        double start, slope; /* the effort is start + slope * length */
    } lines[MOST_LINES];     /* the steepest first, which starts at 0 */
};

#define STRAIGHT_CURVE ((struct curve){1, {{0, 1}}})

static inline double curve_effort(const struct curve *curve, double length)
{
    double effort = curve->lines[0].slope * length;

    for (size_t i = 1; i < curve->count; i++)
        effort = smaller(curve->lines[i].start + curve->lines[i].slope * length,
                         effort);
    return effort;
}

/* The inverse. */
static inline double curve_length(const struct curve *curve, double effort)
{
    const struct line *line = curve->lines;
    const struct line *last = line + curve->count - 1;

    /* Cross-multiplied: whether the next line gets further on this effort. */
    while (line < last && (effort - line[1].start) * line->slope >
                              (effort - line->start) * line[1].slope)
        line++;
    return (effort - line->start) / line->slope;
}

/* A drive's length, and how long it took. */
struct sample {
    double length, seconds;
};

/*
 * Follows the samples' medians, and gives the median length an effort equal to
 * itself. Reorders the samples, of which there must be some.
 */
struct curve fit_curve(struct sample samples[], size_t count);

/* Effort as a power of length, likewise scaled. */
struct curve curve_of_power(double power, double usual_length);

#endif
