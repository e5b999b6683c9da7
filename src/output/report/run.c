/* Charts of one run over time. */
#include "config.h"

#include "output/report/report.h"

#include "base/memory.h"
#include "base/order.h"

enum { HEIGHT = 190, ROW_HEIGHT = 20, MOST_LAYERS = TAXI_STATES + LOADS };

struct state_keys {
    struct key of[TAXI_OFF];
};

static struct state_keys key_states(void)
{
    struct state_keys keys;

    for (size_t state = 0; state < TAXI_OFF; state++)
        keys.of[state] =
            (struct key){state_kinds[state].label,
                         (enum ink)state_kinds[state].colour, false};
    return keys;
}

static double bin_start(const struct profile *profile, size_t bin)
{
    return profile->start + (double)bin * profile->bin_width;
}

static struct chart over_time(FILE *out, const struct profile *profile,
                              const char *title, struct axis y)
{
    return (struct chart){out,
                          title,
                          {AXIS_CLOCK, profile->start,
                           bin_start(profile, profile->bin_count), NULL,
                           profile->scenario->demand},
                          y,
                          HEIGHT};
}

/* Each layer's value in each bin, stacked from the first layer up. */
static void draw_stack(struct chart *chart, const struct profile *profile,
                       double values[][MOST_LAYERS], const struct key keys[],
                       size_t layers)
{
    const size_t corners = 2 * profile->bin_count;
    double xs[2 * MOST_BINS];
    double zeros[2 * MOST_BINS] = {0};
    double tops[2 * MOST_BINS];

    for (size_t bin = 0; bin < profile->bin_count; bin++) {
        for (size_t layer = 1; layer < layers; layer++)
            values[bin][layer] += values[bin][layer - 1];
        chart->y.high = larger(chart->y.high, values[bin][layers - 1]);
    }
    chart_begin(chart, keys, layers);
    /* Back to front, so that no seam shows between layers. */
    for (size_t layer = layers; layer-- > 0;) {
        for (size_t i = 0; i < corners; i++) {
            xs[i] = bin_start(profile, (i + 1) / 2);
            tops[i] = values[i / 2][layer];
        }
        chart_band(chart, xs, zeros, tops, corners, keys[layer].ink, false);
    }
}

void chart_requests(FILE *out, const struct profile *profile)
{
    static const struct key keys[] = {{"lost", INK_RED, false},
                                      {"picked up late", INK_ORANGE, false},
                                      {"on time", INK_SKY, false}};
    const struct words unit =
        say("requests per %s", say_duration(profile->bin_width).text);
    struct chart chart =
        over_time(out, profile, "Requests and how they fared",
                  (struct axis){.kind = AXIS_WHOLE, .title = unit.text});
    double values[MOST_BINS][MOST_LAYERS] = {{0}};

    for (size_t bin = 0; bin < profile->bin_count; bin++) {
        const struct service *service = &profile->bins[bin].service;

        values[bin][0] = service->lost;
        values[bin][1] = badly_served(service) - service->lost;
        values[bin][2] = service->on_time;
    }
    draw_stack(&chart, profile, values, keys, COUNT_OF(keys));
    chart_end(&chart, NULL);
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
    chart_line(&chart, xs, waits, profile->bin_count, INK_BLUE);
    chart_end(&chart, "By time of request. Lost riders have no wait; they are "
                      "in the chart above.");
}

/* Bars past the limit are drawn as late. */
static void draw_histogram(struct chart *chart, const double counts[], int bins,
                           double width, double limit, bool has_legend)
{
    static const struct key keys[] = {{"on time", INK_SKY, false},
                                      {"picked up late", INK_ORANGE, false}};

    for (int bin = 0; bin < bins; bin++) {
        chart->y.high = larger(chart->y.high, counts[bin]);
        if (counts[bin] > 0)
            chart->x.high = larger(chart->x.high, (bin + 1) * width);
    }
    chart_begin(chart, keys, has_legend ? COUNT_OF(keys) : 0);
    for (int bin = 0; bin < bins; bin++)
        chart_box(chart, (struct point){(bin + 0.04) * width, 0},
                  (struct point){(bin + 0.96) * width, counts[bin]},
                  keys[(bin + 0.5) * width > limit].ink);
}

