#include "config.h"

#include "output/report/chart.h"

#include "base/order.h"
#include "output/escape.h"
#include "output/report/page.h"

static double share_along(const struct axis *axis, double value)
{
    return (value - axis->low) / (axis->high - axis->low);
}

double across(const struct chart *chart, double x)
{
    return 100 * clamp(share_along(&chart->x, x), 0, 1);
}

double down(const struct chart *chart, double y)
{
    return 100 - 100 * clamp(share_along(&chart->y, y), 0, 1);
}

struct words say_target(double share)
{
    return say("target: %g%%", 100 * share);
}

static void put_keys(const struct chart *chart, const struct key keys[],
                     size_t count)
{
    FILE *out = chart->out;

    if (count == 0 && chart->target == 0)
        return;
    fputs("<p class=\"keys\">", out);
    if (chart->target > 0)
        fprintf(out,
                "<span><svg width=\"28\" height=\"12\" aria-hidden=\"true\">"
                "<path class=\"rule\" d=\"M0 6h28\"/></svg>%s</span>\n",
                say_target(chart->target).text);
    for (size_t i = 0; i < count; i++) {
        fprintf(out,
                "<span><svg width=\"%d\" height=\"12\" class=\"i%d\" "
                "aria-hidden=\"true\">%s</svg>",
                keys[i].is_line ? 28 : 12, keys[i].ink,
                keys[i].is_line ? "<path class=\"line\" d=\"M0 6h28\"/>"
                                : "<rect width=\"12\" height=\"12\"/>");
        put_prose(out, keys[i].label);
        fputs("</span>\n", out);
    }
    fputs("</p>\n", out);
}

static void give_extent(struct axis *axis)
{
    if (!isfinite(axis->low) || !isfinite(axis->high))
        axis->low = axis->high = 0;
    if (axis->kind == AXIS_PERCENT && axis->low >= 1)
        axis->low = 0;
    if (axis->high <= axis->low)
        axis->high = axis->low + (axis->kind == AXIS_DURATION ? MINUTE : 1);
}

void chart_begin(struct chart *chart, const struct key keys[], size_t key_count)
{
    FILE *out = chart->out;

    if (chart->target > 0) {
        chart->y.low = smaller(chart->y.low, chart->target);
        chart->y.high = larger(chart->y.high, chart->target);
    }
    give_extent(&chart->x);
    give_extent(&chart->y);

    const double step = round_y_axis(chart);
    fputs("<figure><h2>", out);
    put_html(out, chart->title);
    fputs("</h2>\n", out);
    put_keys(chart, keys, key_count);
    if (chart->y.title)
        fprintf(out, "<p class=\"unit\">%s</p>", chart->y.title);
    if (chart->height)
        fprintf(out, "<svg class=\"plot\" height=\"%d\"", chart->height);
    else
        fprintf(out, "<svg class=\"map\" style=\"aspect-ratio:%.3f\"",
                (chart->x.high - chart->x.low) /
                    (chart->y.high - chart->y.low));
    fputs(" role=\"img\" aria-label=\"", out);
    put_html(out, chart->title);
    fputs("\">\n", out);
    put_axes(chart, step);
}

void chart_end(const struct chart *chart, const char *caption)
{
    if (chart->target > 0)
        chart_rule(chart, (struct point){NAN, chart->target}, "");
    fputs("</svg>\n", chart->out);
    if (chart->x.title)
        fprintf(chart->out, "<p class=\"unit along\">%s</p>", chart->x.title);
    if (caption && *caption) {
        fputs("<figcaption>", chart->out);
        put_prose(chart->out, caption);
        fputs("</figcaption>", chart->out);
    }
    fputs("</figure>\n", chart->out);
}

void canvas_begin(const struct chart *chart, const char *classes)
{
    fprintf(chart->out,
            "<svg viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\" "
            "class=\"%s\">",
            CANVAS, CANVAS, classes);
}

struct point on_canvas(const struct chart *chart, struct point at)
{
    return (struct point){CANVAS * share_along(&chart->x, at.x),
                          CANVAS * (1 - share_along(&chart->y, at.y))};
}

static void begin_path(const struct chart *chart, const char *kind,
                       enum ink ink)
{
    canvas_begin(chart, say("i%d", ink).text);
    fprintf(chart->out, "<path class=\"%s\" d=\"", kind);
}

static void put_vertex(const struct chart *chart, char command, double x,
                       double y)
{
    fprintf(chart->out, "%c%.1f %.1f", command, across(chart, x) * CANVAS / 100,
            down(chart, y) * CANVAS / 100);
}

static void end_path(const struct chart *chart)
{
    fputs("\"/></svg>\n", chart->out);
}

