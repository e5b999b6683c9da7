/* The values in a table's current row. */
#include "config.h"

#include "input/table.h"

#include "base/calendar.h"
#include "base/memory.h"
#include "input/wkt.h"

#include <strings.h>

void table_quote(const struct table *table, int role, struct example *example)
{
    struct cell cell = table->cells[role];

    if (example->line)
        return;
    if (cell.length >= sizeof example->value) { /* cut between characters */
        cell.length = sizeof example->value - 1;
        while (cell.length > 0 && (cell.text[cell.length] & 0xc0) == 0x80)
            cell.length--;
    }
    example->line = table->line;
    snprintf(example->value, sizeof example->value, "%.*s", (int)cell.length,
             cell.text);
}

static void count_unread(struct table *table, int role)
{
    if (is_missing(table->cells[role]))
        return;
    table->tallies[role].unread++;
    table_quote(table, role, &table->tallies[role].first_unread);
}

struct moment table_reject(struct table *table, int role)
{
    table->tallies[role].read--;
    count_unread(table, role);
    return NO_MOMENT;
}

static inline double tallied(struct table *table, int role, double value)
{
    if (table->dialect.unsure_of_number)
        table_quote(table, role, &table->number_doubt);
    if (isnan(value))
        count_unread(table, role);
    else
        table->tallies[role].read++;
    return value;
}

double table_number(struct table *table, int role)
{
    if (table->cells[role].length == 0)
        return NAN;
    return tallied(table, role,
                   parse_number(table->cells[role], &table->dialect)) *
           size_of_unit(table->columns.unit[role]);
}

static struct cell without_ending(struct cell cell, const char *ending)
{
    const size_t length = strlen(ending);

    if (cell.length > length &&
        cell_is((struct cell){cell.text + cell.length - length, length},
                ending))
        cell.length -= length;
    return cell_trim(cell);
}

double table_amount(struct table *table, int role, const char *unit)
{
    const struct cell number = without_ending(table->cells[role], unit);

    return tallied(table, role, parse_number(number, &table->dialect));
}

/* A share has no thousands, so its mark is always the decimal one. */
double table_share(struct table *table, int role)
{
    const struct cell cell = cell_trim(table->cells[role]);
    const struct cell number = without_ending(cell, "%");
    const double whole = number.length < cell.length ? 100 : 1;

    return tallied(table, role, parse_degrees(number, &table->dialect) / whole);
}

bool is_one_of(struct cell cell, const char *words)
{
    for (struct cell rest = cell_of(words); rest.length > 0;) {
        const struct cell word = next_part(&rest, ',');

        if (word.length == cell.length &&
            strncasecmp(word.text, cell.text, cell.length) == 0)
            return true;
    }
    return false;
}

/* 1 for a wheelchair's, 0 for a seat, or NaN. */
static double parse_space(struct cell cell)
{
    if (is_one_of(cell, "am,amb,ambulatory,ambulant,walker,cane"))
        return 0;
    return is_one_of(cell, "wc,w/c,wh,wch,wav,wheelchair,wheel chair,"
                           "manual wheelchair,power wheelchair,"
                           "electric wheelchair")
               ? 1
               : NAN;
}

double table_space(struct table *table)
{
    return tallied(table, ROLE_SPACE_TYPE,
                   parse_space(table->cells[ROLE_SPACE_TYPE]));
}

static double parse_count(struct cell cell)
{
    if (is_one_of(cell, "y,yes,true,t,x"))
        return 1;
    if (is_one_of(cell, "n,no,false,f"))
        return 0;

    const double count = parse_degrees(cell, &(struct dialect){0});
    return count >= 0 && count <= MOST_SEATS && count == floor(count) ? count
                                                                      : NAN;
}

double table_filled_count(struct table *table, int role)
{
    const struct cell cell = table->cells[role];

    if (cell.length == 1 && is_digit(*cell.text))
        return tallied(table, role, *cell.text - '0');

    const double count = parse_count(cell);
    const bool is_space = role == ROLE_WHEELCHAIR || role == ROLE_WHEELCHAIRS;
    return tallied(table, role,
                   isnan(count) && is_space ? parse_space(cell) : count);
}

