#include "config.h"

#include "input/table.h"

#include "base/memory.h"

#include <errno.h>
#include <stdlib.h>

/* What precedes a postponed row's cells in the temporary file. */
struct stub {
    uint64_t line;
    uint32_t row, lengths[ROLE_COUNT];
};

static void list_roles(struct table *table)
{
    table->role_count = 0;
    for (int role = 0; role < ROLE_COUNT; role++) {
        table->cells[role] = cell_of("");
        if (has_role(&table->columns, role))
            table->roles[table->role_count++] = role;
    }
}

bool table_open(struct table *table, const char *path, enum table_kind kind,
                const struct table_options *options, struct failure *failure)
{
    *table = (struct table){
        .name = source_name(path),
        .kind = kind,
        .failure = failure,
        .options = options,
        .dialect = {.decimal_mark = options->decimal_mark,
                    .date_order = options->date_order,
                    .order_is_given = options->date_order != ORDER_UNKNOWN},
        .first_day = NAN,
        .several_days = options->has_companions,
    };
    if (!csv_open(&table->csv, path, options->progress, failure) ||
        !table_find_header(table) || !table_settle_columns(table))
        return false;
    list_roles(table);
    return true;
}

bool table_drop(struct table *table, int role, const char *reason)
{
    if (has_role(&table->columns, role) && table->columns.chosen[role])
        return FAIL(table->failure, "%s: --column %s=%s cannot be used, as %s",
                    table->name, role_names[option_role(table->kind, role)],
                    column_of(table, role)->name, reason);
    table->columns.position[role] = ABSENT;
    list_roles(table);
    return true;
}

bool table_close(struct table *table)
{
    if (table->options->readings && !has_failed(table->failure))
        readings_add(table->options->readings, table);
    csv_close(&table->csv);
    if (table->postponed)
        fclose(table->postponed);
    free(table->replayed);
    free(table->header);
    free(table->header_text);
    return !has_failed(table->failure);
}

static bool is_filled(const struct table *table, int role)
{
    const size_t position = (size_t)table->columns.position[role];

    return position < table->csv.count &&
           cell_trim(table->csv.cells[position]).length > 0;
}

/* Whether "Total" at this position is a zone, and not the label of a sum. */
static bool names_a_zone(const struct table *table, int position)
{
    const int *positions = table->columns.position;

    if (position != positions[ROLE_ORIGIN + PART_ZONE] &&
        position != positions[ROLE_DEST + PART_ZONE] &&
        position != positions[ROLE_NAME])
        return false;
    if (has_one_place(table->kind))
        return table->total_is_a_zone;
    return is_filled(table, ROLE_ORIGIN + PART_ZONE) &&
           is_filled(table, ROLE_DEST + PART_ZONE);
}

static bool is_header_again(const struct table *table)
{
    return table->csv.text.length == table->header_length &&
           memcmp(table->csv.text.text, table->header_text,
                  table->header_length) == 0;
}

/* Not an empty row, nor the total that a spreadsheet's user adds below. */
static bool is_data_row(const struct table *table)
{
    if (table->csv.text.length > 0 && is_digit(*table->csv.text.text))
        return true;
    for (size_t i = 0; i < table->csv.count; i++) {
        const struct cell cell = cell_trim(table->csv.cells[i]);

        if (cell.length == 0)
            continue;
        if (is_digit(*cell.text))
            return true;
        if (cell_is(cell, "total") || cell_is(cell, "grand total"))
            return names_a_zone(table, (int)i);
        return !cell_is(cell, "```") && !is_header_again(table);
    }
    return false;
}

/* A workbook's later sheets go on with the table if they have its header. */
static bool pass_other_sheets(struct table *table)
{
    while (table->csv.source.has_sheets && starts_sheet(&table->csv)) {
        table->other_sheets++;
        do {
            if (!csv_next(&table->csv))
                return false;
        } while (!starts_sheet(&table->csv) && !is_header_again(table));
        table->other_sheets -= is_header_again(table);
    }
    return true;
}

