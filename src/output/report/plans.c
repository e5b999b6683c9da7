/* Charts of a daily plan, and of the perfect-foresight bound. */
#include "config.h"

#include "output/report/report.h"

#include "base/memory.h"
#include "output/shifts.h"

enum { HEIGHT = 240, CORNERS = 2 * HOURS_A_DAY };

void chart_plan(FILE *out, const struct shift_plan *plan)
{
    static const struct key keys[] = {
        {"starting a shift", INK_STARTING, false},
        {"already on duty", INK_ON_DUTY, false},
        {"requests, scaled to the same peak", INK_PLAIN, true}};
    const struct timetable *timetable = &plan->timetable;
    const double flat = plan->flat.final.taxis;
    struct chart chart = {.out = out,
                          .title = "Taxis on duty against the demand",
                          .x = {.kind = AXIS_CLOCK, .high = DAY},
                          .y = {.kind = AXIS_WHOLE,
                                .high = 1.08 * larger(plan->final.taxis, flat),
                                .title = "taxis"},
                          .height = HEIGHT};
    double xs[CORNERS];
    double ys[CORNERS];
    const double busiest = most_requests_an_hour(plan);

    for (size_t i = 0; i < CORNERS; i++) {
        xs[i] = ceil((double)i / 2) * HOUR;
        ys[i] = requests_in_hour(plan, i / 2) / busiest * plan->final.taxis;
    }
    chart_begin(&chart, keys, COUNT_OF(keys));
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++) {
        chart_bar(&chart, (double)hour * HOUR, HOUR,
                  on_duty_in(timetable, hour), keys[1].ink, NULL);
        chart_bar(&chart, (double)hour * HOUR, HOUR, starts_at(timetable, hour),
                  keys[0].ink, NULL);
    }
    chart_line(&chart, xs, ys, CORNERS, keys[2].ink);
    chart_rule(&chart, (struct point){NAN, flat},
               say("a flat fleet: %s", say_count(flat).text).text);
    chart_end(&chart, say("On a mean day, the busiest hour has %s.",
                          say_many(busiest, "request").text)
                          .text);
}

void chart_bound(FILE *out, const struct bound *bound)
{
    static const struct key keys[] = {
        {"rides under way", INK_OCCUPIED, false},
        {"taxis needed for the requests so far", INK_PLAIN, true}};
    struct chart chart = {.out = out,
                          .title = "When the taxis are needed",
                          .x = {AXIS_CLOCK, bound->start,
                                bound->start + BOUND_STEPS * bound->step, NULL,
                                bound->scenario->demand},
                          .y = {.kind = AXIS_WHOLE,
                                .high = larger(bound->taxis, 1),
                                .title = "taxis"},
                          .height = HEIGHT};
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
