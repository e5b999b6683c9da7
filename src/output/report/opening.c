/* The top of a report: what was studied, the answer and the key figures. */
#include "config.h"

#include "output/report/report.h"

#include "base/memory.h"
#include "output/bound.h"
#include "output/cautions.h"
#include "output/energy.h"
#include "output/promise.h"
#include "output/reading.h"
#include "output/report/page.h"
#include "output/shifts.h"
#include "output/verdict.h"

#include <stdlib.h>

enum { MOST_FIGURES = 6 };

static void copy_note(struct record *to, const struct record *notes,
                      const char *key, bool only_first_clause)
{
    const char *text = record_find(notes, key);

    if (!text)
        return;

    const char *end = only_first_clause ? strstr(text, "; ") : NULL;
    record_clause(to, key, "%.*s",
                  (int)(end ? (size_t)(end - text) : strlen(text)), text);
}

/* From notes and facts alone, since a merge has nothing else. */
static struct record list_studied(const struct setup *setup)
{
    const double rows = fact_in(setup, "rows");
    const double repaired = fact_in(setup, "rows_repaired") / rows;
    const double skipped = fact_in(setup, "rows_skipped") / rows;
    struct record studied = {0};

    copy_note(&studied, &setup->notes, "Read", true);
    copy_note(&studied, &setup->notes, "Demand", true);
    copy_note(&studied, &setup->notes, "Period", true);
    copy_note(&studied, &setup->notes, "Assumed", false);
    copy_note(&studied, &setup->notes, "Rules", false);
    if (repaired >= LARGE_SHARE)
        record_clause(&studied, "Repaired",
                      "%s of the rows lacked a place, and took that of a "
                      "similar trip",
                      say_percent(repaired).text);
    if (skipped >= LARGE_SHARE)
        record_clause(
            &studied, "Set aside",
            "%s of the rows are not counted, for the reasons at the foot",
            say_percent(skipped).text);
    return studied;
}

struct figures {
    struct key_figure items[MOST_FIGURES];
    size_t count;
};

/* Those that come last are left out if there is no room. */
static void add(struct figures *figures, struct words value, const char *label,
                struct words remark)
{
    if (figures->count < MOST_FIGURES)
        figures->items[figures->count++] =
            (struct key_figure){value, say("%s", label), remark};
}

/* The label's first word is a plural, which a count of 1 must not have. */
static void add_count(struct figures *figures, struct words count,
                      const char *label, struct words remark)
{
    const int noun = (int)strcspn(label, " ");
    const bool is_one = strcmp(count.text, "1") == 0;

    add(figures, count, say("%.*s%s", noun - is_one, label, label + noun).text,
        remark);
}

static double mean_of(const struct findings *findings, size_t variant,
                      enum metric metric)
{
    return metric_mean(results_for(findings, variant),
                       replications_for(findings, variant), metric);
}

/* The mean of the first variant. */
static struct words say_first(const struct findings *findings,
                              enum metric metric)
{
    return say_mean(results_for(findings, 0), replications_for(findings, 0),
                    metric);
}

static void add_worst_hour(struct figures *figures,
                           const struct breakdown *breakdown)
{
    const struct service *worst = worst_of(breakdown, BY_HOUR);

    if (!worst)
        return;

    const double start = (double)(worst - means_by(breakdown, BY_HOUR)) * HOUR;
    add(figures, say_percent(level_of_service(worst)), "in the worst hour",
        say("%s to %s", say_clock(start).text, say_clock(start + HOUR).text));
}

static void add_cost(struct figures *figures, const struct findings *findings)
{
    char *caution = caution_on_cost(findings);

    add(figures, say_count(mean_of(findings, 0, METRIC_COST)),
        caution ? "cost, paid round the clock" : "cost over the period",
        say("%s a ride", say_first(findings, METRIC_COST_PER_RIDE).text));
    free(caution);
}

static void add_wheelchairs(struct figures *figures,
                            const struct findings *findings)
{
    const struct detail *detail = detail_for(findings, 0);
    const struct words fleet = detail ? say_accessible(detail) : say("%s", "");

    add(figures, say_first(findings, METRIC_WHEELCHAIR_LEVEL),
        "of wheelchair riders on time",
        say("%s of %s lost%s%s",
            say_first(findings, METRIC_WHEELCHAIR_LOST).text,
            say_first(findings, METRIC_WHEELCHAIR_REQUESTS).text,
            *fleet.text ? "; " : "", fleet.text));
}

static void add_power(struct figures *figures, const struct findings *findings)
{
    add(figures, say_first(findings, METRIC_PEAK_POWER), "drawn at the peak",
        ends_fuller(results_for(findings, 0), replications_for(findings, 0))
            ? say("perhaps less on a day that starts as full as this one ends")
            : say("%s of taxi time goes on charging",
                  say_first(findings, METRIC_CHARGING_SHARE).text));
}

