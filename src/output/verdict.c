#include "config.h"

#include "output/verdict.h"

#include "base/memory.h"

#include <stdlib.h>

enum { WORST_PLACES = 3 };

static struct words say_losses(const struct result results[], size_t count)
{
    const double lost = metric_estimate(results, count, METRIC_LOST).mean;

    if (lost == 0)
        return say("none is lost");
    return say("%s (%s) %s lost", say_count(lost).text,
               say_percent(
                   lost / metric_estimate(results, count, METRIC_REQUESTS).mean)
                   .text,
               lost == 1 ? "is" : "are");
}

static struct words say_promise(const struct settings *variant)
{
    return isinf(variant->values[SETTING_WITHIN])
               ? say("in the end")
               : say("within %s", say_setting(variant, SETTING_WITHIN).text);
}

char *run_verdict(const struct findings *findings)
{
    const struct settings variant = grid_variant(findings->grid, 0);
    const struct sweep *sweep = findings->sweep;
    const double taxis = variant.values[SETTING_TAXIS];
    const double requests = sweep_estimate(sweep, 0, METRIC_REQUESTS).mean;

    if (requests == 0)
        return format_text(
            "No request is left to count after --scale and --warmup.");
    return format_text(
        "%s pick%s up %s of %s %s; %s.", say_many(taxis, "taxi").text,
        taxis == 1 ? "s" : "",
        say_estimate(METRIC_SERVICE_LEVEL,
                     sweep_estimate(sweep, 0, METRIC_SERVICE_LEVEL))
            .text,
        say_many(requests, "request").text, say_promise(&variant).text,
        say_losses(sweep->results, findings->grid->replications).text);
}

char *sweep_verdict(const struct findings *findings)
{
    const struct sweep *sweep = findings->sweep;
    size_t best = 0;
    size_t worst = 0;
    double highest = -1;
    double lowest = 2;

    if (grid_size(findings->grid) == 1)
        return run_verdict(findings);
    for (size_t i = 0; i < grid_size(findings->grid); i++) {
        const double level =
            sweep_estimate(sweep, i, METRIC_SERVICE_LEVEL).mean;

        if (level > highest) {
            highest = level;
            best = i;
        }
        if (level < lowest) {
            lowest = level;
            worst = i;
        }
    }

    const struct settings top = grid_variant(findings->grid, best);
    const struct settings bottom = grid_variant(findings->grid, worst);
    const struct words promise = findings->grid->lists[SETTING_WITHIN].count > 1
                                     ? say("on time")
                                     : say_promise(&top);
    if (best == worst)
        return format_text(
            "Every setting picks up %s of requests %s.",
            say_percent(sweep_estimate(sweep, best, METRIC_SERVICE_LEVEL).mean)
                .text,
            promise.text);

    char *bottom_name = name_variant(findings->grid, &bottom, SETTING_COUNT);
    char *top_name = name_variant(findings->grid, &top, SETTING_COUNT);
    char *verdict = format_text(
        "The share of requests picked up %s runs from %s (%s) to %s (%s).",
        promise.text, say_percent(lowest).text, bottom_name,
        say_percent(highest).text, top_name);
    free(bottom_name);
    free(top_name);
    return verdict;
}

static const char *obstacle(const struct sizing *sizing, size_t replications)
{
    const struct policy *policy = &sizing->reported_run.policy;

    for (size_t i = 0; i < policy->count; i++) {
        const struct rule *rule = policy->rules[i];

        if (rule->obstacle && rule->obstacle(&sizing->variant))
            return rule->obstacle(&sizing->variant);
    }
    if (metric_estimate(sizing->results, replications, METRIC_IDLE_SHARE).mean <
        0.5)
        return "the taxis are busy even then";
    return "most taxis stand idle, yet too many riders start where none can "
           "reach them in time; allow a longer --within or --patience, or a "
           "lower --share";
}

static struct words say_range(const struct sizing *sizing)
{
    if (sizing->final.replications == 1)
        return say("in a single replication, so with no range");
    if (sizing->fewest == sizing->final.taxis)
        return say("no fewer do, with 95%% confidence");
    return say("the fewest that do: %s to %s, with 95%% confidence",
               say_count(sizing->fewest).text,
               say_count(sizing->final.taxis).text);
}

char *sizing_verdict(const struct findings *findings, size_t index)
{
    const struct sizing *sizing = &findings->sizings[index];
    char *name = name_variant(findings->grid, &sizing->variant, SETTING_COUNT);
    char *verdict = *name ? format_text("With %s, ", name) : NULL;
    const struct words target =
        say("%s of requests %s%s",
            say_setting(&sizing->variant, SETTING_SHARE).text,
            say_promise(&sizing->variant).text,
            sizing->every_hour ? " in every hour" : "");
    const uint32_t taxis = sizing->final.taxis;

    if (sizing->reached)
        append_text(&verdict, "%s on duty at once pick%s up %s (%s)",
                    say_many(taxis, "taxi").text, taxis == 1 ? "s" : "",
                    target.text, say_range(sizing).text);
    else
        append_text(
            &verdict,
            "%s fleet of up to %s picks up %s. The best found is %s, with %s: "
            "%s",
            *name ? "no" : "No", say_many(sizing->largest, "taxi").text,
            target.text,
            say_estimate(METRIC_SERVICE_LEVEL, sizing->final.level).text,
            say_many(taxis, "taxi").text,
            obstacle(sizing, findings->grid->replications));
    free(name);
    return verdict;
}

