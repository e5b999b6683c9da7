/* Curves with confidence bands, for size and sweep. */
#include "config.h"

#include "output/report/report.h"

#include "base/memory.h"
#include "base/minheap.h"
#include "base/order.h"
#include "policy/rules.h"

#include <stdlib.h>

enum { MOST_POINTS = 200, HEIGHT = 280, ROW_HEIGHT = 44, MOST_MARKS = 40 };

struct series {
    char *name;
    double xs[MOST_POINTS], means[MOST_POINTS], lows[MOST_POINTS],
        highs[MOST_POINTS];
    size_t count;
};

static void free_curves(struct series curves[], size_t count)
{
    for (size_t i = 0; i < count; i++)
        free(curves[i].name);
    free(curves);
}

static void add_point(struct series *curve, double x, struct estimate estimate)
{
    if (curve->count == MOST_POINTS)
        return;
    curve->xs[curve->count] = x;
    curve->means[curve->count] = estimate.mean;
    curve->lows[curve->count] = estimate.low;
    curve->highs[curve->count++] = estimate.high;
}

static void include(struct axis *axis, double value)
{
    axis->low = smaller(value, axis->low);
    axis->high = larger(value, axis->high);
}

static void draw_curves(struct chart *chart, const struct series curves[],
                        size_t count)
{
    struct key keys[SERIES_INKS] = {{0}};

    for (size_t i = 0; i < count; i++) {
        keys[i] = (struct key){curves[i].name, (enum ink)i, true};
        for (size_t at = 0; at < curves[i].count; at++) {
            include(&chart->x, curves[i].xs[at]);
            include(&chart->y, curves[i].means[at]);
            include(&chart->y, curves[i].lows[at]);
            include(&chart->y, curves[i].highs[at]);
        }
    }
    chart_begin(chart, keys, count > 1 ? count : 0);
    for (size_t i = 0; i < count; i++) {
        const struct series *curve = &curves[i];

        chart_band(chart, curve->xs, curve->lows, curve->highs, curve->count,
                   keys[i].ink, true);
        chart_line(chart, curve->xs, curve->means, curve->count, keys[i].ink);
        for (size_t at = 0; at < curve->count && curve->count <= MOST_MARKS;
             at++)
            if (!isnan(curve->means[at]))
                chart_dot(chart,
                          (struct point){curve->xs[at], curve->means[at]}, 3,
                          keys[i].ink, NULL);
    }
}

static struct axis empty_axis(enum quantity quantity, const char *title)
{
    static const enum axis_kind kinds[] = {[WHOLE] = AXIS_WHOLE,
                                           [SHARE] = AXIS_PERCENT,
                                           [DURATION] = AXIS_DURATION,
                                           [SPEED] = AXIS_NUMBER,
                                           [NUMBER] = AXIS_NUMBER};

    return (struct axis){kinds[quantity], INFINITY, -INFINITY, title, NULL};
}

static void chart_trials(FILE *out, const struct findings *findings,
                         bool close_up)
{
    const size_t count =
        (size_t)smaller((double)grid_size(findings->grid), SERIES_INKS);
    struct series *curves = allocate(count, sizeof *curves);
    struct chart chart = {
        out, close_up ? "Near the answer" : "Service level against fleet size",
        empty_axis(WHOLE, "taxis on duty"),
        empty_axis(SHARE, is_strict(findings->sizings->strictness)
                              ? "on time, at worst"
                              : "requests picked up on time"),
        close_up ? HEIGHT * 2 / 3 : HEIGHT};

    /* A hopeless search must not squeeze the answers aside. */
    double widest = 0;

    for (size_t i = 0; i < count; i++)
        if (findings->sizings[i].reached)
            widest = larger(widest, findings->sizings[i].largest);
    for (size_t i = 0; i < count; i++) {
        const struct sizing *sizing = &findings->sizings[i];

        curves[i].name = name_variant(findings->grid, &sizing->detail.variant,
                                      SETTING_COUNT);
        include(&chart.y, sizing->detail.variant.values[SETTING_SHARE]);
        for (size_t at = 0; at < sizing->curve_count; at++)
            if (trial_stands(sizing, at) &&
                (widest == 0 || sizing->curve[at].taxis <= 1.5 * widest) &&
                (!close_up || sizing->curve[at].stage != STAGE_BRACKET))
                add_point(&curves[i], sizing->curve[at].taxis,
                          sizing->curve[at].level);
    }
    draw_curves(&chart, curves, count);
    for (size_t i = 0; i < count; i++) {
        const struct sizing *sizing = &findings->sizings[i];
        const struct point answer = {sizing->final.taxis,
                                     sizing->final.level.mean};

        if (i == 0 || findings->grid->lists[SETTING_SHARE].count > 1)
            chart_rule(
                &chart,
                (struct point){NAN,
                               sizing->detail.variant.values[SETTING_SHARE]},
                say("target: %s",
                    say_setting(&sizing->detail.variant, SETTING_SHARE).text)
                    .text);
        if (sizing->reached)
            chart_dot(&chart, answer, 6, (enum ink)i,
                      say_many(answer.x, "taxi").text);
        if (sizing->reached && count == 1)
            chart_rule(&chart, (struct point){answer.x, NAN},
                       say_many(answer.x, "taxi").text);
    }
    chart_end(&chart,
              close_up
                  ? "The answer is the smallest fleet whose band lies above "
                    "the target."
                  : "The band is the 95% interval where a size was replicated; "
                    "other sizes had one run. A large dot is an answer.");
    free_curves(curves, count);
}