static void add_service(struct figures *figures,
                        const struct findings *findings)
{
    const struct settings variant = grid_variant(findings->grid, 0);
    const double requests = mean_of(findings, 0, METRIC_REQUESTS);
    const double lost = mean_of(findings, 0, METRIC_LOST);

    if (requests == 0)
        return;
    add(figures, say_first(findings, METRIC_SERVICE_LEVEL), "picked up on time",
        say("the target is %s", say_setting(&variant, SETTING_SHARE).text));
    if (mean_of(findings, 0, METRIC_WHEELCHAIR_REQUESTS) > 0)
        add_wheelchairs(figures, findings);
    if (is_electric(&variant))
        add_power(figures, findings);
    if (has_costs(&variant))
        add_cost(figures, findings);
    if (!findings->sweep)
        add_worst_hour(figures, &detail_for(findings, 0)->breakdown);
    add(figures, say_percent(lost / requests), "lost, with no taxi",
        say("%s of %s", say_count(lost).text,
            say_many(requests, "request").text));
    if (lost < requests)
        add(figures, say_first(findings, METRIC_WAIT_MEAN), "mean wait",
            say("90%% within %s", say_first(findings, METRIC_WAIT_P90).text));
    add(figures, say_first(findings, METRIC_OCCUPIED_SHARE),
        "of taxi time has a rider",
        say("%s is idle", say_first(findings, METRIC_IDLE_SHARE).text));
}

static struct words say_fewest(const struct sizing *sizing)
{
    if (!isnan(sizing->on_petrol))
        return say_beside_petrol(sizing);
    if (sizing->final.replications == 1)
        return say("from one replication");
    if (sizing->fewest == sizing->final.taxis)
        return say("no fewer do");
    return say("%s may be enough", say_count(sizing->fewest).text);
}

static char *answer_sizing(struct figures *figures,
                           const struct findings *findings)
{
    const struct sizing *sizing = findings->sizings;
    const uint32_t taxis = sizing->final.taxis;
    char *answer = NULL;

    if (sizing->reached) {
        char *target = name_target(sizing);

        answer =
            format_text("%s on duty at once pick%s up %s%s.",
                        say_many(taxis, "taxi").text, taxis == 1 ? "s" : "",
                        target, say_but_wheelchairs(findings, 0).text);
        free(target);
        if (!isnan(sizing->on_petrol))
            append_text(&answer, " That is %s.",
                        say_beside_petrol(sizing).text);
        add_count(figures, say_count(taxis), "taxis needed",
                  say_fewest(sizing));
        add_count(figures,
                  isnan(sizing->pessimistic)
                      ? say("%s or more", say_count(sizing->optimistic).text)
                      : say_between(sizing->optimistic, sizing->pessimistic),
                  "taxis", say("if empty drives take a quarter less or more"));
    } else {
        answer = sizing_verdict(findings, 0);
        append_text(&answer, ".");
        add_count(figures, say_count(taxis), "taxis",
                  say("the best fleet tried"));
    }
    add_service(figures, findings);
    return answer;
}

static char *answer_sizings(struct figures *figures,
                            const struct findings *findings)
{
    const size_t count = grid_size(findings->grid);
    char *answer = sizings_verdict(findings);

    for (size_t i = 0; i < count && count <= MOST_FIGURES; i++) {
        const struct sizing *sizing = &findings->sizings[i];
        char *name = name_variant(findings->grid, &sizing->detail.variant,
                                  SETTING_COUNT);

        if (sizing->reached)
            add(figures, say_many(sizing->final.taxis, "taxi"), name,
                say_fewest(sizing));
        else
            add(figures, say("none"), name, say("the target is out of reach"));
        free(name);
    }
    append_text(&answer, ".");
    if (findings->grid->lists[SETTING_SHARE].count == 1 &&
        findings->grid->lists[SETTING_WITHIN].count == 1 &&
        findings->grid->lists[SETTING_MAX_LOST].count == 1 &&
        (findings->grid->lists[SETTING_SCALE].count == 1 ||
         !is_strict(findings->sizings->strictness))) {
        char *target = name_target(findings->sizings);

        append_text(&answer, " The target is to pick up %s.", target);
        if (is_strict(findings->sizings->strictness))
            add_sentence(&answer,
                         name_thin_groups(&findings->sizings->detail,
                                          findings->sizings->strictness));
        free(target);
    }
    return answer;
}

