/* Where riders wait and are lost. */
#include "config.h"

#include "output/report/report.h"

#include "base/memory.h"
#include "base/minheap.h"
#include "base/order.h"
#include "output/report/grades.h"
#include "output/report/page.h"

#include <stdlib.h>

enum { MOST_DOTS = 2500, RANKED = 8 };
/* The share of requests left off each edge, so strays do not set the scale. */
#define TRIMMED 0.003

static size_t count_ranked(const struct detail *detail)
{
    size_t count = 0;

    while (count < RANKED && count < detail->areas.count &&
           badly_served(&detail->areas.items[count].service) > 0)
        count++;
    return count;
}

/* The areas that can be drawn, sorted by a coordinate or, for 2, by size. */
static size_t sort_areas(const struct detail *detail, int by,
                         struct keyed order[])
{
    size_t count = 0;

    for (size_t i = 0; i < detail->areas.count; i++) {
        const struct ranked_area *area = &detail->areas.items[i];
        const double keys[] = {area->area.point.x, area->area.point.y,
                               -area->service.requests};

        if (!isnan(area->area.point.x))
            order[count++] = (struct keyed){keys[by], i};
    }
    qsort(order, count, sizeof *order, compare_keyed);
    return count;
}

static struct axis fit_axis(const struct detail *detail, int by,
                            struct keyed order[])
{
    const size_t count = sort_areas(detail, by, order);
    struct axis axis = {.low = INFINITY, .high = -INFINITY};
    double total = 0;
    double before = 0;

    for (size_t i = 0; i < count; i++)
        total += detail->areas.items[order[i].value].service.requests;
    for (size_t i = 0; i < count; i++) {
        const double after =
            before + detail->areas.items[order[i].value].service.requests;

        if ((after > TRIMMED * total && before < (1 - TRIMMED) * total) ||
            order[i].value < count_ranked(detail)) {
            axis.low = smaller(axis.low, order[i].key);
            axis.high = larger(axis.high, order[i].key);
        }
        before = after;
    }
    return axis;
}

static void pad_axis(struct axis *axis, double side)
{
    const double margin =
        larger(0.07 * side, (0.7 * side - (axis->high - axis->low)) / 2);

    axis->low -= margin;
    axis->high += margin;
}

static void draw_scale(const struct chart *chart, double side)
{
    const double length = round_step(side / 8);
    const struct point corner = {chart->x.low + side / 40,
                                 chart->y.low + side / 40};

    chart_box(chart, corner,
              (struct point){corner.x + length, corner.y + side / 200},
              INK_PLAIN);
    chart_label(chart, corner, LABEL_NOTE,
                length < 1000 ? say("%g m", length).text
                              : say("%g km", length / 1000).text);
}

static double dot_radius(const struct ranked_area *area,
                         const struct ranked_area *busiest, double largest)
{
    return largest *
           larger(sqrt(area->service.requests / busiest->service.requests),
                  0.22);
}

static void draw_map(FILE *out, const struct detail *detail,
                     struct keyed order[])
{
    const struct grouping *grouping = &detail->breakdown.scenario->grouping;
    struct chart chart = {.out = out,
                          .title =
                              grouping->schematic
                                  ? "Where riders wait and are lost (schematic)"
                                  : "Where riders wait and are lost",
                          .x = fit_axis(detail, 0, order),
                          .y = fit_axis(detail, 1, order),
                          .height = 0};
    const size_t count = sort_areas(detail, 2, order);
    const double side = larger(
        larger(chart.x.high - chart.x.low, chart.y.high - chart.y.low), 1000);
    const double largest = grouping->square > 0 ? clamp(0.6 * grouping->square,
                                                        side / 100, side / 16)
                                                : side / 24;
    const struct ranked_area *busiest = &detail->areas.items[order[0].value];

    pad_axis(&chart.x, side);
    pad_axis(&chart.y, side);
    struct legend legend = {.target = detail->variant.values[SETTING_SHARE]};
    for (size_t i = 0; i < detail->areas.count; i++)
        legend_note(&legend, &detail->areas.items[i].service);
    legend_begin_chart(&legend, &chart);
    for (size_t i = 0; i < count && i < MOST_DOTS; i++) {
        const struct ranked_area *area = &detail->areas.items[order[i].value];
        const struct point at = area->area.point;

        if (at.x > chart.x.low && at.x < chart.x.high && at.y > chart.y.low &&
            at.y < chart.y.high)
            chart_dot(
                &chart, at, dot_radius(area, busiest, largest),
                legend_ink(&legend, &area->service),
                say("%.60s: %s, %s on time",
                    say_area(detail->breakdown.scenario->demand, &area->area)
                        .text,
                    say_many(area->service.requests, "request").text,
                    say_percent(level_of_service(&area->service)).text)
                    .text);
    }
    for (size_t i = count_ranked(detail); i-- > 0;) {
        const struct ranked_area *area = &detail->areas.items[i];
        const double rim = 0.8 * dot_radius(area, busiest, largest);

        if (!isnan(area->area.point.x))
            chart_label(&chart,
                        (struct point){area->area.point.x + rim,
                                       area->area.point.y + rim},
                        LABEL_NOTE, say("%zu", i + 1).text);
    }
    if (!grouping->schematic)
        draw_scale(&chart, side);
    chart_end(
        &chart,
        grouping->schematic
            ? "Schematic: zones are placed by the ride times between them, so "
              "there is no north. "
              "--zones gives a true map. Larger dots have more requests."
            : "Larger dots have more requests.");
}

void chart_map(FILE *out, const struct detail *detail)
{
    struct keyed *order = allocate(detail->areas.count, sizeof *order);
    const size_t ranked = count_ranked(detail);

    if (sort_areas(detail, 0, order) > 0)
        draw_map(out, detail, order);
    else
        page_heading(out, "Where riders wait and are lost");
    free(order);
    page_paragraph(out, ranked ? "The places with the most riders late or lost:"
                               : "No rider anywhere was late or lost.");
    if (ranked == 0)
        return;

    const struct words header[] = {{"place"}, {"requests"}, {"late"},
                                   {"lost"},  {"on time"},  {"mean wait"}};
    page_row(out, header, COUNT_OF(header), true);
    for (size_t i = 0; i < ranked; i++) {
        const struct service *service = &detail->areas.items[i].service;
        const struct words cells[] = {
            say("%zu. %s", i + 1,
                say_area(detail->breakdown.scenario->demand,
                         &detail->areas.items[i].area)
                    .text),
            say_count(service->requests),
            say_count(badly_served(service) - service->lost),
            say_count(service->lost),
            say_percent(level_of_service(service)),
            say_duration(mean_wait(service))};

        page_row(out, cells, COUNT_OF(cells), false);
    }
    page_row(out, NULL, 0, false);
}
