/* Which columns of a trip file give each time, and which its date. */
#include "config.h"

#include "input/settle.h"

#include "base/calendar.h"
#include "input/names.h"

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

static bool is_dated(const struct table *table, int role)
{
    return first_moment(table, role).kind == CALENDAR_TIME;
}

/* A date with an hour, and not the midnight that a spreadsheet adds. */
static bool holds_hours(const struct table *table, int role)
{
    const double first = first_moment(table, role).seconds;

    return is_dated(table, role) && first > midnight_before(first);
}

static bool lacks_date(const struct table *table, int role)
{
    return has_role(&table->columns, role) && !is_dated(table, role);
}

static bool pickups_lack_dates(const struct table *table)
{
    return lacks_date(table, ROLE_EARLIEST_PICKUP) ||
           lacks_date(table, ROLE_PICKUP_TIME);
}

static bool start_is_dated(const struct table *table)
{
    const int role = start_role(&table->columns);

    return is_dated(table, role) &&
           (role == ROLE_REQUEST_TIME || !pickups_lack_dates(table));
}

/* A departure_time serves as the request's, but is on the day of the ride. */
static bool has_calls(const struct table *table)
{
    return has_role(&table->columns, ROLE_REQUEST_TIME) &&
           !mentions(cell_of(column_of(table, ROLE_REQUEST_TIME)->name),
                     "depart");
}

static bool is_appointment(const struct column *column)
{
    return mentions(cell_of(column->name),
                    "appt appoint arriv deadline latest due dropoff");
}

static bool holds_appointments(const struct column *column)
{
    return sample_moment(column).kind == TIME_OF_DAY && is_appointment(column);
}

static bool holds_starts(const struct column *column)
{
    return (sample_moment(column).kind == TIME_OF_DAY ||
            mentions(cell_of(column->name), "hhmm")) &&
           !is_appointment(column);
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
    const char *date = column_of(table, ROLE_DATE)->name;
    const bool is_bare = !(first_moment(table, ROLE_DATE).layout & WITH_TIME);
    const int clock = find_unused(table, holds_starts);
    const int appointment = find_unused(table, holds_appointments);

    if (is_bare && clock != ABSENT)
        return FAIL_ROW(table,
                        "%s has no time of day, but %s has.\n"
                        "Join them with --column 'request_time=%s', or take "
                        "the date alone with --column 'request_time=%s'.\n"
                        "For times that were booked ahead, the role is "
                        "earliest_pickup.",
                        date, table->header[clock].name,
                        table->header[clock].name, date);
    if (is_bare && appointment != ABSENT)
        return FAIL_ROW(table,
                        "%s has no time of day, and %s says when riders "
                        "arrive, not when they set out.\n"
                        "Add a column earliest_pickup, with the time at which "
                        "each is to be picked up.",
                        date, table->header[appointment].name);
    move_role(&table->columns, ROLE_DATE, ROLE_PICKUP_TIME);
    return true;
}

/* A column that is called a date may hold the whole time. */
static void promote_dates(struct table *table)
{
    struct columns *columns = &table->columns;
    const bool is_booked = has_role(columns, ROLE_EARLIEST_PICKUP);

    if (is_wanted(columns, ROLE_REQUEST_TIME) &&
        holds_hours(table, ROLE_BOOKING_DATE) &&
        (is_booked || has_role(columns, ROLE_PICKUP_TIME) ||
         holds_hours(table, ROLE_PICKUP_DATE)))
        move_role(columns, ROLE_BOOKING_DATE, ROLE_REQUEST_TIME);
    if (is_wanted(columns, ROLE_PICKUP_TIME) && !is_booked &&
        is_dated(table, ROLE_REQUEST_TIME) &&
        holds_hours(table, ROLE_PICKUP_DATE))
        move_role(columns, ROLE_PICKUP_DATE, ROLE_PICKUP_TIME);
    if (is_wanted(columns, ROLE_DROPOFF_TIME) &&
        first_moment(table, ROLE_DROPOFF_DATE).layout & WITH_TIME)
        move_role(columns, ROLE_DROPOFF_DATE, ROLE_DROPOFF_TIME);
}

/* The role whose column best dates the request's time. */
static int choose_date(const struct table *table)
{
    static const int for_calls[] = {ROLE_BOOKING_DATE, ROLE_DATE,
                                    ROLE_PICKUP_DATE};
    static const int for_rides[] = {ROLE_PICKUP_DATE, ROLE_DATE,
                                    ROLE_BOOKING_DATE};
    const int *roles = has_calls(table) ? for_calls : for_rides;
    int fallback = ROLE_DATE;

    if (table->columns.chosen[ROLE_DATE] || start_is_dated(table))
        return ROLE_DATE;
    for (int i = 0; i < 3; i++) {
        if (holds_dates(table, roles[i]))
            return roles[i];
        if (!has_role(&table->columns, fallback))
            fallback = roles[i];
    }
    return fallback;
}

/* The user's "date" may well mean the ride's. */
static void lend_chosen_date(struct table *table)
{
    struct columns *columns = &table->columns;

    if (!columns->chosen[ROLE_DATE] || !has_role(columns, ROLE_DATE) ||
        !is_wanted(columns, ROLE_PICKUP_DATE) || !has_calls(table) ||
        !pickups_lack_dates(table))
        return;
    if (is_dated(table, ROLE_REQUEST_TIME))
        move_role(columns, ROLE_DATE, ROLE_PICKUP_DATE);
    else if (spells_role(cell_of(column_of(table, ROLE_DATE)->name),
                         ROLE_PICKUP_DATE))
        columns->position[ROLE_PICKUP_DATE] = columns->position[ROLE_DATE];
}