/* Under "Duration (mins)", 00:12 may well be twelve of them. */
double table_duration(struct table *table)
{
    const struct cell cell = table->cells[ROLE_DURATION];
    const struct file_unit *unit = table->columns.unit[ROLE_DURATION];

    if (unit &&
        !table->options->units[option_role(table->kind, ROLE_DURATION)] &&
        memchr(cell.text, ':', cell.length))
        unit = NULL;
    return tallied(table, ROLE_DURATION,
                   parse_duration(cell, size_of_unit(unit), &table->dialect));
}

static double read_degrees(struct table *table, int role)
{
    return tallied(table, role,
                   parse_degrees(table->cells[role], &table->dialect));
}

struct point table_point(struct table *table, int end, bool in_metres)
{
    const int x = end + (in_metres ? PART_X : PART_LON);
    const int y = end + (in_metres ? PART_Y : PART_LAT);

    if (table->columns.position[x] == table->columns.position[y]) {
        const struct point point = parse_wkt_point(table->cells[x]);
        const double scale = size_of_unit(table->columns.unit[x]);

        return (struct point){tallied(table, x, point.x) * scale,
                              tallied(table, y, point.y) * scale};
    }
    if (in_metres)
        return (struct point){table_number(table, x), table_number(table, y)};
    return (struct point){read_degrees(table, x), read_degrees(table, y)};
}

/* A spreadsheet that mistook some dates leaves a column in two layouts. */
static void note_layout(struct table *table, int role, unsigned layout)
{
    struct role_tally *tally = &table->tallies[role];
    const unsigned earlier = tally->layouts & DATE_LAYOUTS;

    if (earlier && layout & DATE_LAYOUTS & ~earlier)
        (void)FAIL_ROW(table,
                       "the date '%.*s' in %s is laid out unlike those above "
                       "it, such as '%s'.\n"
                       "A spreadsheet may have changed some. Mend the file, or "
                       "keep one layout with --time-format.",
                       SHOW_CELL(table->cells[role]),
                       column_of(table, role)->name,
                       column_of(table, role)->sample);
    tally->layouts |= layout;
}

static inline void check_moment(struct table *table, int role,
                                const struct moment *moment)
{
    tallied(table, role, moment->seconds);
    if (moment->layout & ~table->tallies[role].layouts)
        note_layout(table, role, moment->layout);
    if (table->dialect.unsure_of_date)
        table_quote(table, role, &table->date_doubt);
    if (table->dialect.contradicted && !table->options->date_order)
        (void)FAIL_ROW(table,
                       "the date '%.*s' has its day and month the other way "
                       "round from the rest.\n"
                       "Mend the file, or choose with --date-order dmy or "
                       "--date-order mdy.",
                       SHOW_CELL(table->cells[role]));
    if (!table->several_days && moment->kind == CALENDAR_TIME) {
        if (isnan(table->first_day))
            table->first_day = midnight_before(moment->seconds);
        table->several_days = moment->seconds < table->first_day ||
                              moment->seconds >= table->first_day + DAY;
    }
}

static struct moment parse_as_told(struct table *table, int role)
{
    const struct cell cell = table->cells[role];

    if (table->formats[role])
        return parse_formatted(cell, table->formats[role]);

    const double number = parse_number(cell, &table->dialect);
    return isnan(number) ? parse_moment(cell, &table->dialect)
                         : moment_of(number * table->columns.unit[role]->size);
}

struct moment table_moment(struct table *table, int role)
{
    const struct moment moment =
        table->formats[role] || table->columns.unit[role]
            ? parse_as_told(table, role)
            : parse_moment(table->cells[role], &table->dialect);

    check_moment(table, role, &moment);
    return moment;
}

struct moment table_date(struct table *table, int role)
{
    const struct moment date =
        table->formats[role] ? parse_as_told(table, role)
                             : parse_date(table->cells[role], &table->dialect);

    check_moment(table, role, &date);
    return date;
}
