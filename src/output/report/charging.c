/* An electric fleet's charge and power over time, and how its sites fared. */
#include "config.h"

#include "output/report/report.h"

#include "base/memory.h"
#include "base/minheap.h"
#include "output/report/page.h"

#include <assert.h>
#include <stdlib.h>

enum { SITES_SHOWN = 10, MOST_SITES = 500 };

/* The fleets that are drawn. Where some meet the target, it is only those. */
struct fleets {
    const struct detail *details[SERIES_INKS];
    char *names[SERIES_INKS];
    enum ink inks[SERIES_INKS];
    size_t count;
};

static bool reaches_any(const struct findings *findings)
{
    for (size_t i = 0; findings->sizings && i < grid_size(findings->grid); i++)
        if (findings->sizings[i].reached)
            return true;
    return false;
}

static struct fleets choose_fleets(const struct findings *findings)
{
    const bool must_reach = reaches_any(findings);
    const struct drawn drawn = choose_drawn(findings);
    struct fleets fleets = {0};

    for (size_t i = 0; i < drawn.count; i++) {
        const struct detail *detail = detail_for(findings, drawn.variants[i]);

        if (must_reach && !findings->sizings[drawn.variants[i]].reached)
            continue;
        fleets.inks[fleets.count] = ink_of_curve(i, drawn.count);
        fleets.details[fleets.count] = detail;
        fleets.names[fleets.count++] =
            name_variant(findings->grid, &detail->variant, SETTING_COUNT);
    }
    assert(fleets.count > 0);
    return fleets;
}

static double charge_in(const struct time_bin *bin)
{
    return bin->charge;
}

static double power_in(const struct time_bin *bin)
{
    return bin->peak_kw;
}

/* Begins the chart. Every fleet's bins are the same. */
static void draw_over_time(struct chart *chart, const struct fleets *fleets,
                           double (*value_in)(const struct time_bin *))
{
    const struct profile *first = fleets->details[0]->profile;
    struct key keys[SERIES_INKS] = {{0}};
    double xs[MOST_BINS];
    double ys[SERIES_INKS][MOST_BINS];

    for (size_t i = 0; i < fleets->count; i++) {
        keys[i] = (struct key){fleets->names[i], fleets->inks[i], true};
        for (size_t bin = 0; bin < first->bin_count; bin++) {
            xs[bin] = first->start + ((double)bin + 0.5) * first->bin_width;
            ys[i][bin] = value_in(&fleets->details[i]->profile->bins[bin]);
            chart->y.high = larger(ys[i][bin], chart->y.high);
        }
    }
    chart_begin(chart, keys, *fleets->names[0] ? fleets->count : 0);
    for (size_t i = 0; i < fleets->count; i++)
        chart_line(chart, xs, ys[i], first->bin_count, keys[i].ink);
}

/* Of the replication that is drawn. */
static double peak_power(const struct fleets *fleets, size_t fleet)
{
    return fleets->details[fleet]->results[0].metrics[METRIC_PEAK_POWER];
}

/* Peaks and not means, since those are what the grid connection must bear. */
static void chart_power(FILE *out, const struct fleets *fleets)
{
    const struct profile *profile = fleets->details[0]->profile;
    struct chart chart =
        over_time(out, profile, "Power drawn",
                  (struct axis){.kind = AXIS_NUMBER, .title = "kW"});
    double highest = 0;

    for (size_t i = 0; i < fleets->count; i++)
        highest = larger(peak_power(fleets, i), highest);
    chart.y.high = highest;
    draw_over_time(&chart, fleets, power_in);
    chart_rule(&chart, (struct point){NAN, highest},
               say("%speak: %s kW", fleets->count > 1 ? "highest " : "",
                   say_count(highest).text)
                   .text);
    chart_end(&chart,
              say("By all the plugs together: the most in each stretch of %s.",
                  say_span(profile->bin_width).text)
                  .text);
}

static void chart_supply(FILE *out, const struct fleets *fleets)
{
    const struct profile *profile = fleets->details[0]->profile;
    struct chart charge =
        over_time(out, profile, "Charge in the batteries",
                  (struct axis){.kind = AXIS_PERCENT, .high = 1});

    draw_over_time(&charge, fleets, charge_in);
    chart_end(&charge, "Of all the batteries together. A fleet that ends lower "
                       "than it began has borrowed what no night puts back.");
    chart_power(out, fleets);
}

/* With no decimal, so that the table fits a phone. */
static struct words say_use(double share)
{
    return isnan(share) ? say("-") : say("%.0f%%", 100 * share);
}

static void put_site(FILE *out, const struct profile *profile, size_t site)
{
    const struct site_use *use = &profile->sites[site];
    const struct demand *demand = profile->scenario->demand;
    const struct area area = {
        demand->place_kind == ZONE_IDS ? use->site.spot.zone : NO_INDEX,
        use->site.spot.point};
    const struct words cells[] = {
        use->site.name ? say("%s", use->site.name) : say_area(demand, &area),
        say("%s (%g kW)", say_count(use->site.plugs).text, use->site.kw),
        say_use(use->mean_plugged / use->site.plugs),
        say_duration(use->waited / use->visits), say_count(use->longest_queue)};

    page_row(out, cells, COUNT_OF(cells), false);
}

static void put_site_table(FILE *out, const struct profile *profile,
                           const struct keyed order[], size_t count)
{
    const struct words header[] = {
        {"site"}, {"plugs"}, {"in use"}, {"mean wait"}, {"peak queue"}};

    page_row(out, header, COUNT_OF(header), true);
    for (size_t i = 0; i < count; i++)
        put_site(out, profile, (size_t)order[i].value);
    page_end_table(out);
}

static void begin_fold(FILE *out, const char *summary)
{
    fputs("<details><summary>", out);
    put_prose(out, summary);
    fputs("</summary>\n", out);
}

/* The first `shown` are in view, and the rest behind a summary. */
static void put_sites(FILE *out, const struct profile *profile, size_t shown,
                      const char *summary)
{
    const size_t count = profile->site_count;
    const size_t listed = count < MOST_SITES ? count : MOST_SITES;
    struct keyed *order = allocate(count, sizeof *order);

    for (size_t site = 0; site < count; site++)
        order[site] = (struct keyed){-profile->sites[site].kwh, site};
    qsort(order, count, sizeof *order, compare_keyed);
    if (shown > 0)
        put_site_table(out, profile, order, shown < count ? shown : count);
    if (listed > shown) {
        begin_fold(out, summary);
        put_site_table(out, profile, order + shown, listed - shown);
        if (listed < count)
            page_paragraph(out, "--format json gives the rest.");
        fputs("</details>\n", out);
    }
    free(order);
}

void chart_charging(FILE *out, const struct findings *findings)
{
    if (!is_electric(&detail_for(findings, 0)->variant))
        return;

    struct fleets fleets = choose_fleets(findings);
    chart_supply(out, &fleets);
    page_heading(out, "Charging sites, the busiest first");
    for (size_t i = 0; i < fleets.count; i++) {
        const struct profile *profile = fleets.details[i]->profile;
        const struct words sites =
            say_many((double)profile->site_count, "site");

        if (*fleets.names[i])
            put_sites(out, profile, 0,
                      say("%s: %s, with a peak of %s kW", fleets.names[i],
                          sites.text, say_count(peak_power(&fleets, i)).text)
                          .text);
        else
            put_sites(out, profile, SITES_SHOWN,
                      say("The rest of the %s", sites.text).text);
        free(fleets.names[i]);
    }
}
