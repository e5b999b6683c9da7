/* Corrects what a header's names suggest by what the first rows hold. */
#include "config.h"

#include "input/table.h"

#include "base/calendar.h"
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

/* A role's first value, as it will be read. */
static struct moment first_moment(const struct table *table, int role)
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

static bool holds_dates(const struct table *table, int role)
{
    return has_role(&table->columns, role) &&
           (first_moment(table, role).kind == CALENDAR_TIME ||
            parse_date(cell_of(column_of(table, role)->sample),
                       &(struct dialect){0})
                    .kind == CALENDAR_TIME);
}

static void drop_roles(struct table *table, int first, int last)
{
    for (int role = first; role <= last; role++)
        table_drop(table, role, NULL);
}

/* The first column without a role that passes a test; or ABSENT. */
static int find_unused(const struct table *table,
                       bool (*test)(const struct column *))
{
    for (int i = 0; i < (int)table->column_count; i++)
        if (!is_taken(&table->columns, i) && test(&table->header[i]))
            return i;
    return ABSENT;
}

static bool holds_times_of_day(const struct column *column)
{
    return sample_moment(column).kind == TIME_OF_DAY;
}

static bool may_tell_days(const struct column *column)
{
    const struct column_name name = reduce_name(cell_of(column->name));

    return sample_moment(column).layout & DATE_LAYOUTS ||
           strstr(name.text, "date") ||
           (strstr(name.text, "day") && !strstr(name.text, "ofday"));
}

/* With no other time, the date is the time; but not if an hour is in sight. */
static bool take_date_as_time(struct table *table)
{
    struct columns *columns = &table->columns;
    const int clock = find_unused(table, holds_times_of_day);

    if (clock != ABSENT && !(first_moment(table, ROLE_DATE).layout & WITH_TIME))
        return FAIL_ROW(table,
                        "%s has no time of day, but %s has.\n"
                        "Join them with --column 'request_time=%s', or take "
                        "the date alone with --column 'request_time=%s'.",
                        column_of(table, ROLE_DATE)->name,
                        table->header[clock].name, table->header[clock].name,
                        column_of(table, ROLE_DATE)->name);
    move_role(columns, ROLE_DATE, ROLE_PICKUP_TIME);
    return true;
}

/* Afterwards, ROLE_DATE or the parts give the date of the request's time. */
static void settle_dates(struct table *table)
{
    struct columns *columns = &table->columns;

    if (has_role(columns, ROLE_PICKUP_DATE) && !columns->chosen[ROLE_DATE] &&
        !(has_role(columns, ROLE_DATE) && has_role(columns, ROLE_REQUEST_TIME)))
        move_role(columns, ROLE_PICKUP_DATE, ROLE_DATE);
    if (has_role(columns, ROLE_DATE) && !holds_dates(table, ROLE_DATE) &&
        !columns->chosen[ROLE_DATE] && has_role(columns, ROLE_YEAR) &&
        has_role(columns, ROLE_MONTH))
        move_role(columns, ROLE_DATE, ROLE_DAY);
    else
        drop_roles(table, ROLE_YEAR, ROLE_DAY);
    if (!has_role(columns, ROLE_DROPOFF_TIME) &&
        !columns->chosen[ROLE_DROPOFF_TIME] &&
        first_moment(table, ROLE_DROPOFF_DATE).layout & WITH_TIME)
        move_role(columns, ROLE_DROPOFF_DATE, ROLE_DROPOFF_TIME);
    if (!holds_dates(table, ROLE_PICKUP_DATE) ||
        first_moment(table, ROLE_PICKUP_TIME).kind == CALENDAR_TIME ||
        !has_role(columns, ROLE_PICKUP_TIME))
        table_drop(table, ROLE_PICKUP_DATE, NULL);
    if (!holds_dates(table, ROLE_DROPOFF_DATE) ||
        first_moment(table, ROLE_DROPOFF_TIME).kind == CALENDAR_TIME ||
        !has_role(columns, ROLE_DROPOFF_TIME))
        table_drop(table, ROLE_DROPOFF_DATE, NULL);
}

static bool has_time_in_parts(const struct table *table)
{
    const struct columns *columns = &table->columns;
    const struct moment date = first_moment(table, ROLE_DATE);

    return !has_role(columns, start_role(columns)) &&
           has_role(columns, ROLE_HOUR) &&
           !(date.kind == CALENDAR_TIME &&
             date.seconds != midnight_before(date.seconds));
}

static bool settle_times(struct table *table)
{
    struct columns *columns = &table->columns;

    settle_dates(table);
    if (has_time_in_parts(table))
        return true;
    drop_roles(table, ROLE_HOUR, ROLE_SECOND);
    if (!has_role(columns, start_role(columns)))
        return has_role(columns, ROLE_DATE)
                   ? take_date_as_time(table)
                   : FAIL_ROW(table,
                              "%s has no time of day beside it.\n"
                              "Name that with --column request_time=NAME.",
                              column_of(table, ROLE_DAY)->name);
    if (first_moment(table, start_role(columns)).kind == CALENDAR_TIME) {
        drop_roles(table, ROLE_YEAR, ROLE_DAY);
        return table_drop(table, ROLE_DATE,
                          "the times have dates of their own");
    }
    if (columns->chosen[ROLE_DATE] || has_role(columns, ROLE_DAY) ||
        holds_dates(table, ROLE_DATE))
        return true;
    table_drop(table, ROLE_DATE, NULL);
    columns->position[ROLE_OTHER_DAY] = find_unused(table, may_tell_days);
    return true;
}

/* The format is for the columns that it fits, or else the request's time. */
static void settle_formats(struct table *table)
{
    bool fitted = false;

    for (int role = 0; role < ROLE_COUNT; role++) {
        const bool is_time =
            (dimension_of(role) == OF_TIME && role != ROLE_DURATION) ||
            role == ROLE_DATE || role == ROLE_PICKUP_DATE ||
            role == ROLE_DROPOFF_DATE;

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
    const struct file_unit *of_times = options->units[ROLE_REQUEST_TIME]
                                           ? options->units[ROLE_REQUEST_TIME]
                                           : options->units[ROLE_PICKUP_TIME];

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
