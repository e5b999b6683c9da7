/* What each kind of report holds, and in what order. */
#include "config.h"

#include "output/report/report.h"

#include "output/assumptions.h"
#include "output/comparison.h"
#include "output/notes.h"
#include "output/report/page.h"
#include "output/shifts.h"

#include <stdlib.h>

enum { MOST_TABLE_ROWS = 1000, MOST_LISTED = 12 };

static void put_table(FILE *out, const struct findings *findings)
{
    const size_t rows = grid_size(findings->grid);
    struct words header[MOST_TABLE_COLUMNS];
    struct words cells[MOST_TABLE_COLUMNS];

    page_heading(out, "Every setting");
    page_begin_cards(out, header, table_row(findings, 0, header));
    for (size_t row = 1; row <= rows && row <= MOST_TABLE_ROWS; row++)
        page_card(out, cells, header, table_row(findings, row, cells));
    page_end_table(out);
    if (findings->grid->replications > 1)
        page_aside(out, "Ranges in brackets are 95% intervals.");
    if (rows > MOST_TABLE_ROWS)
        page_paragraph(
            out, "The table is cut short here; --format csv gives all of it.");
}

static void put_results(FILE *out, const struct findings *findings)
{
    struct record notes = {0};

    describe_results(&notes, findings, 0);
    page_heading(out, "More figures");
    page_notes(out, &notes);
    record_clear(&notes);
}

/* The one fleet that run, size or shifts ends with. */
static void put_detail(FILE *out, const struct findings *findings)
{
    const struct detail *detail = detail_for(findings, 0);

    chart_map(out, detail);
    chart_requests(out, detail->profile);
    if (findings->run && !findings->plan)
        chart_waits(out, detail->profile,
                    detail->variant.values[SETTING_WITHIN]);
    if (findings->run) /* size does not watch the taxis */
        chart_taxis(
            out, detail->profile,
            count_vehicles(detail->breakdown.scenario, &detail->variant));
    chart_charging(out, findings);
    put_results(out, findings);
    if (replications_for(findings, 0) > 1)
        page_aside(out, "Figures, hours and places are means over the "
                        "replications. The charts over time show the first.");
}

static void put_plan(FILE *out, const struct shift_plan *plan)
{
    struct words cells[MOST_PLAN_COLUMNS];
    char *key = plan_table_key(plan);

    chart_plan(out, plan);
    page_heading(out, "Hour by hour");
    for (size_t row = 0; row <= HOURS_A_DAY; row++) {
        const size_t count = plan_row(plan, row, cells);

        if (count > 0)
            page_row(out, cells, count, row == 0);
    }
    page_end_table(out);
    if (key)
        page_aside(out, key);
    free(key);
}

static void put_body(FILE *out, const struct findings *findings)
{
    if (findings->bound) {
        chart_bound(out, findings->bound);
        put_results(out, findings);
    } else if (findings->sweep) {
        chart_sweep(out, findings);
        put_table(out, findings);
    } else if (grid_size(findings->grid) > 1) {
        put_table(out, findings);
        chart_sizings(out, findings);
        chart_sizings_by_hour(out, findings);
        if (grid_size(findings->grid) > SERIES_INKS)
            page_aside(out,
                       "Only eight settings are drawn, with preference for "
                       "those that reach the target.");
        chart_charging(out, findings);
    } else {
        chart_hours(out, detail_for(findings, 0));
        if (findings->sizings)
            chart_sizings(out, findings);
        if (findings->plan)
            put_plan(out, findings->plan);
        put_detail(out, findings);
    }
}

/* A rule's own setting means nothing without that rule. */
static bool matters(const struct findings *findings, enum setting setting)
{
    const struct grid *grid = findings->grid;

    if (isnan(grid->lists[setting].values[0]) ||
        (findings->bound && !setting_kinds[setting].shapes_bound))
        return false;
    if (setting_kinds[setting].mention != MENTION_IF_A_RULE_USES_IT)
        return true;
    for (size_t i = 0; i < grid_size(grid); i++) {
        const struct settings variant = grid_variant(grid, i);

        if (is_mentioned(&variant, setting))
            return true;
    }
    return false;
}

static struct record list_settings(const struct findings *findings)
{
    struct record settings = {0};
    double fewest = INFINITY;
    double most = 0;

    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        const struct setting_list *list = &findings->grid->lists[setting];
        const char *label = setting_kinds[setting].label;
        struct settings variant = {0};

        if (!matters(findings, setting))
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
    for (size_t i = 0; i < grid_size(findings->grid); i++) {
        fewest = smaller(fewest, (double)replications_for(findings, i));
        most = larger(most, (double)replications_for(findings, i));
    }
    record_text(&settings, "replications",
                fewest < most ? say("%g to %g", fewest, most).text
                              : say_count(most).text);
    record_text(&settings, "seed",
                record_find(&findings->setup->facts, "seed"));
    return settings;
}

void put_report(FILE *out, const struct findings *findings, const char *command)
{
    struct record settings = list_settings(findings);

    put_opening(out, findings);
    put_body(out, findings);
    page_end(out, command, &settings, &findings->setup->notes);
    record_clear(&settings);
}
