#include "config.h"

#include "output/verdict.h"

#include "base/memory.h"
#include "output/cautions.h"
#include "output/energy.h"
#include "output/promise.h"
#include "policy/rules.h"

#include <stdlib.h>

struct words say_losses(const struct result results[], size_t count)
{
    const double lost = metric_mean(results, count, METRIC_LOST);

    if (lost == 0)
        return say("none is lost");
    if (lost < 0.5)
        return say("almost none is lost");
    return say(
        "%s (%s) %s lost", say_count(lost).text,
        say_percent(lost / metric_mean(results, count, METRIC_REQUESTS)).text,
        lost == 1 ? "is" : "are");
}

char *run_verdict(const struct findings *findings)
{
    const struct settings variant = grid_variant(findings->grid, 0);
    const struct result *results = results_for(findings, 0);
    const size_t count = findings->grid->replications;
    const double taxis = variant.values[SETTING_TAXIS];
    const double requests = metric_mean(results, count, METRIC_REQUESTS);

    if (requests == 0)
        return format_text(
            "No request is left to count after --scale and --warmup.");
    return format_text(
        "%s pick%s up %s of %s %s%s%s; %s.", say_many(taxis, "taxi").text,
        taxis == 1 ? "s" : "",
        say_estimate(METRIC_SERVICE_LEVEL,
                     metric_estimate(results, count, METRIC_SERVICE_LEVEL))
            .text,
        say_many(requests, "request").text, say_promise(&variant).text,
        mean_loan(results, count) > TRIFLING_LOAN ? ", on borrowed energy" : "",
        say_but_wheelchairs(findings, 0).text, say_losses(results, count).text);
}

/* Of the variants whose lower bounds reach their targets. */
static char *cheapest_verdict(const struct findings *findings)
{
    const struct sweep *sweep = findings->sweep;
    double least = INFINITY;
    size_t cheapest = 0;

    for (size_t i = 0; i < grid_size(findings->grid); i++) {
        const double cost = sweep_estimate(sweep, i, METRIC_COST).mean;

        if (cost < least && meets_target(sweep, i)) {
            least = cost;
            cheapest = i;
        }
    }

    const struct settings variant = grid_variant(findings->grid, cheapest);
    const struct words target =
        say("%s of requests %s", say_setting(&variant, SETTING_SHARE).text,
            say_promise(&variant).text);
    if (isinf(least))
        return format_text("No setting surely picks up %s.", target.text);

    char *name = name_variant(findings->grid, &variant, SETTING_COUNT);
    char *verdict =
        format_text("The cheapest setting that picks up %s is %s, at a cost of "
                    "%s, or %s a ride.",
                    target.text, name, say_count(least).text,
                    say_mean(results_for(findings, cheapest),
                             findings->grid->replications, METRIC_COST_PER_RIDE)
                        .text);
    if (fails_wheelchairs(findings, cheapest))
        append_text(&verdict, " It misses that target for wheelchair riders.");
    free(name);
    return verdict;
}

