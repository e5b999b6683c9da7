/* The share on time in each hour and on each day, against the target. */
#include "config.h"

#include "output/report/report.h"

#include "output/report/grades.h"

enum { HEIGHT = 200, FEWEST_DAYS = 4, MOST_DAYS = 400 };

/* The groups lie side by side from `start`, on the chart's clock. */
static void draw_levels(struct chart *chart, const struct detail *detail,
                        enum group_kind kind, double start, double width)
{
    const struct service *groups = means_by(&detail->breakdown, kind);
    const size_t count =
        count_groups(&detail->breakdown.scenario->grouping, kind);
    struct legend legend = {.target = detail->variant.values[SETTING_SHARE]};

    chart->y = (struct axis){.kind = AXIS_PERCENT, .high = 1};
    chart->height = HEIGHT;
    chart->target = legend.target;
    chart->x.low = INFINITY;
    for (size_t i = 0; i < count; i++) {
        if (groups[i].requests == 0)
            continue;
        legend_note(&legend, &groups[i]);
        chart->x.low = smaller(chart->x.low, start + (double)i * width);
        chart->x.high = start + (double)(i + 1) * width;
    }
    legend_begin_chart(&legend, chart);
    for (size_t i = 0; i < count; i++) {
        const double left = start + (double)i * width;

        if (groups[i].requests == 0)
            continue;
        /* A sliver tells a group with none on time from one with no riders. */
        chart_bar(chart, left, width,
                  larger(level_of_service(&groups[i]), 0.01),
                  legend_ink(&legend, &groups[i]),
                  say_level(kind == BY_HOUR
                                ? say_clock(left)
                                : say_day(chart->x.demand, left + width / 2),
                            &groups[i])
                      .text);
    }
}

void chart_hours(FILE *out, const struct detail *detail)
{
    const struct scenario *scenario = detail->breakdown.scenario;
    const size_t days = count_groups(&scenario->grouping, BY_DAY);
    struct chart chart = {
        .out = out,
        .title = "On time, by hour",
        .x = {.kind = AXIS_CLOCK, .demand = scenario->demand}};

    draw_levels(&chart, detail, BY_HOUR, 0, HOUR);
    chart_end(&chart, say("Shares are of each hour's requests%s.%s",
                          days > 1 ? ", on all days" : "",
                          when_bookings_count(scenario->demand))
                          .text);
    if (days < FEWEST_DAYS || days > MOST_DAYS)
        return;
    chart.title = "On time, by day";
    /* Half a day early, so that each date is under the middle of its bar. */
    draw_levels(&chart, detail, BY_DAY,
                ((double)scenario->grouping.first_day - 0.5) * DAY, DAY);
    chart_end(&chart, NULL);
}
