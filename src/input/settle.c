/* Corrects what a header's names suggest by what the first rows hold. */
#include "config.h"

#include "input/settle.h"

#include "input/cursor.h"
#include "input/wkt.h"

struct moment sample_moment(const struct column *column)
{
    return parse_moment(cell_of(column->sample), &(struct dialect){0});
}

static bool fits_format(const struct table *table, int role)
{
    const char *format = table->options->time_format;

    return format && has_role(&table->columns, role) &&
           !isnan(
               parse_formatted(cell_of(column_of(table, role)->sample), format)
                   .seconds);
}

static const struct file_unit *given_unit(const struct table *table, int role)
{
    const struct table_options *options = table->options;

    if (role == ROLE_OUTLINE ||
        (dimension_of(role) == OF_LENGTH && role != ROLE_DISTANCE))
        return options->place_unit;
    return role < NAMED_ROLES ? options->units[option_role(table->kind, role)]
                              : NULL;
}

struct moment first_moment(const struct table *table, int role)
{
    if (!has_role(&table->columns, role))
        return NO_MOMENT;

    const struct column *column = column_of(table, role);
    const struct file_unit *unit = given_unit(table, role);
    const double number =
        parse_number(cell_of(column->sample), &(struct dialect){0});
    if (fits_format(table, role))
        return parse_formatted(cell_of(column->sample),
                               table->options->time_format);
    return unit && !isnan(number) ? moment_of(number * unit->size)
                                  : sample_moment(column);
}

int find_unused(const struct table *table, bool (*test)(const struct column *))
{
    for (int i = 0; i < (int)table->column_count; i++)
        if (!is_taken(&table->columns, i) && test(&table->header[i]))
            return i;
    return ABSENT;
}

/* The format is for the columns that it fits, or else the request's time. */
static void settle_formats(struct table *table)
{
    bool fitted = false;

    for (int role = 0; role < ROLE_COUNT; role++) {
        const bool is_time =
            (dimension_of(role) == OF_TIME && role != ROLE_DURATION) ||
            role == ROLE_DATE || role == ROLE_PICKUP_DATE ||
            role == ROLE_DROPOFF_DATE || role == ROLE_BOOKING_DATE;

        if (is_time && fits_format(table, role)) {
            table->formats[role] = table->options->time_format;
            fitted = true;
        }
    }
    if (!fitted && table->kind == TRIP_TABLE)
        table->formats[start_role(&table->columns)] =
            table->options->time_format;
}

/* As in "(40.7512, -73.9901)", which does not say which is which. */
static bool is_bare_pair(const char *sample)
{
    struct cursor cursor = cursor_on(cell_of(sample));

    for (int i = 0; i < 2; i++) {
        skip(&cursor, "([ ,;-");
        while (at_digit(&cursor))
            cursor.at++;

        const char *mark = cursor.at;
        if (!take(&cursor, "."))
            return false;
        while (at_digit(&cursor))
            cursor.at++;
        if (cursor.at - mark < 3)
            return false;
    }
    skip(&cursor, ")] ");
    return at_end(&cursor);
}

/* A column of WKT points takes both roles of a pair of coordinates. */
static bool settle_points(struct table *table, int end, int role)
{
    struct columns *columns = &table->columns;

    if (!has_role(columns, role) ||
        (!columns->chosen[role] && (has_place(columns, end, PART_LAT) ||
                                    has_place(columns, end, PART_X))))
        return true;

    const struct column *column = column_of(table, role);
    if (is_bare_pair(column->sample) && table->kind == TRIP_TABLE &&
        !columns->chosen[role])
        return FAIL_ROW(table,
                        "%s holds pairs of numbers such as '%s', not zones.\n"
                        "Split it into latitude and longitude, or write POINT "
                        "(longitude latitude).",
                        column->name, column->sample);
    if (!is_wkt_point(cell_of(column->sample)))
        return true;

    const struct point point = parse_wkt_point(cell_of(column->sample));
    const bool projected = table->options->place_unit || fabs(point.x) > 180 ||
                           fabs(point.y) > 180;
    const int first = end + (projected ? PART_X : PART_LAT);
    move_role(columns, role, first);
    columns->position[first + 1] = columns->position[first];
    return true;
}

static bool holds_outlines(const struct column *column)
{
    return is_wkt_polygon(cell_of(column->sample));
}

static bool settle_places(struct table *table)
{
    struct columns *columns = &table->columns;

    if (table->kind == LINK_TABLE)
        return true;
    if (table->kind != ZONE_TABLE)
        return settle_points(table, ROLE_ORIGIN, ROLE_ORIGIN + PART_ZONE) &&
               settle_points(table, ROLE_DEST, ROLE_DEST + PART_ZONE);
    settle_points(table, ROLE_ORIGIN, ROLE_OUTLINE);
    if (has_role(columns, ROLE_OUTLINE) &&
        !holds_outlines(column_of(table, ROLE_OUTLINE)) &&
        (has_place(columns, ROLE_ORIGIN, PART_LAT) ||
         has_place(columns, ROLE_ORIGIN, PART_X)))
        table_drop(table, ROLE_OUTLINE, NULL);
    if (!has_role(columns, ROLE_OUTLINE))
        columns->position[ROLE_OUTLINE] = find_unused(table, holds_outlines);
    return true;
}

/* What the user says, or else the name; and all times are in one unit. */
static void settle_units(struct table *table)
{
    struct columns *columns = &table->columns;
    const struct table_options *options = table->options;
    const struct file_unit *of_times = options->units[ROLE_REQUEST_TIME];

    if (!of_times)
        of_times = options->units[ROLE_PICKUP_TIME];
    if (!of_times && !has_role(columns, ROLE_REQUEST_TIME))
        of_times = options->units[ROLE_EARLIEST_PICKUP];
    for (int role = 0; role < ROLE_COUNT; role++) {
        if (!has_role(columns, role))
            continue;

        const struct file_unit *named =
            reduce_name(cell_of(column_of(table, role)->name)).unit;
        columns->unit[role] = given_unit(table, role);
        if (!columns->unit[role] && named &&
            named->dimension == dimension_of(role))
            columns->unit[role] = named;
        if (!columns->unit[role] && dimension_of(role) == OF_TIME &&
            role != ROLE_DURATION)
            columns->unit[role] = of_times;
    }
    if (columns->publisher != ANYONE && !columns->unit[ROLE_DISTANCE])
        columns->unit[ROLE_DISTANCE] = find_unit(cell_of("mi"), OF_LENGTH);
}

bool table_settle_columns(struct table *table)
{
    if ((table->kind == TRIP_TABLE && !settle_times(table)) ||
        !settle_places(table))
        return false;
    settle_formats(table);
    settle_units(table);
    return true;
}