/* Afterwards, ROLE_DATE or the parts give the date of the request's time. */
static void settle_start_date(struct table *table, int role)
{
    struct columns *columns = &table->columns;

    if (role == ROLE_PICKUP_DATE && has_calls(table) &&
        pickups_lack_dates(table))
        columns->position[ROLE_DATE] = columns->position[role];
    else if (role != ROLE_DATE)
        move_role(columns, role, ROLE_DATE);
    if (has_role(columns, ROLE_DATE) && !holds_dates(table, ROLE_DATE) &&
        !columns->chosen[ROLE_DATE] && has_role(columns, ROLE_YEAR) &&
        has_role(columns, ROLE_MONTH))
        move_role(columns, ROLE_DATE, ROLE_DAY);
    else
        drop_roles(table, ROLE_YEAR, ROLE_DAY);
    if (is_wanted(columns, ROLE_DATE) && !has_role(columns, ROLE_DAY) &&
        !has_role(columns, ROLE_REQUEST_TIME) &&
        lacks_date(table, ROLE_EARLIEST_PICKUP) &&
        is_dated(table, ROLE_PICKUP_TIME))
        columns->position[ROLE_DATE] = columns->position[ROLE_PICKUP_TIME];
}

static bool has_calendar(const struct table *table)
{
    return is_dated(table, start_role(&table->columns)) ||
           holds_dates(table, ROLE_DATE) || has_role(&table->columns, ROLE_DAY);
}

static bool drop_spare_dates(struct table *table)
{
    const struct columns *columns = &table->columns;
    const bool has_requests = has_role(columns, ROLE_REQUEST_TIME);

    if (!holds_dates(table, ROLE_BOOKING_DATE) || !has_calendar(table) ||
        has_requests || has_role(columns, ROLE_EARLIEST_PICKUP))
        table_drop(table, ROLE_BOOKING_DATE, NULL);
    if (!holds_dates(table, ROLE_DROPOFF_DATE) ||
        !lacks_date(table, ROLE_DROPOFF_TIME))
        table_drop(table, ROLE_DROPOFF_DATE, NULL);
    if (!holds_dates(table, ROLE_PICKUP_DATE))
        return table_drop(table, ROLE_PICKUP_DATE, "it holds no dates");
    if (!pickups_lack_dates(table))
        return table_drop(table, ROLE_PICKUP_DATE, "no pickup lacks a date");
    return (has_requests && has_calendar(table)) ||
           table_drop(table, ROLE_PICKUP_DATE,
                      "no request_time has a date of its own");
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

static bool settle_start(struct table *table)
{
    struct columns *columns = &table->columns;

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
    if (start_is_dated(table)) {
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

/* A ride follows its call, so the latest of the unused dates may be its day. */
static int find_other_date(const struct table *table)
{
    double latest = -INFINITY;
    int found = ABSENT;

    for (int i = 0; i < (int)table->column_count; i++) {
        const struct column *column = &table->header[i];
        const struct moment date =
            parse_date(cell_of(column->sample), &(struct dialect){0});

        if (date.kind == CALENDAR_TIME && date.seconds > latest &&
            date.seconds == midnight_before(date.seconds) &&
            !is_taken(&table->columns, i) &&
            !mentions(cell_of(column->name),
                      "birth dob invoic paid pay bill creat updat modif export "
                      "cancel complet expir return dropoff enddate")) {
            latest = date.seconds;
            found = i;
        }
    }
    return found;
}

/* Whether rides get a date that neither its name nor the user calls theirs. */
static bool is_day_in_doubt(const struct table *table, int date_role)
{
    const struct columns *columns = &table->columns;

    if (date_role == ROLE_PICKUP_DATE || !is_wanted(columns, ROLE_PICKUP_DATE))
        return false;
    if (has_calls(table) && pickups_lack_dates(table))
        return true;
    return !columns->chosen[ROLE_DATE] && !start_is_dated(table);
}

/* A scheduled_pickup may only say whether the ride was booked. */
static bool holds_flags(const struct table *table, int role)
{
    if (!has_role(&table->columns, role) || table->columns.chosen[role])
        return false;

    const struct cell sample = cell_of(column_of(table, role)->sample);
    return is_one_of(sample, "n,y,no,yes,f,t,false,true,x") ||
           (is_one_of(sample, "0,1") &&
            (first_moment(table, ROLE_REQUEST_TIME).kind != PLAIN_SECONDS ||
             first_moment(table, ROLE_PICKUP_TIME).kind != PLAIN_SECONDS));
}

/* From a departure to an arrival takes in the wait, and this does not. */
static bool has_time_aboard(const struct table *table)
{
    return has_role(&table->columns, ROLE_DURATION) &&
           mentions(cell_of(column_of(table, ROLE_DURATION)->name),
                    "invehicle");
}

bool settle_times(struct table *table)
{
    if (holds_flags(table, ROLE_EARLIEST_PICKUP))
        table_drop(table, ROLE_EARLIEST_PICKUP, NULL);
    promote_dates(table);
    settle_by_order(table);
    if (has_time_aboard(table) && !table->columns.chosen[ROLE_DROPOFF_TIME])
        table_drop(table, ROLE_DROPOFF_TIME, NULL);
    lend_chosen_date(table);

    const int date_role = choose_date(table);
    settle_start_date(table, date_role);
    if (!settle_start(table) || !drop_spare_dates(table))
        return false;
    if (is_day_in_doubt(table, date_role))
        table->columns.position[ROLE_OTHER_DATE] = find_other_date(table);
    return check_for_pickup(table);
}