static inline struct cell trimmed(struct cell cell)
{
    const bool is_tidy = cell.length > 0 && (unsigned char)cell.text[0] > ' ' &&
                         (unsigned char)cell.text[cell.length - 1] > ' ';

    return is_tidy ? cell : cell_trim(cell);
}

static bool holds_numbers(int role)
{
    if (role >= ROLE_ORIGIN && role < TRIP_ROLES)
        return (role - ROLE_ORIGIN) % PLACE_PARTS != PART_ZONE;
    return dimension_of(role) != DIMENSIONS || is_site_role(role) ||
           (is_fleet_role(role) && role != ROLE_DAYS) || role == ROLE_FARE ||
           role == ROLE_PASSENGERS || role == ROLE_DATE;
}

static bool is_words(struct cell cell)
{
    return cell.length > 0 && is_letter(*cell.text) && !is_missing(cell);
}

/*
 * A separator within a cell pushes the last number that is used into the cells
 * after it. If those hold only words, they are remarks, and nothing has moved.
 */
static bool ends_in_remarks(const struct table *table)
{
    const struct csv *csv = &table->csv;
    const int *positions = table->columns.position;
    int last = table->roles[0];

    for (int i = 1; i < table->role_count; i++)
        if (positions[table->roles[i]] > positions[last])
            last = table->roles[i];
    for (size_t i = (size_t)positions[last] + 1; i < csv->count; i++) {
        const struct cell cell = cell_trim(csv->cells[i]);

        if (cell.length > 0 && !is_words(cell))
            return false;
    }
    return holds_numbers(last) && !is_words(table->cells[last]);
}

/* A workbook's cells stay in their columns whatever they hold. */
__attribute__((noinline)) static bool check_extra_cells(struct table *table)
{
    const struct csv *csv = &table->csv;
    size_t filled = csv->count;

    while (filled > table->column_count &&
           cell_trim(csv->cells[filled - 1]).length == 0)
        filled--;
    if (filled == table->column_count || csv->source.has_sheets ||
        ends_in_remarks(table))
        return true;
    return FAIL_ROW(
        table,
        "the row has %zu cells and the header %zu, so '%.*s' is in no column.\n"
        "Put quotes round a cell that holds the separator, such as \"7%c4\", "
        "or give the header another name.",
        filled, table->column_count, SHOW_CELL(csv->cells[filled - 1]),
        csv->separator);
}

static bool take_row(struct table *table)
{
    const struct csv *csv = &table->csv;
    /* Where the file is cut short, the last cell may be too. */
    const size_t whole =
        csv->count - (csv->unterminated && csv->count < table->width);

    table->line = csv->line;
    table->row = table->rows++;
    for (int i = 0, count = table->role_count; i < count; i++) {
        const int role = table->roles[i];
        const size_t position = (size_t)table->columns.position[role];

        table->cells[role] =
            position < whole ? trimmed(csv->cells[position]) : cell_of("");
    }
    /* Some programs drop empty cells at the end. */
    if (csv->count < table->width)
        table->width = csv->count;
    if (csv->count > table->column_count && !check_extra_cells(table))
        return false;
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
                        "whether the day or the month comes first.\n"
                        "Say which with --date-order dmy or --date-order mdy.",
                        table->date_doubt.value);
    if (!dialect->date_order)
        dialect->date_order = MONTH_FIRST;

    table->line = table->number_doubt.line;
    if (!dialect->decimal_mark && table->csv.separator != ',' && table->line)
        return FAIL_ROW(table,
                        "the number '%s' is ambiguous: nothing in the file "
                        "shows its decimal mark.\n"
                        "Say which with --decimal comma or --decimal point.",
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
    while (csv_next(&table->csv) && pass_other_sheets(table))
        if (is_data_row(table))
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