void chart_line(const struct chart *chart, const double xs[], const double ys[],
                size_t count, enum ink ink)
{
    begin_path(chart, "line", ink);
    for (size_t i = 0; i < count; i++)
        if (!isnan(ys[i]))
            put_vertex(chart, i == 0 || isnan(ys[i - 1]) ? 'M' : 'L', xs[i],
                       ys[i]);
    end_path(chart);
    for (size_t i = 0; i < count; i++) /* a point alone would not show */
        if (!isnan(ys[i]) && (i == 0 || isnan(ys[i - 1])) &&
            (i + 1 == count || isnan(ys[i + 1])))
            chart_dot(chart, (struct point){xs[i], ys[i]}, 3, ink, NULL);
}

void chart_band(const struct chart *chart, const double xs[],
                const double lows[], const double highs[], size_t count,
                enum ink ink, bool faint)
{
    char command = 'M';

    begin_path(chart, faint ? "faint" : "solid", ink);
    for (size_t i = 0; i < 2 * count; i++) {
        const size_t at = i < count ? i : 2 * count - 1 - i;

        if (isnan(lows[at] + highs[at]))
            continue;
        put_vertex(chart, command, xs[at], i < count ? highs[at] : lows[at]);
        command = 'L';
    }
    end_path(chart);
}

void chart_close(const struct chart *chart, const char *tag, const char *tip)
{
    if (!tip) {
        fputs("/>\n", chart->out);
        return;
    }
    fputs("><title>", chart->out);
    put_html(chart->out, tip);
    fprintf(chart->out, "</title></%s>\n", tag);
}

static void put_box(const struct chart *chart, struct point from,
                    struct point to, enum ink ink, const char *tip)
{
    const double width = across(chart, to.x) - across(chart, from.x);
    const double height = down(chart, from.y) - down(chart, to.y);

    if (!(width > 0 && height > 0))
        return;
    fprintf(chart->out,
            "<rect class=\"i%d\" x=\"%.2f%%\" y=\"%.2f%%\" "
            "width=\"%.2f%%\" height=\"%.2f%%\"",
            ink, across(chart, from.x), down(chart, to.y), width, height);
    chart_close(chart, "rect", tip);
}

void chart_box(const struct chart *chart, struct point from, struct point to,
               enum ink ink)
{
    put_box(chart, from, to, ink, NULL);
}

void chart_bar(const struct chart *chart, double left, double width,
               double height, enum ink ink, const char *tip)
{
    put_box(chart, (struct point){left + 0.06 * width, 0},
            (struct point){left + 0.94 * width, height}, ink, tip);
}

void chart_dot(const struct chart *chart, struct point at, double radius,
               enum ink ink, const char *tip)
{
    /* SVG takes a percentage radius against the diagonal over root two. */
    const double diagonal =
        hypot(chart->x.high - chart->x.low, chart->y.high - chart->y.low) /
        sqrt(2);

    fprintf(chart->out,
            "<circle class=\"i%d\" cx=\"%.2f%%\" cy=\"%.2f%%\" r=\"%.2f%s\"",
            ink, across(chart, at.x), down(chart, at.y),
            chart->height ? radius : 100 * radius / diagonal,
            chart->height ? "" : "%");
    chart_close(chart, "circle", tip);
}

void chart_cross(const struct chart *chart, struct point at, const char *tip)
{
    fprintf(chart->out,
            "<svg x=\"%.2f%%\" y=\"%.2f%%\">"
            "<path class=\"cross\" d=\"M-5-5L5 5M-5 5L5-5\"",
            across(chart, at.x), down(chart, at.y));
    chart_close(chart, "path", tip);
    fputs("</svg>\n", chart->out);
}

void chart_rule(const struct chart *chart, struct point at, const char *label)
{
    const bool upright = isnan(at.y);
    const double x = upright ? across(chart, at.x) : 0;
    const double y = upright ? 0 : down(chart, at.y);

    fprintf(chart->out,
            "<line class=\"rule\" x1=\"%.2f%%\" x2=\"%.2f%%\" y1=\"%.2f%%\" "
            "y2=\"%.2f%%\"/>"
            "<text class=\"note\" x=\"%.2f%%\" y=\"%.2f%%\" dx=\"%d\" "
            "dy=\"-5\" text-anchor=\"%s\">",
            x, upright ? x : 100, y, upright ? 100 : y, x, y, upright ? 0 : 4,
            !upright || x < 12 ? "start"
            : x > 88           ? "end"
                               : "middle");
    put_html(chart->out, label);
    fputs("</text>\n", chart->out);
}

void chart_label(const struct chart *chart, struct point at,
                 enum label_style style, const char *text)
{
    static const char *const attributes[] = {
        "class=\"row\" dx=\"-6\" dy=\"4\"", "class=\"note\" dy=\"-6\"",
        "class=\"note row\" dx=\"-4\" dy=\"-10\""};

    fprintf(chart->out, "<text %s x=\"%.2f%%\" y=\"%.2f%%\">",
            attributes[style], across(chart, at.x), down(chart, at.y));
    put_html(chart->out, text);
    fputs("</text>\n", chart->out);
}