char *sizings_verdict(const struct findings *findings)
{
    const struct sizing *least = NULL;
    const struct sizing *most = NULL;
    const char *rest = "";

    for (const struct sizing *sizing = findings->sizings;
         sizing < findings->sizings + grid_size(findings->grid); sizing++) {
        if (!sizing->reached)
            rest = "; with some settings the target is out of reach";
        if (sizing->reached &&
            (!least || sizing->final.taxis < least->final.taxis))
            least = sizing;
        if (sizing->reached &&
            (!most || sizing->final.taxis >= most->final.taxis))
            most = sizing;
    }
    if (!least || !most)
        return format_text("The target is out of reach with every setting");

    char *least_name =
        name_variant(findings->grid, &least->variant, SETTING_COUNT);
    char *most_name =
        name_variant(findings->grid, &most->variant, SETTING_COUNT);
    char *verdict =
        format_text("The target takes %s%s on duty at once (%s)",
                    least == most ? "" : "from ",
                    say_many(least->final.taxis, "taxi").text, least_name);
    if (least != most)
        append_text(&verdict, " to %s (%s)", say_count(most->final.taxis).text,
                    most_name);
    append_text(&verdict, "%s", rest);
    free(least_name);
    free(most_name);
    return verdict;
}

char *sizing_caveat(const struct findings *findings)
{
    const struct setup *setup = findings->setup;

    return format_text(
        "%s, and %s.",
        setup->assumptions ? setup->assumptions : "the settings shown",
        setup->has_trip_file ? "demand as in the trip file, which holds only "
                               "the demand that was served"
                             : "the built-in city's invented demand");
}

/* The group with the lowest service level, of those large enough to judge. */
static const struct service *worst_of(const struct service groups[],
                                      size_t count)
{
    const struct service *worst = NULL;
    double most = 0;
    size_t used = 0;

    for (size_t i = 0; i < count; i++) {
        most = groups[i].requests > most ? groups[i].requests : most;
        used += groups[i].requests > 0;
    }
    for (size_t i = 0; i < count && used > 1; i++)
        if ((groups[i].requests >= 10 || groups[i].requests >= most / 2) &&
            badly_served(&groups[i]) > 0 &&
            (!worst || level_of_service(&groups[i]) < level_of_service(worst)))
            worst = &groups[i];
    return worst;
}

static void describe_worst(struct record *notes, const struct service hours[],
                           const struct profile *profile)
{
    const struct demand *demand = profile->scenario->demand;
    const struct service *hour = worst_of(hours, HOURS_A_DAY);
    const struct service *day = worst_of(profile->days, profile->day_count);

    if (hour)
        record_clause(notes, "Worst", "hour %02d:00 (%s on time)",
                      (int)(hour - hours),
                      say_percent(level_of_service(hour)).text);
    if (day)
        record_clause(notes, "Worst", "%s%s (%s)",
                      demand->clock == CALENDAR_TIME ? "day " : "",
                      say_day(demand, (double)(profile->first_day +
                                               (size_t)(day - profile->days)) *
                                          DAY)
                          .text,
                      say_percent(level_of_service(day)).text);
    for (size_t i = 0; i < WORST_PLACES && i < profile->area_count &&
                       badly_served(&profile->areas[i].service) > 0;
         i++)
        record_clause(notes, "Places", "%s%s at %s",
                      say_count(badly_served(&profile->areas[i].service)).text,
                      i ? "" : " late or lost",
                      say_area(demand, &profile->areas[i]).text);
}

static void describe_states(struct record *notes, const struct result results[],
                            size_t count)
{
    char *shares = NULL;

    for (size_t state = 0; state < TAXI_OFF; state++)
        append_text(&shares, "%s%s %s", shares ? ", " : "",
                    say_mean(results, count, state_kinds[state].share).text,
                    state_kinds[state].label);
    record_clause(notes, "Taxis", "%s", shares);
    free(shares);
}

void describe_results(struct record *notes, const struct result results[],
                      size_t count, const struct profile *profile)
{
    struct service hours[HOURS_A_DAY];

    if (metric_estimate(results, count, METRIC_SERVED).mean > 0)
        record_clause(notes, "Waits",
                      "mean %s, median %s, 90%% within %s, longest %s; %s",
                      say_mean(results, count, METRIC_WAIT_MEAN).text,
                      say_mean(results, count, METRIC_WAIT_P50).text,
                      say_mean(results, count, METRIC_WAIT_P90).text,
                      say_mean(results, count, METRIC_WAIT_MAX).text,
                      say_losses(results, count).text);
    describe_states(notes, results, count);
    if (!isnan(results[0].metrics[METRIC_REVENUE]))
        record_clause(notes, "Taxis", "fares of %s a taxi-hour",
                      say_mean(results, count, METRIC_REVENUE).text);
    mean_hours(results, count, hours);
    describe_worst(notes, hours, profile);
}

void describe_sizing(struct record *notes, const struct findings *findings,
                     size_t index)
{
    const struct sizing *sizing = &findings->sizings[index];

    record_clause(notes, "Fleet", "%s reach %s%s",
                  say_many(sizing->final.taxis, "taxi").text,
                  say_estimate(METRIC_SERVICE_LEVEL, sizing->final.level).text,
                  sizing->every_hour ? " in the worst hour" : "");
    record_clause(notes, "Fleet", "for scale, the peak is %s at once",
                  say_many(sizing->peak, "ride").text);
    describe_results(notes, sizing->results, findings->grid->replications,
                     sizing->profile);
}