static char *range_verdict(const struct findings *findings)
{
    const struct sweep *sweep = findings->sweep;
    size_t best = 0;
    size_t worst = 0;
    double highest = -1;
    double lowest = 2;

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

char *sweep_verdict(const struct findings *findings)
{
    const struct settings first = grid_variant(findings->grid, 0);

    if (grid_size(findings->grid) == 1)
        return run_verdict(findings);
    if (!has_costs(&first))
        return range_verdict(findings);

    char *verdict = cheapest_verdict(findings);
    char *range = range_verdict(findings);
    append_text(&verdict, " %s", range);
    free(range);
    return verdict;
}

static double mean_in(const struct sizing *sizing, enum metric metric)
{
    return metric_mean(sizing->detail.results, sizing->final.replications,
                       metric);
}

static const char *obstacle(const struct sizing *sizing)
{
    const struct settings *variant = &sizing->detail.variant;
    const struct policy policy = policy_of(variant);

    for (size_t i = 0; i < policy.count; i++) {
        const struct rule *rule = policy.rules[i];

        if (rule->obstacle && rule->obstacle(variant))
            return rule->obstacle(variant);
    }
    if (shortfall_of(&sizing->final, variant) <= 0)
        return "that is enough on average, but the runs differ too much to be "
               "sure; give more --replications";
    if (variant->values[SETTING_SEATS] == 0)
        return "the taxis have no seats";
    if (mean_in(sizing, METRIC_WHEELCHAIR_LOST) >
            mean_in(sizing, METRIC_LOST) / 2 &&
        variant->values[SETTING_ACCESSIBLE] < 1)
        return "most of those need a wheelchair place; raise --accessible";
    if (mean_in(sizing, METRIC_CHARGING_SHARE) > 0.25)
        return "the taxis spend much of their time at the chargers; add plugs "
               "or power";
    if (mean_in(sizing, METRIC_LOST_OUT_OF_RANGE) >
        mean_in(sizing, METRIC_LOST) / 2)
        return "most of those rides are beyond the taxis' range; try a larger "
               "--battery or --charge-to";
    if (mean_in(sizing, METRIC_IDLE_SHARE) < 0.5)
        return "the taxis are busy even then";
    if (caution_on_sharing(sizing))
        return caution_on_sharing(sizing);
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
    const uint32_t taxis = sizing->final.taxis;
    char *name =
        name_variant(findings->grid, &sizing->detail.variant, SETTING_COUNT);
    char *target = name_target(sizing);
    char *verdict = *name ? format_text("With %s, ", name) : NULL;

    if (sizing->reached)
        append_text(&verdict, "%s on duty at once pick%s up %s%s (%s)",
                    say_many(taxis, "taxi").text, taxis == 1 ? "s" : "", target,
                    say_but_wheelchairs(findings, index).text,
                    say_range(sizing).text);
    else if (fewest_on_loan(sizing) > 0)
        append_text(&verdict,
                    "%s fleet of up to %s picks up %s without running its "
                    "batteries down: %s%s",
                    *name ? "no" : "No", say_many(sizing->largest, "taxi").text,
                    target, loan_remedy(findings, index), night_hint(sizing));
    else
        append_text(
            &verdict,
            "%s fleet of up to %s picks up %s. The best found is %s, with %s, "
            "and %s: %s",
            *name ? "no" : "No", say_many(sizing->largest, "taxi").text, target,
            say_estimate(METRIC_SERVICE_LEVEL, sizing->final.level).text,
            say_many(taxis, "taxi").text,
            say_losses(sizing->detail.results,
                       replications_for(findings, index))
                .text,
            obstacle(sizing));
    if (!isnan(sizing->on_petrol))
        append_text(&verdict, "%s %s", sizing->reached ? "," : ";",
                    say_beside_petrol(sizing).text);
    free(target);
    free(name);
    return verdict;
}

static struct words say_doubt(const struct sizing *sizing)
{
    if (isnan(sizing->pessimistic))
        return say("takes %s or is out of reach",
                   say_count(sizing->optimistic).text);
    if (sizing->optimistic != sizing->pessimistic)
        return say("takes %s to %s", say_count(sizing->optimistic).text,
                   say_many(sizing->pessimistic, "taxi").text);
    return say("takes %s either way",
               say_many(sizing->optimistic, "taxi").text);
}

char *sizing_sureness(const struct findings *findings, size_t index)
{
    const struct sizing *sizing = &findings->sizings[index];
    const size_t replications = replications_for(findings, index);
    const struct words requests = say_many(
        metric_mean(sizing->detail.results, replications, METRIC_REQUESTS),
        "request");
    const struct settings *variant = &sizing->detail.variant;
    char *misses = name_misses(&sizing->detail);
    char *text =
        format_text("of %s, %s", requests.text,
                    say_losses(sizing->detail.results, replications).text);

    if (isnan(findings->grid->lists[SETTING_START_CHARGE].values[0]) &&
        !isnan(variant->values[SETTING_START_CHARGE]))
        append_text(&text,
                    "; the batteries start at %s, to match how low the period "
                    "leaves them",
                    say_setting(variant, SETTING_START_CHARGE).text);
    if (fewest_on_loan(sizing) > 0)
        append_text(&text,
                    "; charging is the limit, as fewer taxis would do "
                    "but for running their batteries down%s",
                    night_hint(sizing));
    if (misses)
        append_text(&text, "; the target is missed in %s", misses);
    add_clause(&text, name_thin_groups(&sizing->detail, sizing->strictness));
    add_clause(&text, caution_on_size(sizing));
    append_text(&text, "; if empty drives take a quarter less or more, it %s",
                say_doubt(sizing).text);
    free(misses);
    return text;
}

static char *name_spread(const struct grid *grid, const struct sizing *least,
                         const struct sizing *most)
{
    char *least_name =
        name_variant(grid, &least->detail.variant, SETTING_COUNT);
    char *most_name = name_variant(grid, &most->detail.variant, SETTING_COUNT);
    const struct words taxis = say_many(least->final.taxis, "taxi");
    char *text = NULL;

    if (least == most)
        text = format_text("%s on duty at once (%s)", taxis.text, least_name);
    else if (least->final.taxis == most->final.taxis)
        text = format_text("%s on duty at once with every setting that "
                           "reaches it",
                           taxis.text);
    else
        text = format_text("from %s on duty at once (%s) to %s (%s)",
                           taxis.text, least_name,
                           say_count(most->final.taxis).text, most_name);
    free(least_name);
    free(most_name);
    return text;
}

char *sizings_verdict(const struct findings *findings)
{
    const struct sizing *least = NULL;
    const struct sizing *most = NULL;
    const char *rest = "";
    const char *wheelchairs = "";

    for (size_t i = 0; i < grid_size(findings->grid); i++) {
        const struct sizing *sizing = &findings->sizings[i];

        if (!sizing->reached) {
            rest = "; with some settings the target is out of reach";
            continue;
        }
        if (fails_wheelchairs(findings, i))
            wheelchairs = "; with some settings wheelchair riders miss it";
        if (!least || sizing->final.taxis < least->final.taxis)
            least = sizing;
        if (!most || sizing->final.taxis >= most->final.taxis)
            most = sizing;
    }
    if (!least || !most)
        return format_text("The target is out of reach with every setting");

    char *spread = name_spread(findings->grid, least, most);
    char *verdict = format_text("The target takes %s", spread);
    if (!isnan(least->on_petrol) && least->on_petrol == most->on_petrol)
        append_text(&verdict, ", against %s on petrol",
                    say_count(least->on_petrol).text);
    if (least->final.taxis < most->final.taxis &&
        least->final.replications > 1 && most->fewest <= least->final.taxis)
        append_text(&verdict, "; that spread is within the noise");
    append_text(&verdict, "%s%s", wheelchairs, rest);
    free(spread);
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
