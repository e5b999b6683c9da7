/* Where riders wait and are lost. */
#include "config.h"

#include "output/report/report.h"

#include "base/memory.h"
#include "base/minheap.h"
#include "base/order.h"
#include "output/report/map.h"
#include "travel/centres.h"

#include <stdlib.h>

enum { MOST_DOTS = 2500, MOST_TIPS = 300 };
/* The share of requests left off each edge, so strays do not set the scale. */
#define TRIMMED 0.003

#define TITLE "On time, by place"

enum sort_key { BY_X, BY_Y, BUSIEST_FIRST };

/* Gives the number of areas that can be drawn. */
static size_t sort_areas(const struct detail *detail, enum sort_key by,
                         struct keyed order[])
{
    size_t count = 0;

    for (size_t i = 0; i < detail->areas.count; i++) {
        const struct ranked_area *area = &detail->areas.items[i];
        const double keys[] = {[BY_X] = area->area.point.x,
                               [BY_Y] = area->area.point.y,
                               [BUSIEST_FIRST] = -area->service.requests};

        if (!isnan(area->area.point.x))
            order[count++] = (struct keyed){keys[by], i};
    }
    qsort(order, count, sizeof *order, compare_keyed);
    return count;
}

static struct axis fit_axis(const struct detail *detail,
                            const struct worst *worst, enum sort_key by,
                            struct keyed order[])
{
    const struct scenario *scenario = detail->breakdown.scenario;
    const struct zones *zones = &scenario->demand->zones;
    const struct projection map = map_projection(scenario->demand);
    const size_t count = sort_areas(detail, by, order);
    struct point low = {INFINITY, INFINITY};
    struct point high = {-INFINITY, -INFINITY};
    double total = 0;
    double after = 0;

    for (size_t i = 0; i < count; i++)
        total += detail->areas.items[order[i].value].service.requests;
    for (size_t i = 0; i < count; i++) {
        const struct ranked_area *area = &detail->areas.items[order[i].value];
        const struct outline *outline = outline_of(scenario, &area->area);
        const double before = after;

        after += area->service.requests;
        if ((after <= TRIMMED * total || before >= (1 - TRIMMED) * total) &&
            !letter_of(worst, area))
            continue;
        extend_bounds(&low, &high, area->area.point);
        if (outline) {
            extend_bounds(&low, &high, zone_point(zones, &map, outline->low));
            extend_bounds(&low, &high, zone_point(zones, &map, outline->high));
        }
    }

    const double half = scenario->grouping.square / 2;
    return by == BY_X
               ? (struct axis){.low = low.x - half, .high = high.x + half}
               : (struct axis){.low = low.y - half, .high = high.y + half};
}

static void pad_axis(struct axis *axis, double side)
{
    const double margin =
        larger(0.05 * side, (0.8 * side - (axis->high - axis->low)) / 2);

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

/* Moves the map's foot down if a pin would lie on the scale. */
static void clear_scale(struct chart *chart, const struct worst *worst,
                        double side)
{
    const struct point corner = {chart->x.low + side / 3,
                                 chart->y.low + side / 6};

    for (size_t i = 0; i < worst->pin_count; i++) {
        const struct point at = worst->pinned[i]->area.point;

        if (at.x < corner.x && at.y < corner.y)
            chart->y.low = smaller(chart->y.low, at.y - side / 6);
    }
}

static bool is_on_chart(const struct chart *chart, struct point at)
{
    return at.x >= chart->x.low && at.x <= chart->x.high &&
           at.y >= chart->y.low && at.y <= chart->y.high;
}

/* Areas with no outline. `order` has the busiest first. Gives how many. */
static size_t draw_dots(const struct chart *chart, const struct detail *detail,
                        const struct legend *legend, const struct keyed order[],
                        size_t count, double side)
{
    const struct scenario *scenario = detail->breakdown.scenario;
    const double square = scenario->grouping.square;
    const double most = detail->areas.items[order[0].value].service.requests;
    const double largest = square > 0
                               ? clamp(0.6 * square, side / 100, side / 16)
                               : side / larger(24, 1.2 * sqrt((double)count));
    size_t drawn = 0;

    for (size_t i = 0; i < count && drawn < MOST_DOTS; i++) {
        const struct ranked_area *area = &detail->areas.items[order[i].value];
        const struct service *service = &area->service;
        const struct point at = area->area.point;

        if (outline_of(scenario, &area->area) || !is_on_chart(chart, at))
            continue;
        chart_dot(
            chart, at, largest * larger(sqrt(service->requests / most), 0.25),
            legend_ink(legend, service),
            drawn < MOST_TIPS
                ? say_level(say_area(scenario->demand, &area->area), service)
                      .text
                : NULL);
        drawn++;
    }
    return drawn;
}

static void draw_sites(const struct chart *chart, const struct profile *profile,
                       double side)
{
    const double half = side / 200;

    for (size_t i = 0; i < profile->site_count && i < MOST_DOTS; i++) {
        const struct point at = profile->sites[i].site.spot.point;

        if (is_on_chart(chart, at))
            chart_box(chart, (struct point){at.x - half, at.y - half},
                      (struct point){at.x + half, at.y + half}, INK_PLAIN);
    }
}

static void draw_map(FILE *out, const struct detail *detail,
                     const struct worst *worst, struct keyed order[])
{
    const struct scenario *scenario = detail->breakdown.scenario;
    const bool is_schematic = scenario->grouping.schematic;
    /* The spots of a travel-time matrix are on no map. */
    const bool has_sites =
        detail->profile->site_count > 0 && scenario->streets.are_mapped;
    struct legend legend = {.target = detail->variant.values[SETTING_SHARE]};
    struct chart chart = {.out = out,
                          .title = is_schematic ? TITLE " (schematic)" : TITLE,
                          .x = fit_axis(detail, worst, BY_X, order)};

    chart.y = fit_axis(detail, worst, BY_Y, order);

    const size_t count = sort_areas(detail, BUSIEST_FIRST, order);
    const double side = larger(
        larger(chart.x.high - chart.x.low, chart.y.high - chart.y.low), 1000);

    pad_axis(&chart.x, side);
    pad_axis(&chart.y, side);
    if (!is_schematic)
        clear_scale(&chart, worst, side);
    for (size_t i = 0; i < count; i++)
        legend_note(&legend, &detail->areas.items[order[i].value].service);
    legend_begin_chart(&legend, &chart);
    draw_outlines(&chart, detail, &legend);

    const size_t dots = draw_dots(&chart, detail, &legend, order, count, side);
    const char *credit = draw_roads(&chart, scenario->travel);
    char *caption = format_text(
        "Shares are of the requests that start there.%s%s%s%s%s",
        dots > 0 ? " Larger dots have more requests." : "",
        has_sites ? " Squares are charging sites." : "",
        worst->pin_count > 0 ? " Letters mark the places listed below." : "",
        is_schematic ? " Zones are placed by the ride times between them, so "
                       "there is no north; --zones gives a true map."
                     : "",
        credit);

    if (has_sites)
        draw_sites(&chart, detail->profile, side);
    if (!is_schematic)
        draw_scale(&chart, side);
    draw_pins(&chart, worst, scenario->demand);
    chart_end(&chart, caption);
    free(caption);
}

void chart_map(FILE *out, const struct detail *detail)
{
    struct keyed *order = allocate(detail->areas.count, sizeof *order);
    const struct worst worst = find_worst(&detail->areas);

    if (sort_areas(detail, BY_X, order) > 0)
        draw_map(out, detail, &worst, order);
    free(order);
    put_worst(out, &worst, &detail->breakdown);
}
