/* Finds a table's header line and separator. */
#include "config.h"

#include "input/table.h"

#include <math.h>

enum { MOST_TITLE_LINES = 100, MOST_TITLE_CELLS = 8 * MOST_COLUMNS };

/* The line that came nearest to being a header, for the error message. */
struct candidate {
    size_t score;
    uint64_t line;
    enum role missing;
    char names[500];
};

static void consider(struct candidate *best, const struct table *table,
                     enum role missing)
{
    const struct csv *csv = &table->csv;
    size_t score = 0;
    size_t used = 0;

    for (size_t i = 0; i < csv->count; i++)
        score += csv->cells[i].length > 0;
    for (int role = 0; role < ROLE_COUNT; role++)
        score += has_role(&table->columns, role) ? MOST_COLUMNS : 0;
    if (score <= best->score)
        return;
    *best = (struct candidate){score, csv->line, missing, ""};
    for (size_t i = 0; i < csv->count && used < sizeof best->names; i++)
        used +=
            (size_t)snprintf(best->names + used, sizeof best->names - used,
                             "%s%.*s", i ? ", " : "", SHOW_CELL(csv->cells[i]));
}

static bool explain(struct table *table, enum table_kind kind,
                    const struct candidate *best)
{
    static const char *const needs[] = {
        [FLEET_TABLE] = "a fleet file needs the columns x,y or lat,lon or zone",
        [ZONE_TABLE] = "a zone file needs the columns zone,lat,lon",
        [LINK_TABLE] =
            "travel times need the columns origin,destination,seconds",
    };

    if (best->score == 0)
        return FAIL(table->failure, "%s: the file is empty", table->name);
    table->line = best->line;
    if (kind != TRIP_TABLE)
        return FAIL_ROW(table, "%s.\nColumns found: %s", needs[kind],
                        best->names);

    const char *role = role_names[best->missing];
    const char *choice = table->options->columns[best->missing];
    if (choice)
        return FAIL_ROW(table,
                        "no column '%s' for --column %s.\nColumns found: %s",
                        choice, role, best->names);
    return FAIL_ROW(table,
                    "no column for %s%s.\nColumns found: %s\nName it with "
                    "--column %s=NAME, or by its position from 1.",
                    role,
                    best->missing == ROLE_REQUEST_TIME ? " or pickup_time" : "",
                    best->names, role);
}

static struct cell time_cell(const struct table *table)
{
    const struct columns *columns = &table->columns;
    const int role = has_role(columns, ROLE_REQUEST_TIME) ? ROLE_REQUEST_TIME
                                                          : ROLE_PICKUP_TIME;

    return cell_trim(table->csv.cells[columns->position[role]]);
}

/* With columns given by position, this line may be data already. */
static bool accept(struct table *table, enum table_kind kind)
{
    struct dialect scratch = {0};

    table->width = table->csv.count;
    if (kind == TRIP_TABLE &&
        !isnan(parse_moment(time_cell(table), &scratch).seconds))
        return true;
    return csv_next(&table->csv);
}

static bool is_padded_title(const struct csv *csv)
{
    size_t filled = 0;

    for (size_t i = 0; i < csv->count; i++)
        filled += csv->cells[i].length > 0;
    return filled < 3 && filled < csv->count;
}

bool table_find_header(struct table *table, enum table_kind kind)
{
    const char *const *chosen =
        kind == TRIP_TABLE ? table->options->columns : NULL;
    struct csv *csv = &table->csv;
    struct candidate best = {0};

    size_t cells = 0;

    for (int line = 0; line < MOST_TITLE_LINES && cells < MOST_TITLE_CELLS;
         line++) {
        for (const char *separator = ",;\t|"; *separator; separator++) {
            if (!csv_peek(csv, *separator))
                return explain(table, kind, &best);
            cells += csv->count;
            table->columns =
                recognise_columns(kind, csv->cells, csv->count, chosen);

            const enum role missing =
                missing_role(kind, &table->columns, chosen);
            if (missing != ROLE_COUNT)
                consider(&best, table, missing);
            else if (kind != TRIP_TABLE || !is_padded_title(csv))
                return accept(table, kind);
        }
        csv_next_line(csv, &(struct cell){0});
    }
    return explain(table, kind, &best);
}
