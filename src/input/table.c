#include "config.h"

#include "input/table.h"

#include "base/calendar.h"
#include "base/memory.h"

#include <errno.h>
#include <stdlib.h>

/* What precedes a postponed row's cells in the temporary file. */
struct stub {
    uint64_t line;
    uint32_t row, lengths[ROLE_COUNT];
};

bool table_open(struct table *table, const char *path, enum table_kind kind,
                const struct table_options *options, struct failure *failure)
{
    *table = (struct table){
        .name = source_name(path),
        .failure = failure,
        .options = options,
        .dialect = {.decimal_mark = options->decimal_mark,
                    .date_order = options->date_order},
        .first_day = NAN,
        .several_days = options->has_companions,
    };
    if (!csv_open(&table->csv, path, options->progress, failure) ||
        !table_find_header(table, kind))
        return false;
    for (int role = 0; role < ROLE_COUNT; role++) {
        table->cells[role] = cell_of("");
        if (has_role(&table->columns, role))
            table->roles[table->role_count++] = role;
    }
    return true;
}

bool table_close(struct table *table)
{
    csv_close(&table->csv);
    if (table->postponed)
        fclose(table->postponed);
    free(table->replayed);
    return !has_failed(table->failure);
}

/* Not an empty row, nor the total that a spreadsheet's user adds below. */
static bool is_data_row(const struct csv *csv)
{
    for (size_t i = 0; i < csv->count; i++) {
        const struct cell cell = cell_trim(csv->cells[i]);

        if (cell.length > 0)
            return is_digit(*cell.text) ||
                   !(cell_is(cell, "total") || cell_is(cell, "grand total") ||
                     cell_is(cell, "```"));
    }
    return false;
}

static bool take_row(struct table *table)
{
    const struct csv *csv = &table->csv;
    /* Where the file is cut short, the last cell may be too. */
    const size_t whole =
        csv->count - (csv->unterminated && csv->count < table->width);

    table->line = csv->line;
    table->row = table->rows++;
    for (int i = 0; i < table->role_count; i++) {
        const int role = table->roles[i];
        const size_t position = (size_t)table->columns.position[role];

        table->cells[role] =
            position < whole ? cell_trim(csv->cells[position]) : cell_of("");
    }
    if (csv->count <
        table->width) /* some programs drop empty cells at the end */
        table->width = csv->count;
    return table->rows <= MOST_ROWS ||
           FAIL_ROW(table, "more than the limit of %d rows", MOST_ROWS);
}

static bool fail_temporary(struct table *table)
{
    return FAIL(table->failure, "%s: temporary file: %s", table->name,
                strerror(errno));
}

/* The whole file has been seen, so what it has not shown, it never will. */
static bool settle_doubts(struct table *table)
{
    struct dialect *dialect = &table->dialect;

    if (!dialect->date_order)
        dialect->date_order = table->options->likely_date_order;
    table->line = table->date_doubt.line;
    if (!dialect->date_order && table->line && table->several_days)
        return FAIL_ROW(table,
                        "the date '%s' is ambiguous: nothing in the file shows "
                        "whether the day "
                        "or the month comes first.\nSay which with "
                        "--date-order dmy or --date-order mdy.",
                        table->date_doubt.value);
    if (!dialect->date_order)
        dialect->date_order = MONTH_FIRST;

    table->line = table->number_doubt.line;
    if (!dialect->decimal_mark && table->csv.separator != ',' &&
        strchr(table->number_doubt.value, ','))
        return FAIL_ROW(
            table,
            "the number '%s' is ambiguous: nothing in the file shows its "
            "decimal "
            "mark.\nSay which with --decimal comma or --decimal point.",
            table->number_doubt.value);
    if (!dialect->decimal_mark)
        dialect->decimal_mark = '.';
    return fseek(table->postponed, 0, SEEK_SET) == 0 || fail_temporary(table);
}

static bool replay_row(struct table *table)
{
    struct stub stub;
    size_t size = 0;

    if (fread(&stub, sizeof stub, 1, table->postponed) != 1)
        return ferror(table->postponed) && fail_temporary(table);
    for (int role = 0; role < ROLE_COUNT; role++)
        size += stub.lengths[role];
    RESERVE(table->replayed, table->replayed_capacity, size + 1);
    if (fread(table->replayed, 1, size, table->postponed) != size)
        return fail_temporary(table);

    const char *text = table->replayed;
    for (int role = 0; role < ROLE_COUNT; text += stub.lengths[role++])
        table->cells[role] = (struct cell){text, stub.lengths[role]};
    table->line = stub.line;
    table->row = stub.row;
    return true;
}

bool table_next(struct table *table)
{
    if (has_failed(table->failure))
        return false;
    if (table->replaying)
        return replay_row(table);
    while (csv_next(&table->csv))
        if (is_data_row(&table->csv))
            return take_row(table);
    table->replaying = true;
    return table->postponed && !has_failed(table->failure) &&
           settle_doubts(table) && replay_row(table);
}

bool table_postpone(struct table *table)
{
    if (!table->dialect.unsure_of_date && !table->dialect.unsure_of_number)
        return false;
    table->dialect.unsure_of_date = table->dialect.unsure_of_number = false;
    if (!table->postponed && !(table->postponed = temporary_file()))
        return !fail_temporary(table);

    struct stub stub = {.line = table->line, .row = table->row};
    for (int role = 0; role < ROLE_COUNT; role++)
        stub.lengths[role] = (uint32_t)table->cells[role].length;
    fwrite(&stub, sizeof stub, 1, table->postponed);
    for (int i = 0; i < table->role_count; i++)
        fwrite(table->cells[table->roles[i]].text, 1,
               table->cells[table->roles[i]].length, table->postponed);
    if (ferror(table->postponed))
        fail_temporary(table);
    return true;
}

static inline void note_doubt(struct table *table, bool unsure,
                              struct doubt *doubt, int role)
{
    if (!unsure || doubt->line)
        return;
    doubt->line = table->line;
    snprintf(doubt->value, sizeof doubt->value, "%.*s",
             SHOW_CELL(table->cells[role]));
}

static inline double checked(struct table *table, int role, double value)
{
    note_doubt(table, table->dialect.unsure_of_number, &table->number_doubt,
               role);
    return value;
}

double table_number(struct table *table, int role)
{
    return checked(table, role,
                   parse_number(table->cells[role], &table->dialect));
}

double table_duration(struct table *table)
{
    return checked(table, ROLE_DURATION,
                   parse_duration(table->cells[ROLE_DURATION],
                                  table->columns.duration_unit,
                                  &table->dialect));
}

struct moment table_moment(struct table *table, int role)
{
    const struct moment moment =
        parse_moment(table->cells[role], &table->dialect);

    checked(table, role, 0);
    note_doubt(table, table->dialect.unsure_of_date, &table->date_doubt, role);
    if (table->dialect.contradicted && !table->options->date_order)
        (void)FAIL_ROW(table,
                       "the date '%.*s' has its day and month the other way "
                       "round from earlier "
                       "rows.\nMend the file, or choose with --date-order dmy "
                       "or --date-order mdy.",
                       SHOW_CELL(table->cells[role]));
    if (!table->several_days && moment.kind == CALENDAR_TIME) {
        if (isnan(table->first_day))
            table->first_day = midnight_before(moment.seconds);
        table->several_days = moment.seconds < table->first_day ||
                              moment.seconds >= table->first_day + DAY;
    }
    return moment;
}
