/* Charts of one run over time. */
#include "config.h"

#include "output/report/report.h"

#include "base/memory.h"
#include "base/order.h"

#include <assert.h>

enum { HEIGHT = 190, ROW_HEIGHT = 20, MOST_LAYERS = TAXI_STATES + LOADS };

static_assert(TAXI_OFF <= INK_LOADS - INK_OCCUPIED, "each state has its ink");

static const struct key on_time_key = {"on time", INK_ON_TIME, false};
static const struct key late_key = {"picked up late", INK_LATE, false};

static struct key key_of_state(enum taxi_state state)
{
    return (struct key){state_kinds[state].label,
                        (enum ink)(INK_OCCUPIED + state_kinds[state].colour),
                        false};
}

static double bin_start(const struct profile *profile, size_t bin)
{
    return profile->start + (double)bin * profile->bin_width;
}

struct chart over_time(FILE *out, const struct profile *profile,
                       const char *title, struct axis y)
{
    return (struct chart){.out = out,
                          .title = title,
                          .x = {AXIS_CLOCK, profile->start,
                                bin_start(profile, profile->bin_count), NULL,
                                profile->scenario->demand},
                          .y = y,
                          .height = HEIGHT};
}

/*
 * Begins the chart, and stacks each bin's values from the first layer up. They
 * become running sums. A layer that is 0 throughout is left out.
 */
static void draw_stack(struct chart *chart, const struct profile *profile,
                       double values[][MOST_LAYERS], const struct key keys[],
                       size_t layers)
{
    const size_t corners = 2 * profile->bin_count;
    double xs[2 * MOST_BINS];
    double zeros[2 * MOST_BINS] = {0};
    double tops[2 * MOST_BINS];
    bool occurs[MOST_LAYERS] = {0};
    struct key shown[MOST_LAYERS] = {{0}};
    size_t count = 0;

    for (size_t layer = 0; layer < layers; layer++) {
        for (size_t bin = 0; bin < profile->bin_count; bin++) {
            occurs[layer] |= values[bin][layer] > 0;
            values[bin][layer] += layer ? values[bin][layer - 1] : 0;
            chart->y.high = larger(chart->y.high, values[bin][layer]);
        }
        if (occurs[layer])
            shown[count++] = keys[layer];
    }
    chart_begin(chart, shown, count);
    /* Back to front, so that no seam shows between layers. */
    for (size_t layer = layers; layer-- > 0;) {
        for (size_t i = 0; i < corners; i++) {
            xs[i] = bin_start(profile, (i + 1) / 2);
            tops[i] = values[i / 2][layer];
        }
        if (occurs[layer])
            chart_band(chart, xs, zeros, tops, corners, keys[layer].ink, false);
    }
}

void chart_requests(FILE *out, const struct profile *profile)
{
    const struct key keys[] = {
        {"lost", INK_LOST, false}, late_key, on_time_key};
    const struct words unit =
        say("requests per %s", say_span(profile->bin_width).text);
    struct chart chart =
        over_time(out, profile, "Requests and how they fared",
                  (struct axis){.kind = AXIS_WHOLE, .title = unit.text});
    double values[MOST_BINS][MOST_LAYERS] = {{0}};
    double lost = 0;

    for (size_t bin = 0; bin < profile->bin_count; bin++) {
        const struct service *service = &profile->bins[bin].service;

        lost += service->lost;
        values[bin][0] = service->lost;
        values[bin][1] = badly_served(service) - service->lost;
        values[bin][2] = service->on_time;
    }
    draw_stack(&chart, profile, values, keys, COUNT_OF(keys));
    chart_end(
        &chart,
        lost > 0
            ? "A rider is lost if no taxi can come before patience runs out."
            : NULL);
}

