/* Curves with confidence bands, for size and sweep. */
#include "config.h"

#include "output/report/report.h"

#include "base/memory.h"
#include "base/minheap.h"
#include "base/order.h"
#include "output/promise.h"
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
        keys[i] = (struct key){curves[i].name, ink_of_curve(i, count), true};
        for (size_t at = 0; at < curves[i].count; at++) {
            if (isnan(curves[i].means[at]))
                continue;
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
    struct axis axis = {AXIS_NUMBER, INFINITY, -INFINITY, title, NULL};

    if (quantity == WHOLE)
        axis.kind = AXIS_WHOLE;
    else if (quantity == SHARE)
        axis.kind = AXIS_PERCENT;
    else if (quantity == DURATION)
        axis.kind = AXIS_DURATION;
    return axis;
}

/* As draw_curves(), for shares on time. */
static void draw_levels(struct chart *chart, const struct series curves[],
                        size_t count, const struct grid *grid)
{
    const struct setting_list *shares = &grid->lists[SETTING_SHARE];

    if (shares->count == 1)
        chart->target = shares->values[0];
    for (size_t i = 0; i < shares->count; i++)
        include(&chart->y, shares->values[i]);
    draw_curves(chart, curves, count);
    for (size_t i = 0;
         shares->count > 1 && i < shares->count && i < SERIES_INKS; i++)
        chart_rule(chart, (struct point){NAN, shares->values[i]},
                   say_target(shares->values[i]).text);
}

static bool is_plotted(const struct sizing *sizing, size_t at, double widest)
{
    return trial_stands(sizing, at) &&
           (widest == 0 || sizing->curve[at].taxis <= 1.5 * widest);
}

/* Marks sizes that are on time enough, yet fail. Gives how many there are. */
static size_t cross_out(const struct chart *chart, const struct sizing *sizing,
                        double widest)
{
    size_t count = 0;

    for (size_t at = 0; at < sizing->curve_count; at++) {
        const struct trial *trial = &sizing->curve[at];
        const char *fault = other_fault(trial, &sizing->detail.variant);

        if (!fault || !is_plotted(sizing, at, widest))
            continue;
        chart_cross(
            chart, (struct point){trial->taxis, trial->level.mean},
            say("%s: %s", say_many(trial->taxis, "taxi").text, fault).text);
        count++;
    }
    return count;
}

void chart_sizings(FILE *out, const struct findings *findings)
{
    const struct drawn drawn = choose_drawn(findings);
    const size_t count = drawn.count;
    struct series *curves = allocate(count, sizeof *curves);
    struct chart chart = {
        .out = out,
        .title = "On time, by fleet size",
        .x = empty_axis(WHOLE, "taxis on duty"),
        .y = empty_axis(SHARE, judges_groups(findings->sizings)
                                   ? "on time, at worst"
                                   : "requests picked up on time"),
        .height = HEIGHT};

    /* A hopeless search must not squeeze the answers aside. */
    double widest = 0;
    size_t crosses = 0;

    for (size_t i = 0; i < count; i++)
        if (findings->sizings[drawn.variants[i]].reached)
            widest =
                larger(widest, findings->sizings[drawn.variants[i]].largest);
    for (size_t i = 0; i < count; i++) {
        const struct sizing *sizing = &findings->sizings[drawn.variants[i]];

        curves[i].name = name_variant(findings->grid, &sizing->detail.variant,
                                      SETTING_COUNT);
        for (size_t at = 0; at < sizing->curve_count; at++)
            if (is_plotted(sizing, at, widest))
                add_point(&curves[i], sizing->curve[at].taxis,
                          sizing->curve[at].level);
    }
    draw_levels(&chart, curves, count, findings->grid);
    for (size_t i = 0; i < count; i++) {
        const struct sizing *sizing = &findings->sizings[drawn.variants[i]];
        const struct point answer = {sizing->final.taxis,
                                     sizing->final.level.mean};

        crosses += cross_out(&chart, sizing, widest);
        if (sizing->reached)
            chart_dot(&chart, answer, 6, ink_of_curve(i, count),
                      say_many(answer.x, "taxi").text);
        if (sizing->reached && count == 1)
            chart_label(&chart, answer, LABEL_BEFORE,
                        say_many(answer.x, "taxi").text);
    }

    char *caption = format_text(
        "%s%s",
        widest > 0
            ? "A large dot is an answer: the smallest fleet that passes, "
              "with its 95% interval, the band, above the target. Sizes "
              "with no band had one run."
            : "None of the fleets tried meets the target.",
        crosses > 0 ? " A cross is on time enough, but fails for borrowing "
                      "energy or for losing too many riders."
                    : "");
    chart_end(&chart, caption);
    free(caption);
    free_curves(curves, count);
}

