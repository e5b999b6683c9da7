#include "config.h"

#include "output/verdict.h"

#include "base/memory.h"
#include "output/energy.h"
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

static struct words say_promise(const struct settings *variant)
{
    return isinf(variant->values[SETTING_WITHIN])
               ? say("in the end")
               : say("within %s", say_setting(variant, SETTING_WITHIN).text);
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
        "%s pick%s up %s of %s %s%s; %s.", say_many(taxis, "taxi").text,
        taxis == 1 ? "s" : "",
        say_estimate(METRIC_SERVICE_LEVEL,
                     metric_estimate(results, count, METRIC_SERVICE_LEVEL))
            .text,
        say_many(requests, "request").text, say_promise(&variant).text,
        mean_loan(results, count) > TRIFLING_LOAN ? ", on borrowed energy" : "",
        say_losses(results, count).text);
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

/* Whether some fleet smaller than this gave the service, but on a loan. */
static bool fails_for_a_loan(const struct sizing *sizing, uint32_t taxis)
{
    for (size_t i = 0; i < sizing->curve_count; i++) {
        struct trial repaid = sizing->curve[i];

        repaid.loan.mean = 0;
        if (repaid.taxis < taxis && trial_stands(sizing, i) &&
            borrows(&sizing->curve[i]) &&
            surely_passes(&repaid, &sizing->detail.variant))
            return true;
    }
    return false;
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

static const char *area_noun(const struct scenario *scenario)
{
    return scenario->demand->place_kind == ZONE_IDS ? "zone" : "area";
}

char *name_target(const struct sizing *sizing)
{
    const struct settings *variant = &sizing->detail.variant;
    const struct strictness strictness = sizing->strictness;
    char *target = format_text("%s of requests %s",
                               say_setting(variant, SETTING_SHARE).text,
                               say_promise(variant).text);

    if (strictness.every_hour)
        append_text(&target, " in every hour%s",
                    strictness.every_day ? " of every day" : "");
    else if (strictness.every_day)
        append_text(&target, " on every day");
    if (strictness.every_zone)
        append_text(&target, "%s in every %s",
                    strictness.every_hour || strictness.every_day ? " and" : "",
                    area_noun(sizing->detail.breakdown.scenario));
    if (!isnan(variant->values[SETTING_MAX_LOST]))
        append_text(&target, ", losing at most %s",
                    say_setting(variant, SETTING_MAX_LOST).text);
    return target;
}

char *name_misses(const struct detail *detail)
{
    const struct scenario *scenario = detail->breakdown.scenario;
    const char *const nouns[] = {
        [BY_HOUR] = "hour", [BY_DAY] = "day", [BY_AREA] = area_noun(scenario)};
    struct words counts[COUNT_OF(nouns)];
    size_t kinds = 0;
    char *text = NULL;

    for (enum group_kind kind = 0; kind < COUNT_OF(nouns); kind++) {
        const struct group_count count =
            judge_groups(&scenario->grouping, detail->breakdown.means, kind,
                         detail->variant.values[SETTING_SHARE]);

        if (count.judged > 1 || (count.judged == 1 && count.thin > 0))
            counts[kinds++] =
                say("%s of %s", say_count((double)count.missed).text,
                    say_many((double)count.judged, nouns[kind]).text);
    }
    for (size_t i = 0; i < kinds; i++)
        append_text(&text, "%s%s",
                    i == 0          ? ""
                    : i + 1 < kinds ? ", "
                                    : " and ",
                    counts[i].text);
    return text;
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
        append_text(&verdict, "%s on duty at once pick%s up %s (%s)",
                    say_many(taxis, "taxi").text, taxis == 1 ? "s" : "", target,
                    say_range(sizing).text);
    else if (fails_for_a_loan(sizing, UINT32_MAX))
        append_text(&verdict,
                    "%s fleet of up to %s picks up %s without running its "
                    "batteries down: the plugs do not put back the energy that "
                    "it uses, so add plugs or power",
                    *name ? "no" : "No", say_many(sizing->largest, "taxi").text,
                    target);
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
    if (fails_for_a_loan(sizing, sizing->final.taxis))
        append_text(&text, "; charging is the limit, as fewer taxis would do "
                           "but for running their batteries down");
    if (misses)
        append_text(&text, "; the target is missed in %s", misses);
    append_text(
        &text, "; if empty drives take a quarter less or more, it takes %s %s",
        say_count(sizing->optimistic).text,
        isnan(sizing->pessimistic)
            ? "or is out of reach"
            : say("to %s", say_many(sizing->pessimistic, "taxi").text).text);
    free(misses);
    return text;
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
        name_variant(findings->grid, &least->detail.variant, SETTING_COUNT);
    char *most_name =
        name_variant(findings->grid, &most->detail.variant, SETTING_COUNT);
    char *verdict =
        format_text("The target takes %s%s on duty at once (%s)",
                    least == most ? "" : "from ",
                    say_many(least->final.taxis, "taxi").text, least_name);
    if (least != most)
        append_text(&verdict, " to %s (%s)", say_count(most->final.taxis).text,
                    most_name);
    if (!isnan(least->on_petrol) && least->on_petrol == most->on_petrol)
        append_text(&verdict, ", against %s on petrol",
                    say_count(least->on_petrol).text);
    if (least != most && least->final.replications > 1 &&
        most->fewest <= least->final.taxis)
        append_text(&verdict, "; that spread is within the noise");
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