static void chart_mean_wait(FILE *out, const struct profile *profile)
{
    struct chart chart =
        over_time(out, profile, "Mean wait of riders who were picked up",
                  (struct axis){.kind = AXIS_DURATION});
    double xs[MOST_BINS];
    double waits[MOST_BINS];

    for (size_t bin = 0; bin < profile->bin_count; bin++) {
        xs[bin] = bin_start(profile, bin) + profile->bin_width / 2;
        waits[bin] = mean_wait(&profile->bins[bin].service);
        chart.y.high = larger(waits[bin], chart.y.high);
    }
    chart.height = 140;
    chart_begin(&chart, NULL, 0);
    chart_line(&chart, xs, waits, profile->bin_count, INK_PLAIN);
    chart_end(&chart,
              say("Lost riders have no wait; they are in the chart above.%s",
                  when_bookings_count(profile->scenario->demand))
                  .text);
}

/* Bars past the limit are drawn as late. With a NaN for it, all are plain. */
static void draw_histogram(struct chart *chart, const double counts[], int bins,
                           double width, double limit)
{
    const struct key keys[] = {on_time_key, late_key};

    for (int bin = 0; bin < bins; bin++) {
        chart->y.high = larger(chart->y.high, counts[bin]);
        if (counts[bin] > 0)
            chart->x.high = larger(chart->x.high, (bin + 1) * width);
    }
    chart_begin(chart, keys, isnan(limit) ? 0 : COUNT_OF(keys));
    for (int bin = 0; bin < bins; bin++)
        chart_bar(chart, bin * width, width, counts[bin],
                  isnan(limit) ? INK_PLAIN
                               : keys[(bin + 0.5) * width > limit].ink,
                  NULL);
}

void chart_waits(FILE *out, const struct profile *profile, double within)
{
    const double width = profile->wait_width;
    struct chart chart = {
        .out = out,
        .title = "How long riders waited",
        .x = {.kind = AXIS_DURATION, .high = 15 * width, .title = "wait"},
        .y = {.kind = AXIS_WHOLE, .title = "riders"},
        .height = HEIGHT};
    struct service all = {0};
    struct words caption = {""};

    chart_mean_wait(out, profile);
    for (size_t bin = 0; bin < profile->bin_count; bin++)
        service_join(&all, &profile->bins[bin].service);
    draw_histogram(&chart, profile->waits, WAIT_BINS, width, within);
    if (isfinite(within))
        chart_rule(&chart, (struct point){within, NAN},
                   say("target: %s", say_duration(within).text).text);
    if (all.lost > 0)
        caption = say("Not shown: %s. ", say_many(all.lost, "lost rider").text);
    if (profile->waits[WAIT_BINS - 1] > 0)
        caption =
            say("%sThe last bar includes all longer waits.", caption.text);
    chart_end(&chart, caption.text);
}

static bool shows_state(const struct profile *profile, size_t taxis,
                        enum taxi_state state, double until)
{
    for (size_t taxi = 0; taxi < taxis; taxi++) {
        const struct timeline *timeline = &profile->timelines[taxi];

        for (size_t i = 0; i < timeline->count; i++)
            if (timeline->segments[i].state == state &&
                timeline->segments[i].start < until)
                return true;
    }
    return false;
}

