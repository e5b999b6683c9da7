/* What each kind of report holds, and in what order. */
#include "config.h"

#include "output/report/report.h"

#include "base/memory.h"
#include "output/bound.h"
#include "output/comparison.h"
#include "output/notes.h"
#include "output/reading.h"
#include "output/report/page.h"
#include "output/shifts.h"
#include "output/verdict.h"

#include <stdlib.h>

enum { MOST_TABLE_ROWS = 1000, MOST_LISTED = 12 };

static void put_table(FILE *out, const struct findings *findings)
{
    const size_t rows = grid_size(findings->grid);
    struct words cells[MOST_TABLE_COLUMNS];

    page_heading(out, "Every setting");
    for (size_t row = 0; row <= rows && row <= MOST_TABLE_ROWS; row++)
        page_row(out, cells, table_row(findings, row, cells), row == 0);
    page_row(out, NULL, 0, false);
    if (rows > MOST_TABLE_ROWS)
        page_paragraph(
            out, "The table is cut short here; --format csv gives all of it.");
}

/* Frees the answer. */
static void open_with(FILE *out, const struct findings *findings, char *answer,
                      const char *rest)
{
    const char *warning = warning_in(&findings->setup->facts);

    page_begin(out, answer, rest);
    if (warning) {
        char *text = format_text("Warning: %s.", warning);

        page_paragraph(out, text);
        free(text);
    }
    free(answer);
}

static void put_results(FILE *out, const struct findings *findings)
{
    struct record notes = {0};

    describe_results(&notes, findings, 0);
    page_notes(out, &notes);
    record_clear(&notes);
}

static void put_run(FILE *out, const struct findings *findings)
{
    const struct settings variant = grid_variant(findings->grid, 0);

    open_with(out, findings, run_verdict(findings),
              findings->grid->replications > 1
                  ? "The figures are means over replications; the charts over "
                    "time show the first."
                  : NULL);
    put_results(out, findings);
    chart_requests(out, findings->run->profile);
    chart_waits(out, findings->run->profile, variant.values[SETTING_WITHIN]);
    chart_map(out, findings->run);
    chart_taxis(out, findings->run->profile,
                count_vehicles(findings->run->breakdown.scenario, &variant));
}

static void put_sizings(FILE *out, const struct findings *findings)
{
    const size_t count = grid_size(findings->grid);
    char *verdict =
        count > 1 ? sizings_verdict(findings) : sizing_verdict(findings, 0);
    char *caveat = sizing_caveat(findings);
    char *rest = NULL;

    if (count == 1 && findings->sizings->reached) {
        char *sureness = sizing_sureness(findings, 0);

        append_text(&rest, "With that fleet, %s. ", sureness);
        free(sureness);
    }
    append_text(&rest, "%s %s",
                count > 1 ? "Each answer assumes" : "This assumes", caveat);
    open_with(out, findings, format_text("%s.", verdict), rest);
    free(rest);
    free(caveat);
    free(verdict);
    if (count > 1) {
        put_table(out, findings);
        chart_sizings(out, findings);
        return;
    }

    put_results(out, findings);
    chart_sizings(out, findings);
    chart_requests(out, findings->sizings->detail.profile);
    chart_map(out, &findings->sizings->detail);
}

static void put_plan(FILE *out, const struct findings *findings)
{
    const struct shift_plan *plan = findings->plan;
    char *verdict = plan_verdict(plan);
    char *rest = plan_against_flat(plan);
    char *caveat = sizing_caveat(findings);
    struct words cells[MOST_PLAN_COLUMNS];

    append_text(&verdict, ".");
    append_text(&rest, ". This assumes %s", caveat);
    open_with(out, findings, verdict, rest);
    free(rest);
    free(caveat);
    put_results(out, findings);
    chart_plan(out, plan);
    page_heading(out, "Hour by hour");
    for (size_t row = 0; row <= HOURS_A_DAY; row++)
        page_row(out, cells, plan_row(plan, row, cells), row == 0);
    page_row(out, NULL, 0, false);
    chart_requests(out, plan->detail.profile);
    chart_map(out, &plan->detail);
    chart_taxis(out, plan->detail.profile, shifts_a_day(&plan->timetable));
}

static void put_bound(FILE *out, const struct findings *findings)
{
    struct record notes = {0};

    open_with(out, findings, bound_verdict(findings->bound), NULL);
    describe_bound(&notes, findings->bound);
    page_notes(out, &notes);
    record_clear(&notes);
    chart_bound(out, findings->bound);
}

static struct record list_settings(const struct findings *findings)
{
    struct record settings = {0};

    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        const struct setting_list *list = &findings->grid->lists[setting];
        const char *label = setting_kinds[setting].label;
        struct settings variant = {0};

        if (isnan(list->values[0]) ||
            (findings->bound && !setting_kinds[setting].shapes_bound))
            continue;
        for (size_t i = 0; i < list->count && i < MOST_LISTED; i++) {
            variant.values[setting] = list->values[i];
            record_clause(&settings, label, "%s",
                          say_in_grid(findings->grid, &variant, setting).text);
        }
        if (list->count > MOST_LISTED)
            record_clause(&settings, label, "and %zu more",
                          list->count - MOST_LISTED);
    }
    record_clause(&settings, "replications", "%zu",
                  findings->grid->replications);
    record_text(&settings, "seed",
                record_find(&findings->setup->facts, "seed"));
    return settings;
}

void put_report(FILE *out, const struct findings *findings, const char *command)
{
    struct record settings = list_settings(findings);

    if (findings->sizings) {
        put_sizings(out, findings);
    } else if (findings->bound) {
        put_bound(out, findings);
    } else if (findings->plan) {
        put_plan(out, findings);
    } else if (findings->run) {
        put_run(out, findings);
    } else {
        open_with(out, findings, sweep_verdict(findings), NULL);
        chart_sweep(out, findings);
        put_table(out, findings);
    }
    page_end(out, command, &settings, &findings->setup->notes);
    record_clear(&settings);
}
