#include "config.h"

#include "output/terminal.h"

#include "base/memory.h"
#include "output/assumptions.h"
#include "output/bound.h"
#include "output/cautions.h"
#include "output/comparison.h"
#include "output/escape.h"
#include "output/notes.h"
#include "output/promise.h"
#include "output/reading.h"
#include "output/shifts.h"
#include "output/verdict.h"

#include <stdlib.h>

/* The last space that fits, unless a clause ends not long before it. */
static size_t break_point(const char *text, size_t width)
{
    size_t best = 0;

    if (strlen(text) <= width)
        return strlen(text);
    for (size_t i = width; i > 0; i--) {
        /* A number stays with its unit. */
        if (text[i] != ' ' || (is_digit(text[i - 1]) && is_letter(text[i + 1])))
            continue;
        if (text[i - 1] == ';' && i >= width / 2)
            return i;
        best = best ? best : i;
    }
    return best ? best : strcspn(text, " ");
}

static void put_wrapped(FILE *out, const char *text, int indent)
{
    while (*text) {
        const size_t length = break_point(text, (size_t)(LINE_WIDTH - indent));
        char *line = format_text("%.*s\n", (int)length, text);

        put_plain(out, line);
        free(line);
        text += length + strspn(text + length, " ");
        fprintf(out, "%*s", *text ? indent : 0, "");
    }
}

static void put_notes(FILE *out, const struct record *notes)
{
    for (size_t i = 0; i < notes->count; i++) {
        put_plain(out, say("%-*s", LABEL_WIDTH, notes->fields[i].key).text);
        put_wrapped(out, notes->fields[i].value, LABEL_WIDTH);
    }
}

/* Frees the text. */
static void put_verdict(const struct terminal *terminal, char *text)
{
    set_style(terminal, BOLD);
    put_wrapped(terminal->out, text, 0);
    set_style(terminal, PLAIN);
    free(text);
}

static void put_warning(const struct terminal *terminal,
                        const struct findings *findings)
{
    const char *warning = warning_in(&findings->setup->facts);

    if (warning)
        put_verdict(terminal, format_text("Warning: %s.", warning));
}

static void put_table(FILE *out, const struct findings *findings)
{
    const size_t rows = grid_size(findings->grid) + 1;
    struct words cells[MOST_TABLE_COLUMNS];
    size_t widths[MOST_TABLE_COLUMNS] = {0};

    for (size_t row = 0; row < rows; row++)
        for (size_t i = table_row(findings, row, cells); i-- > 0;)
            if (strlen(cells[i].text) > widths[i])
                widths[i] = strlen(cells[i].text);
    putc('\n', out);
    for (size_t row = 0; row < rows; row++) {
        const size_t count = table_row(findings, row, cells);

        for (size_t i = 0; i < count; i++) {
            fprintf(out, "%*s", (int)(widths[i] - strlen(cells[i].text)), "");
            put_plain(out, cells[i].text);
            fputs(i + 1 < count ? "  " : "\n", out);
        }
    }
}

/* A result adds its clause to a note of the setup that has the same label. */
static void put_all_notes(FILE *out, const struct findings *findings)
{
    struct record notes = {0};

    record_append(&notes, &findings->setup->notes);
    describe_results(&notes, findings, 0);
    put_notes(out, &notes);
    record_clear(&notes);
}

/* Frees the verdict. */
static void put_verdict_first(const struct terminal *terminal,
                              const struct findings *findings, char *verdict)
{
    put_verdict(terminal, verdict);
    put_warning(terminal, findings);
    putc('\n', terminal->out);
    put_all_notes(terminal->out, findings);
}

static void put_sizings(const struct terminal *terminal,
                        const struct findings *findings)
{
    const size_t count = grid_size(findings->grid);
    char *caveat = sizing_caveat(findings);

    put_notes(terminal->out, &findings->setup->notes);
    if (count > 1)
        put_table(terminal->out, findings);
    for (size_t i = 0; i < count; i++) {
        const struct sizing *sizing = &findings->sizings[i];
        char *verdict = sizing_verdict(findings, i);
        char *own = own_assumptions(findings->grid, &sizing->detail.variant);
        struct record notes = {0};

        if (count > 1)
            putc('\n', terminal->out);
        describe_results(&notes, findings, i);
        put_notes(terminal->out, &notes);
        record_clear(&notes);
        if (count == 1) {
            plot_curve(terminal, sizing);
            putc('\n', terminal->out);
        }
        if (sizing->reached) {
            char *sureness = sizing_sureness(findings, i);

            append_text(&verdict, "; %s", sureness);
            free(sureness);
        }
        if (sizing->reached && count == 1)
            append_text(&verdict, "; all assuming %s", caveat);
        else if (own)
            append_text(&verdict, "; all assuming %s.", own);
        else
            append_text(&verdict, ".");
        free(own);
        put_verdict(terminal, verdict);
    }
    if (count > 1) {
        putc('\n', terminal->out);
        put_verdict(terminal, format_text("Each answer assumes %s", caveat));
    }
    put_warning(terminal, findings);
    free(caveat);
}

static void put_plan(const struct terminal *terminal,
                     const struct findings *findings)
{
    const struct shift_plan *plan = findings->plan;
    char *verdict = plan_verdict(findings);
    char *caveat = sizing_caveat(findings);

    put_all_notes(terminal->out, findings);
    plot_plan(terminal, plan);
    putc('\n', terminal->out);
    add_clause(&verdict,
               name_thin_groups(&plan->detail, plan->flat.strictness));
    add_clause(&verdict, caution_on_size(&plan->flat));
    append_text(&verdict, "; all assuming %s", caveat);
    put_verdict(terminal, verdict);
    put_warning(terminal, findings);
    free(caveat);
}

static void put_sweep(const struct terminal *terminal,
                      const struct findings *findings)
{
    char *verdict = sweep_verdict(findings);

    add_sentence(&verdict, caution_on_cost(findings));
    put_notes(terminal->out, &findings->setup->notes);
    put_table(terminal->out, findings);
    putc('\n', terminal->out);
    put_verdict(terminal, verdict);
    put_warning(terminal, findings);
}

void put_findings_text(const struct terminal *terminal,
                       const struct findings *findings)
{
    if (findings->sizings) {
        put_sizings(terminal, findings);
    } else if (findings->plan) {
        put_plan(terminal, findings);
    } else if (findings->sweep) {
        put_sweep(terminal, findings);
    } else if (findings->bound) {
        put_verdict_first(terminal, findings, bound_verdict(findings->bound));
    } else {
        put_verdict_first(terminal, findings, run_verdict(findings));
        plot_over_time(terminal, findings->run->profile);
    }
}