static void chart_timelines(FILE *out, const struct profile *profile,
                            size_t taxis)
{
    struct chart chart = over_time(out, profile,
                                   taxis > 1 ? "What the first few taxis did"
                                             : "What the taxi did",
                                   (struct axis){.high = (double)taxis});
    const double whole = chart.x.high;
    struct key keys[TAXI_OFF] = {{0}};
    size_t key_count = 0;

    /* Rides must stay wide enough to see. */
    chart.x.low =
        larger(chart.x.low,
               floor(period_opens(&profile->scenario->period) / HOUR) * HOUR);
    chart.x.high = smaller(chart.x.high, chart.x.low + DAY);
    for (size_t i = 0; i < taxis; i++)
        if (profile->timelines[i].count == MOST_SEGMENTS)
            chart.x.high = smaller(
                chart.x.high,
                profile->timelines[i].segments[MOST_SEGMENTS - 1].start);
    chart.height = ROW_HEIGHT * (int)taxis;
    for (enum taxi_state state = 0; state < TAXI_OFF; state++)
        if (shows_state(profile, taxis, state, chart.x.high))
            keys[key_count++] = key_of_state(state);
    chart_begin(&chart, keys, key_count);
    for (size_t i = 0; i < taxis; i++) {
        const struct timeline *timeline = &profile->timelines[i];
        const double row = (double)(taxis - i);

        chart_label(&chart, (struct point){chart.x.low, row - 0.5}, LABEL_ROW,
                    say("taxi %zu", i + 1).text);
        for (const struct segment *segment = timeline->segments;
             segment < timeline->segments + timeline->count; segment++) {
            const double end =
                segment + 1 < timeline->segments + timeline->count
                    ? segment[1].start
                    : chart.x.high;

            if (segment->state != TAXI_OFF)
                chart_box(&chart, (struct point){segment->start, row - 0.85},
                          (struct point){end, row - 0.15},
                          key_of_state(segment->state).ink);
        }
    }
    chart_end(&chart, chart.x.high < whole
                          ? say("The first %s of the period.",
                                say_duration(chart.x.high - chart.x.low).text)
                                .text
                          : NULL);
}

static void chart_loads(FILE *out, const struct profile *profile)
{
    static const struct key keys[LOADS] = {{"1 rider", INK_LOADS, false},
                                           {"2", INK_LOAD_2, false},
                                           {"3", INK_LOAD_3, false},
                                           {"4", INK_LOAD_4, false},
                                           {"5 or more", INK_LOAD_5, false}};
    struct chart chart =
        over_time(out, profile, "Taxis by riders aboard",
                  (struct axis){.kind = AXIS_WHOLE, .title = "occupied taxis"});
    double values[MOST_BINS][MOST_LAYERS] = {{0}};

    for (size_t bin = 0; bin < profile->bin_count; bin++)
        for (size_t load = 0; load < LOADS; load++)
            values[bin][load] =
                profile->bins[bin].load_seconds[load] / profile->bin_width;
    draw_stack(&chart, profile, values, keys, COUNT_OF(keys));
    chart_end(&chart, NULL);
}

static void chart_detours(FILE *out, const struct profile *profile)
{
    struct chart chart = {
        .out = out,
        .title = "How much longer sharing made the rides",
        .x = {.kind = AXIS_DURATION, .title = "detour"},
        .y = {.kind = AXIS_WHOLE, .title = "riders who shared"},
        .height = HEIGHT};

    draw_histogram(&chart, profile->detours, DETOUR_BINS, DETOUR_WIDTH, NAN);
    chart_end(&chart, profile->detours[DETOUR_BINS - 1] > 0
                          ? "The last bar includes all longer detours."
                          : NULL);
}

void chart_taxis(FILE *out, const struct profile *profile, size_t taxis)
{
    struct chart chart =
        over_time(out, profile, "What the fleet was doing",
                  (struct axis){.kind = AXIS_WHOLE, .title = "taxis"});
    double values[MOST_BINS][MOST_LAYERS] = {{0}};
    struct key keys[TAXI_OFF] = {{0}};

    for (enum taxi_state state = 0; state < TAXI_OFF; state++) {
        keys[state] = key_of_state(state);
        for (size_t bin = 0; bin < profile->bin_count; bin++)
            values[bin][state] =
                profile->bins[bin].taxi_seconds[state] / profile->bin_width;
    }
    draw_stack(&chart, profile, values, keys, TAXI_OFF);
    chart_end(&chart, NULL);
    if (profile->sharers > 0) {
        chart_loads(out, profile);
        chart_detours(out, profile);
    }
    chart_timelines(out, profile,
                    taxis < TIMELINE_TAXIS ? taxis : TIMELINE_TAXIS);
}
