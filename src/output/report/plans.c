/* Charts of a daily plan, and of the perfect-foresight bound. */
#include "config.h"

#include "output/report/report.h"

#include "base/memory.h"
#include "output/shifts.h"

enum { HEIGHT = 240, CORNERS = 2 * HOURS_A_DAY };

static struct chart by_hour(FILE *out, const char *title, const char *unit,
                            double highest)
{
    return (struct chart){
        out,
        title,
        {.kind = AXIS_WHOLE, .high = HOURS_A_DAY, .title = "hour of the day"},
        {.kind = AXIS_WHOLE, .high = highest, .title = unit},
        HEIGHT};
}

static void draw_bar(const struct chart *chart, size_t hour, double height,
                     enum ink ink)
{
    if (height > 0)
        chart_box(chart, (struct point){(double)hour + 0.06, 0},
                  (struct point){(double)hour + 0.94, height}, ink);
}

void chart_plan(FILE *out, const struct shift_plan *plan)
{
    static const struct key keys[] = {
        {"starting a shift", INK_BLUE, false},
        {"already on duty", INK_SKY, false},
        {"requests, scaled to the same peak", INK_ORANGE, true}};
    const struct timetable *timetable = &plan->timetable;
    const double flat = plan->flat.final.taxis;
    struct chart chart =
        by_hour(out, "Taxis on duty against the demand", "taxis",
                1.08 * larger(plan->final.taxis, flat));
    double xs[CORNERS];
    double ys[CORNERS];
    double busiest = 0;

    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        busiest = larger(busiest, requests_in_hour(plan, hour));
    for (size_t i = 0; i < CORNERS; i++) {
        xs[i] = ceil((double)i / 2);
        ys[i] = requests_in_hour(plan, i / 2) / busiest * plan->final.taxis;
    }
    chart_begin(&chart, keys, COUNT_OF(keys));
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++) {
        draw_bar(&chart, hour, on_duty_in(timetable, hour), keys[1].ink);
        draw_bar(&chart, hour, starts_at(timetable, hour), keys[0].ink);
    }
    chart_line(&chart, xs, ys, CORNERS, keys[2].ink);
    chart_rule(&chart, (struct point){NAN, flat},
               say("a flat fleet: %s", say_count(flat).text).text);
    chart_end(&chart, say("The busiest hour has %s.",
                          say_many(round(busiest), "request").text)
                          .text);
}

void chart_bound(FILE *out, const struct bound *bound)
{
    static const struct key keys[] = {
        {"rides under way", INK_SKY, false},
        {"taxis needed for the requests so far", INK_BLUE, true}};
    struct chart chart = {
        out,
        "When the taxis are needed",
        {AXIS_CLOCK, bound->start, bound->start + BOUND_STEPS * bound->step,
         NULL, bound->scenario->demand},
        {.kind = AXIS_WHOLE, .high = larger(bound->taxis, 1), .title = "taxis"},
        HEIGHT};
    const double zeros[BOUND_STEPS] = {0};
    double xs[BOUND_STEPS];

    for (size_t i = 0; i < BOUND_STEPS; i++)
        xs[i] = bound->start + ((double)i + 0.5) * bound->step;
    chart_begin(&chart, keys, COUNT_OF(keys));
    chart_band(&chart, xs, zeros, bound->most_rides, BOUND_STEPS, keys[0].ink,
               false);
    chart_line(&chart, xs, bound->taxis_so_far, BOUND_STEPS, keys[1].ink);
    chart_end(&chart,
              "The line rises only while the fleet so far is too small.");
}