void chart_sizings(FILE *out, const struct findings *findings)
{
    chart_trials(out, findings, false);
    if (grid_size(findings->grid) == 1 && findings->sizings->reached &&
        findings->sizings->final.taxis > 1 && findings->grid->replications > 1)
        chart_trials(out, findings, true);
}

/* The longest list of finite numbers, or SETTING_COUNT if only choices vary. */
static enum setting choose_axis(const struct grid *grid)
{
    enum setting best = SETTING_COUNT;
    size_t longest = 1;

    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        const struct setting_list *list = &grid->lists[setting];
        bool numeric = !is_choice(setting) &&
                       setting_kinds[setting].domain.quantity != ALLOWANCE;

        numeric &= setting != SETTING_FLEET;
        for (size_t i = 0; i < list->count; i++)
            numeric &= isfinite(list->values[i]) != 0;
        if (numeric && list->count > longest) {
            best = setting;
            longest = list->count;
        }
    }
    return best;
}

static void chart_against(FILE *out, const struct findings *findings,
                          enum setting along, enum metric metric,
                          const char *title)
{
    const struct grid *grid = findings->grid;
    const struct setting_list *list = &grid->lists[along];
    const size_t all = grid_size(grid) / list->count;
    const size_t count = (size_t)smaller((double)all, SERIES_INKS);
    struct series *curves = allocate(count, sizeof *curves);
    struct keyed *order = allocate(list->count, sizeof *order);
    struct chart chart = {
        out, title,
        empty_axis(setting_kinds[along].domain.quantity,
                   along == SETTING_SPEED ? "speed in km/h"
                                          : setting_kinds[along].label),
        empty_axis(metric_kinds[metric].quantity, NULL), HEIGHT};
    size_t stride = 1;

    for (enum setting setting = 0; setting < along; setting++)
        stride *= grid->lists[setting].count;
    for (size_t i = 0; i < list->count; i++)
        order[i] = (struct keyed){
            list->values[i] * (along == SETTING_SPEED ? 3.6 : 1), i};
    qsort(order, list->count, sizeof *order, compare_keyed);
    for (size_t i = 0; i < count; i++) {
        const size_t first = i / stride * stride * list->count + i % stride;
        const struct settings variant = grid_variant(grid, first);

        curves[i].name = name_variant(grid, &variant, along);
        for (size_t at = 0; at < list->count;
             at += list->count / MOST_POINTS + 1)
            add_point(&curves[i], order[at].key,
                      sweep_estimate(findings->sweep,
                                     first + (size_t)order[at].value * stride,
                                     metric));
    }
    draw_curves(&chart, curves, count);
    chart_end(
        &chart,
        all > count
            ? "Bands are 95% intervals. Only the first eight curves are drawn."
            : "Bands are 95% intervals.");
    free(order);
    free_curves(curves, count);
}

/* With nothing to run along, each setting gets a row. */
static void chart_rows(FILE *out, const struct findings *findings)
{
    const size_t count =
        (size_t)smaller((double)grid_size(findings->grid), MOST_MARKS);
    struct chart chart = {out,
                          "Requests picked up on time",
                          {.kind = AXIS_PERCENT, .high = 1},
                          {.high = (double)count},
                          ROW_HEIGHT * (int)count};

    chart_begin(&chart, NULL, 0);
    for (size_t i = 0; i < count; i++) {
        const struct settings variant = grid_variant(findings->grid, i);
        const struct estimate level =
            sweep_estimate(findings->sweep, i, METRIC_SERVICE_LEVEL);
        const double row = (double)(count - i);
        char *name = name_variant(findings->grid, &variant, SETTING_COUNT);

        chart_label(&chart, (struct point){0, row - 0.5}, LABEL_NOTE, name);
        free(name);
        chart_label(&chart, (struct point){0, row - 0.7}, LABEL_ROW,
                    say_percent(level.mean).text);
        chart_box(&chart, (struct point){0, row - 0.9},
                  (struct point){level.mean, row - 0.5}, INK_SKY);
        chart_box(&chart, (struct point){level.low, row - 0.75},
                  (struct point){level.high, row - 0.65}, INK_BLACK);
    }
    chart_end(&chart, "Dark marks are 95% intervals.");
}

void chart_sweep(FILE *out, const struct findings *findings)
{
    const enum setting along = choose_axis(findings->grid);

    if (along == SETTING_COUNT) {
        chart_rows(out, findings);
        return;
    }
    chart_against(out, findings, along, METRIC_SERVICE_LEVEL,
                  "Requests picked up on time");
    chart_against(out, findings, along, METRIC_SERVED_SHARE,
                  "Requests served at all");
    chart_against(out, findings, along, METRIC_WAIT_MEAN,
                  "Mean wait of riders who were picked up");
}