static char *answer_plan(struct figures *figures,
                         const struct findings *findings)
{
    const struct shift_plan *plan = findings->plan;
    char *answer = plan_verdict(findings);

    append_text(&answer, ".");
    add_count(
        figures, say_count(hours_a_day(&plan->timetable)), "taxi-hours a day",
        say("in %s", say_many(shifts_a_day(&plan->timetable), "shift").text));
    add_count(
        figures, say_count(plan->final.taxis), "taxis at the peak",
        say("a flat fleet needs %s", say_count(plan->flat.final.taxis).text));
    add_service(figures, findings);
    return answer;
}

static char *answer_bound(struct figures *figures, const struct bound *bound)
{
    add_count(figures, say_count(bound->taxis), "taxis at the least",
              say("with perfect foresight"));
    add_count(figures, say_count(bound->peak), "rides at once",
              say("at the peak"));
    add_count(figures, say_count(bound->requests), "requests",
              say("each alone, with no wait"));
    return bound_verdict(bound);
}

static struct words say_variant(const struct grid *grid, size_t index,
                                enum setting except)
{
    const struct settings variant = grid_variant(grid, index);
    char *name = name_variant(grid, &variant, except);
    const struct words words = say("%s", name);

    free(name);
    return words;
}

static char *answer_sweep(struct figures *figures,
                          const struct findings *findings)
{
    const struct grid *grid = findings->grid;
    const struct settings first = grid_variant(grid, 0);
    double fewest = INFINITY;
    size_t smallest = 0;
    size_t best = 0;
    size_t passes = 0;

    for (size_t i = 0; i < grid_size(grid); i++) {
        const struct settings variant = grid_variant(grid, i);

        if (mean_of(findings, i, METRIC_SERVICE_LEVEL) >
            mean_of(findings, best, METRIC_SERVICE_LEVEL))
            best = i;
        if (!meets_target(findings->sweep, i))
            continue;
        passes++;
        if (variant.values[SETTING_TAXIS] < fewest) {
            fewest = variant.values[SETTING_TAXIS];
            smallest = i;
        }
    }
    add(figures, say("%zu of %zu", passes, grid_size(grid)),
        "settings surely meet the target",
        grid->lists[SETTING_SHARE].count > 1
            ? say("each its own")
            : say("%s on time", say_setting(&first, SETTING_SHARE).text));
    if (passes > 0 && grid->lists[SETTING_TAXIS].count > 1)
        add(figures, say_many(fewest, "taxi"), "the smallest fleet that does",
            say_variant(grid, smallest, SETTING_TAXIS));
    add(figures, say_percent(mean_of(findings, best, METRIC_SERVICE_LEVEL)),
        "on time at best", say_variant(grid, best, SETTING_COUNT));
    return sweep_verdict(findings);
}

/* Gives the answer, to be freed, and adds the figures that go with it. */
static char *answer_of(struct figures *figures, const struct findings *findings)
{
    const bool has_lists = grid_size(findings->grid) > 1;

    if (findings->bound)
        return answer_bound(figures, findings->bound);
    if (findings->plan)
        return answer_plan(figures, findings);
    if (findings->sizings)
        return has_lists ? answer_sizings(figures, findings)
                         : answer_sizing(figures, findings);
    if (has_lists)
        return answer_sweep(figures, findings);
    add_count(
        figures,
        say_count(grid_variant(findings->grid, 0).values[SETTING_TAXIS]),
        "taxis on duty",
        say_many(round(mean_of(findings, 0, METRIC_TAXI_HOURS)), "taxi-hour"));
    add_service(figures, findings);
    return run_verdict(findings);
}

/* What a single fleet's answer leaves out. */
static void qualify(char **answer, const struct findings *findings)
{
    const struct detail *detail = detail_for(findings, 0);
    const struct sizing *sizing =
        findings->plan ? &findings->plan->flat : findings->sizings;
    char *misses = name_misses(detail);

    if (misses)
        append_text(answer, " The target is missed in %s.", misses);
    free(misses);
    add_sentence(answer,
                 name_thin_groups(detail, sizing ? sizing->strictness
                                                 : (struct strictness){0}));
    if (sizing)
        add_sentence(answer, caution_on_size(sizing));
}

void put_opening(FILE *out, const struct findings *findings)
{
    const char *warning = warning_in(&findings->setup->facts);
    struct record studied = list_studied(findings->setup);
    struct figures figures = {0};
    char *answer = answer_of(&figures, findings);

    if (grid_size(findings->grid) == 1 && detail_for(findings, 0))
        qualify(&answer, findings);
    add_sentence(&answer, caution_on_cost(findings));
    page_begin(out, &studied, answer);
    if (warning)
        page_warning(out, warning);
    page_figures(out, figures.items, figures.count);
    if (findings->setup->has_trip_file && (findings->sizings || findings->plan))
        page_aside(out, "A trip file holds only the demand that was "
                        "served, so riders who found no taxi are not "
                        "counted here.");
    record_clear(&studied);
    free(answer);
}