void chart_waits(FILE *out, const struct profile *profile, double within)
{
    const double width = profile->wait_width;
    struct chart chart = {
        out,
        "How long riders waited",
        {.kind = AXIS_DURATION, .high = 15 * width, .title = "wait"},
        {.kind = AXIS_WHOLE, .title = "riders"},
        HEIGHT};
    struct service all = {0};

    chart_mean_wait(out, profile);
    for (size_t bin = 0; bin < profile->bin_count; bin++)
        service_join(&all, &profile->bins[bin].service);
    draw_histogram(&chart, profile->waits, WAIT_BINS, width, within, true);
    if (isfinite(within))
        chart_rule(&chart, (struct point){within, NAN},
                   say("target: %s", say_duration(within).text).text);
    chart_end(&chart,
              say("%s%s",
                  all.lost > 0 ? say("Not shown: %s. ",
                                     say_many(all.lost, "lost rider").text)
                                     .text
                               : "",
                  profile->waits[WAIT_BINS - 1] > 0
                      ? "The last bar includes all longer waits."
                      : "")
                  .text);
}

static void chart_timelines(FILE *out, const struct profile *profile,
                            size_t taxis)
{
    struct chart chart = over_time(out, profile,
                                   taxis > 1 ? "What the first few taxis did"
                                             : "What the taxi did",
                                   (struct axis){.high = (double)taxis});
    const double whole = chart.x.high;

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
    chart_begin(&chart, key_states().of, TAXI_OFF);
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
                          (enum ink)state_kinds[segment->state].colour);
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
    static const struct key keys[LOADS + 1] = {
        {"5 or more", INK_HEAT + 4, false},
        {"4", INK_HEAT + 3, false},
        {"3", INK_HEAT + 2, false},
        {"2", INK_HEAT + 1, false},
        {"1", INK_SKY, false},
        {"empty", INK_PALE, false}};
    struct chart chart =
        over_time(out, profile, "Taxis by riders aboard",
                  (struct axis){.kind = AXIS_WHOLE, .title = "taxis"});
    double values[MOST_BINS][MOST_LAYERS] = {{0}};

    for (size_t i = 0; i < profile->bin_count; i++) {
        const struct time_bin *bin = &profile->bins[i];

        for (size_t load = 0; load < LOADS; load++)
            values[i][LOADS - 1 - load] =
                bin->load_seconds[load] / profile->bin_width;
        for (size_t state = 0; state < TAXI_OFF; state++)
            if (state != TAXI_OCCUPIED)
                values[i][LOADS] +=
                    bin->taxi_seconds[state] / profile->bin_width;
    }
    draw_stack(&chart, profile, values, keys, COUNT_OF(keys));
    chart_end(&chart, NULL);
}

static void chart_detours(FILE *out, const struct profile *profile)
{
    struct chart chart = {out,
                          "How much longer sharing made the rides",
                          {.kind = AXIS_DURATION, .title = "detour"},
                          {.kind = AXIS_WHOLE, .title = "riders who shared"},
                          HEIGHT};

    draw_histogram(&chart, profile->detours, DETOUR_BINS, DETOUR_WIDTH,
                   INFINITY, false);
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

    for (size_t bin = 0; bin < profile->bin_count; bin++)
        for (size_t state = 0; state < TAXI_OFF; state++)
            values[bin][state] =
                profile->bins[bin].taxi_seconds[state] / profile->bin_width;
    draw_stack(&chart, profile, values, key_states().of, TAXI_OFF);
    chart_end(&chart, NULL);
    if (profile->sharers > 0) {
        chart_loads(out, profile);
        chart_detours(out, profile);
    }
    chart_timelines(out, profile,
                    taxis < TIMELINE_TAXIS ? taxis : TIMELINE_TAXIS);
}
