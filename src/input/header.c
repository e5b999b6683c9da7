/* Finds a table's header line and separator. */
#include "config.h"

#include "input/table.h"

#include "base/memory.h"

enum { MOST_TITLE_LINES = 100, MOST_TITLE_CELLS = 8 * MOST_COLUMNS };

/* The line that came nearest to being a header, for the error message. */
struct candidate {
    size_t score;
    uint64_t line;
    enum role missing;
    char names[400];
    bool has_polyline;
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
    *best = (struct candidate){score, csv->line, missing, "", false};
    for (size_t i = 0; i < csv->count; i++)
        best->has_polyline |=
            strstr(reduce_name(csv->cells[i]).text, "polyline") != NULL;
    for (size_t i = 0; i < csv->count && used < sizeof best->names; i++)
        used +=
            (size_t)snprintf(best->names + used, sizeof best->names - used,
                             "%s%.*s", i ? ", " : "", SHOW_CELL(csv->cells[i]));
}

static bool explain_polyline(struct table *table)
{
    return FAIL_ROW(
        table, "%s",
        "a polyline holds whole routes, and taxisim needs their ends.\nFor "
        "[longitude, latitude] pairs 15 s apart, convert it with:\n"
        "duckdb -c \"COPY (SELECT * EXCLUDE p, p[1][2] origin_lat, p[1][1] "
        "origin_lon,\n"
        "  p[-1][2] dest_lat, p[-1][1] dest_lon, 15 * (len(p) - 1) duration "
        "FROM\n"
        "  (SELECT * EXCLUDE POLYLINE, POLYLINE::DOUBLE[][] p FROM "
        "'routes.csv'))\n"
        "  TO 'ends.csv'\"");
}

static bool explain(struct table *table, const struct candidate *best)
{
    static const char *const needs[] = {
        [FLEET_TABLE] = "a fleet file needs the columns x,y or lat,lon or zone",
        [SITE_TABLE] =
            "chargers need the columns plugs and x,y or lat,lon or zone",
        [ZONE_TABLE] =
            "a zone file needs the columns zone,lat,lon or zone,geometry",
        [LINK_TABLE] =
            "travel times need the columns origin,destination,seconds",
    };
    const int named = option_role(table->kind, (int)best->missing);
    const char *role = role_names[named];
    const char *choice =
        choice_for(table->kind, table->options->columns, (int)best->missing);

    if (best->score == 0)
        return FAIL(table->failure, "%s: the file is empty", table->name);
    table->line = best->line;
    if (choice && strcmp(choice, "none") != 0)
        return FAIL_ROW(table,
                        "no column '%s' for --column %s.\nColumns found: %s",
                        choice, role, best->names);
    if (table->kind != TRIP_TABLE && named == (int)best->missing)
        return FAIL_ROW(table, "%s.\nColumns found: %s", needs[table->kind],
                        best->names);
    if (best->has_polyline && best->missing >= ROLE_ORIGIN)
        return explain_polyline(table);

    const bool is_time = best->missing == ROLE_REQUEST_TIME;
    return FAIL_ROW(table,
                    "no column for %s%s.\nColumns found: %s\nName it with "
                    "--column %s=NAME, or by its position from 1.%s",
                    role, is_time ? " or pickup_time" : "", best->names, role,
                    is_time ? "\nFor pickups that were booked ahead, the role "
                              "is earliest_pickup."
                            : "");
}

/* With columns given by position, the line may be data already. */
static bool is_data(const struct table *table)
{
    const int role = start_role(&table->columns);

    if (table->kind != TRIP_TABLE || !has_role(&table->columns, role))
        return false;

    const struct cell time =
        cell_trim(table->csv.cells[table->columns.position[role]]);
    const char *format = table->options->time_format;
    return !isnan(parse_moment(time, &(struct dialect){0}).seconds) ||
           (format && !isnan(parse_formatted(time, format).seconds));
}

static bool has_digit(struct cell text)
{
    for (size_t i = 0; i < text.length; i++)
        if (is_digit(text.text[i]))
            return true;
    return false;
}

static void take_samples(void *context, const struct csv *csv)
{
    struct table *table = context;

    /* Notes under a header, such as its units, have no digits. */
    if (!has_digit(csv->text) || starts_sheet(csv))
        return;
    for (size_t i = 0; i < csv->count && i < table->column_count; i++) {
        struct column *column = &table->header[i];

        /* A word such as "cancelled" gives way to a number or a time. */
        if (column->is_sampled)
            continue;

        const struct cell cell = cell_trim(csv->cells[i]);
        column->is_sampled = has_digit(cell);
        if (column->is_sampled || (!column->sample[0] && !is_missing(cell)))
            snprintf(column->sample, sizeof column->sample, "%.*s",
                     (int)cell.length, cell.text);
    }
}

static bool accept(struct table *table)
{
    struct csv *csv = &table->csv;
    const bool has_header = !is_data(table);

    table->line = csv->line;
    table->width = table->column_count = csv->count;
    table->header = allocate(csv->count, sizeof *table->header);
    for (size_t i = 0; i < csv->count; i++) {
        struct column *column = &table->header[i];
        const struct cell name = cell_trim(csv->cells[i]);

        column->is_named = has_header && name.length > 0;
        if (column->is_named)
            snprintf(column->name, sizeof column->name, "%.*s",
                     (int)name.length, name.text);
        else
            snprintf(column->name, sizeof column->name, "%zu", i + 1);
    }
    table->header_length = has_header ? csv->text.length : 0;
    table->header_text = allocate(table->header_length + 1, 1);
    memcpy(table->header_text, csv->text.text, table->header_length);
    return (!has_header || csv_next(csv)) &&
           csv_preview(csv, take_samples, table);
}

static bool is_padded_title(const struct csv *csv)
{
    size_t filled = 0;

    for (size_t i = 0; i < csv->count; i++)
        filled += csv->cells[i].length > 0;
    return filled < 3 && filled < csv->count;
}

bool table_find_header(struct table *table)
{
    const enum table_kind kind = table->kind;
    const char *const *chosen = table->options->columns;
    struct csv *csv = &table->csv;
    struct candidate best = {0};
    size_t cells = 0;

    for (int line = 0; line < MOST_TITLE_LINES && cells < MOST_TITLE_CELLS;
         line++) {
        for (const char *separator = ",;\t|"; *separator; separator++) {
            if (!csv_peek(csv, *separator))
                return explain(table, &best);
            cells += csv->count;
            table->columns =
                recognise_columns(kind, csv->cells, csv->count, chosen);

            const enum role missing =
                missing_role(kind, &table->columns, chosen);
            if (missing != ROLE_COUNT)
                consider(&best, table, missing);
            else if (kind != TRIP_TABLE || !is_padded_title(csv))
                return accept(table);
        }
        if (csv->source.has_sheets && starts_sheet(csv))
            csv->next_line = 0;
        csv_next_line(csv, &(struct cell){0});
    }
    return explain(table, &best);
}