void chart_sizings_by_hour(FILE *out, const struct findings *findings)
{
    const struct drawn drawn = choose_drawn(findings);
    const size_t count = drawn.count;
    struct series *curves = allocate(count, sizeof *curves);
    struct chart chart = {.out = out,
                          .title = "On time, by hour",
                          .x = {AXIS_CLOCK, INFINITY, -INFINITY, NULL, NULL},
                          .y = empty_axis(SHARE, NULL),
                          .height = HEIGHT};

    for (size_t i = 0; i < count; i++) {
        const struct sizing *sizing = &findings->sizings[drawn.variants[i]];
        const struct detail *detail = &sizing->detail;
        const struct service *hours = means_by(&detail->breakdown, BY_HOUR);

        curves[i].name =
            name_variant(findings->grid, &detail->variant, SETTING_COUNT);
        if (!sizing->reached)
            append_text(&curves[i].name, " (%s, which fail)",
                        say_many(sizing->final.taxis, "taxi").text);
        for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
            add_point(
                &curves[i], (double)hour * HOUR,
                (struct estimate){level_of_service(&hours[hour]), NAN, NAN});
    }
    draw_levels(&chart, curves, count, findings->grid);
    chart_end(
        &chart,
        say("Each with the fleet that it needs, or else the best tried.%s",
            when_bookings_count(
                findings->sizings->detail.breakdown.scenario->demand))
            .text);
    free_curves(curves, count);
}

/* The longest list of finite numbers, or SETTING_COUNT if only choices vary. */
static enum setting choose_axis(const struct grid *grid)
{
    enum setting best = SETTING_COUNT;
    size_t longest = 1;

    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        const struct setting_list *list = &grid->lists[setting];
        bool numeric = !is_choice(setting) && setting != SETTING_FLEET &&
                       setting_kinds[setting].domain.quantity != ALLOWANCE;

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
    struct chart chart = {.out = out,
                          .title = title,
                          .x = empty_axis(setting_kinds[along].domain.quantity,
                                          along == SETTING_SPEED
                                              ? "speed in km/h"
                                              : setting_kinds[along].label),
                          .y = empty_axis(metric_kinds[metric].quantity, NULL),
                          .height = HEIGHT};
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
    if (metric == METRIC_SERVICE_LEVEL)
        draw_levels(&chart, curves, count, grid);
    else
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
    static const struct key keys[] = {
        {"surely meets the target", INK_GRADES, false},
        {"does not", INK_GRADE_UNDER, false}};
    const struct setting_list *shares = &findings->grid->lists[SETTING_SHARE];
    const size_t count =
        (size_t)smaller((double)grid_size(findings->grid), MOST_MARKS);
    struct chart chart = {.out = out,
                          .title = "Requests picked up on time",
                          .x = {.kind = AXIS_PERCENT, .high = 1},
                          .y = {.high = (double)count},
                          .height = ROW_HEIGHT * (int)count};

    chart_begin(&chart, keys, COUNT_OF(keys));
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
                  (struct point){level.mean, row - 0.5},
                  keys[meets_target(findings->sweep, i) ? 0 : 1].ink);
        chart_box(&chart, (struct point){level.low, row - 0.75},
                  (struct point){level.high, row - 0.65}, INK_PLAIN);
    }
    if (shares->count == 1)
        chart_rule(&chart, (struct point){shares->values[0], NAN},
                   say_target(shares->values[0]).text);
    chart_end(&chart, "Dark marks are 95% intervals.");
}

static bool loses_riders(const struct findings *findings)
{
    for (size_t i = 0; i < grid_size(findings->grid); i++)
        if (sweep_estimate(findings->sweep, i, METRIC_LOST).mean > 0)
            return true;
    return false;
}

void chart_sweep(FILE *out, const struct findings *findings)
{
    const struct settings first = grid_variant(findings->grid, 0);
    const enum setting along = choose_axis(findings->grid);

    if (along == SETTING_COUNT) {
        chart_rows(out, findings);
        return;
    }
    chart_against(out, findings, along, METRIC_SERVICE_LEVEL,
                  "Requests picked up on time");
    if (sweep_estimate(findings->sweep, 0, METRIC_WHEELCHAIR_REQUESTS).mean > 0)
        chart_against(out, findings, along, METRIC_WHEELCHAIR_LEVEL,
                      "Wheelchair riders picked up on time");
    if (loses_riders(findings))
        chart_against(out, findings, along, METRIC_SERVED_SHARE,
                      "Requests served at all");
    chart_against(out, findings, along, METRIC_WAIT_MEAN,
                  "Mean wait of riders who were picked up");
    if (has_costs(&first))
        chart_against(out, findings, along, METRIC_COST_PER_RIDE,
                      "Cost of a ride");
}
