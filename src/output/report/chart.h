/*
 * The parts that every chart is built from, as inline SVG. Positions are
 * percentages, so a chart fits any width while its text keeps its size.
 */
#ifndef OUTPUT_REPORT_CHART_H
#define OUTPUT_REPORT_CHART_H

#include "output/report/style.h"
#include "output/words.h"

enum axis_kind {
    AXIS_NONE,
    AXIS_NUMBER,
    AXIS_WHOLE,
    AXIS_PERCENT,
    AXIS_DURATION,
    AXIS_CLOCK
};

struct axis {
    enum axis_kind kind;
    double low, high;
    const char *title;           /* or null */
    const struct demand *demand; /* for a clock */
};

struct chart {
    FILE *out;
    const char *title;
    struct axis x, y;
    int height; /* in pixels; 0 keeps both axes to one scale, as a map needs */
    double target; /* a share to mark on the y axis and in the legend, or 0 */
};

struct key {
    const char *label;
    enum ink ink;
    bool is_line;
};

/* Widens the y axis to round ticks. Draw from back to front, then end. */
void chart_begin(struct chart *chart, const struct key keys[],
                 size_t key_count);
void chart_end(const struct chart *chart, const char *caption);

/* A NaN leaves a gap. */
void chart_line(const struct chart *chart, const double xs[], const double ys[],
                size_t count, enum ink ink);
void chart_band(const struct chart *chart, const double xs[],
                const double lows[], const double highs[], size_t count,
                enum ink ink, bool faint);
void chart_box(const struct chart *chart, struct point from, struct point to,
               enum ink ink);
/* From the x axis up, with a gap on either side. `tip` may be null. */
void chart_bar(const struct chart *chart, double left, double width,
               double height, enum ink ink, const char *tip);
/* The radius is in pixels or, on a map, in the axes' units. */
void chart_dot(const struct chart *chart, struct point at, double radius,
               enum ink ink, const char *tip);
void chart_cross(const struct chart *chart, struct point at, const char *tip);
/* A labelled line across the chart, at the coordinate that is not NaN. */
void chart_rule(const struct chart *chart, struct point at, const char *label);

/* Left of a row; above a point, to its right; and above it, to its left. */
enum label_style { LABEL_ROW, LABEL_NOTE, LABEL_BEFORE };

void chart_label(const struct chart *chart, struct point at,
                 enum label_style style, const char *text);

/* Paths take no percentages, so they are drawn on a square that stretches. */
enum { CANVAS = 1000 };

/* Opens an svg element with these classes. */
void canvas_begin(const struct chart *chart, const char *classes);
/* From the top left; beyond the axes, it is off the canvas. */
struct point on_canvas(const struct chart *chart, struct point at);
/* Closes an element of SVG, with what the pointer shows over it, or null. */
void chart_close(const struct chart *chart, const char *tag, const char *tip);

static inline enum ink ink_of_curve(size_t index, size_t count)
{
    return count > 1 ? (enum ink)(INK_SERIES + index) : INK_PLAIN;
}

/* "target: 90%" */
struct words say_target(double share);

/* In per cent, from the top left. */
double across(const struct chart *chart, double x);
double down(const struct chart *chart, double y);

/* ticks.c. The first widens the y axis to whole steps, and gives the step. */
double round_y_axis(struct chart *chart);
void put_axes(const struct chart *chart, double y_step);
/* 1, 2 or 5 times a power of ten, and at least `least`. */
double round_step(double least);

#endif
