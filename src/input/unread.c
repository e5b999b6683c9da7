/* Columns of a trip file that held nothing, or nothing readable. */
#include "config.h"

#include "input/trip_reader.h"

static bool was_read(const struct table *table, int role)
{
    return table->tallies[role].read > table->tallies[role].unread;
}

/* A name such as "end" need not be a time's at all. */
static bool has_bare_name(const struct table *table, int role)
{
    const struct column_name name =
        reduce_name(cell_of(column_of(table, role)->name));

    return !strstr(name.text, "time") && !strstr(name.text, "date");
}

/* Whether the trips can do without a column. */
static bool is_spare(const struct table *table, int role)
{
    switch (role) {
    case ROLE_DURATION:
        return was_read(table, ROLE_DROPOFF_TIME);
    case ROLE_DROPOFF_TIME:
        return was_read(table, ROLE_DURATION) ||
               (has_bare_name(table, role) && table->tallies[role].read == 0);
    case ROLE_PICKUP_TIME:
        return (was_read(table, ROLE_REQUEST_TIME) ||
                was_read(table, ROLE_EARLIEST_PICKUP)) &&
               (was_read(table, ROLE_DURATION) ||
                !was_read(table, ROLE_DROPOFF_TIME));
    default:
        return role == ROLE_FARE || role == ROLE_PASSENGERS ||
               role == ROLE_DISTANCE || role == ROLE_ON_SCENE_TIME ||
               role == ROLE_ESCORTS || role == ROLE_BOOKING_DATE ||
               role == ROLE_CANCELLED || role == ROLE_NO_SHOW;
    }
}

/* As in "39:42.0". */
static bool is_minutes_and_seconds(const char *value)
{
    int length = 0;

    sscanf(value, "%*2[0-9]:%*2[0-9]%*1[.,]%*[0-9]%n", &length);
    return length > 0 && !value[length];
}

static const char *advise(int role, const char *value)
{
    if (*value == '{' || *value == '[')
        return "JSON must be a list of records, or a record a line.";
    if (role == ROLE_DURATION ||
        (dimension_of(role) != OF_TIME && role != ROLE_DATE))
        return "Mend it, or name another with --column.";
    if (is_minutes_and_seconds(value))
        return "These are minutes and seconds, as a spreadsheet cuts times. "
               "Save the column again with its dates and hours.";
    return "Give its spelling with --time-format, such as '%d/%m/%Y %Hh%M', or "
           "name another column with --column.";
}

static bool fail_unread(struct table *table, int role)
{
    const struct role_tally *tally = &table->tallies[role];
    const char *value = tally->first_unread.value;

    table->line = tally->first_unread.line;
    if (role == ROLE_DURATION && strchr(value, ':'))
        return FAIL_ROW(
            table,
            "the duration '%s' is ambiguous.\nGive --unit duration=h for hours "
            "and minutes, or --unit duration=min for minutes and seconds.",
            value);
    return FAIL_ROW(
        table, "'%s' cannot be read as %s, nor can most of the column %s.\n%s",
        value, role_names[role], column_of(table, role)->name,
        advise(role, value));
}

static bool is_optional(const struct table *table, int role)
{
    if (role == ROLE_DATE || role == start_role(&table->columns))
        return false;
    return (role > ROLE_REQUEST_TIME && role < ROLE_ORIGIN) ||
           role == ROLE_BOOKING_DATE || role == ROLE_CANCELLED ||
           role == ROLE_NO_SHOW;
}

bool check_columns(struct table *table)
{
    bool dropped[ROLE_COUNT] = {0};

    for (int role = 0; role < ROLE_COUNT; role++) {
        const struct role_tally *tally = &table->tallies[role];

        if (!has_role(&table->columns, role))
            continue;
        /* Taken for "no", such a rider would ride in a taxi with no place. */
        if (role == ROLE_WHEELCHAIR && tally->unread > 0) {
            table->line = tally->first_unread.line;
            return FAIL_ROW(
                table,
                "'%s' in %s is neither yes nor no.\nWrite yes, x or 1 for a "
                "wheelchair, or give --column wheelchair=none.",
                tally->first_unread.value, column_of(table, role)->name);
        }
        if (tally->unread > tally->read &&
            (table->columns.chosen[role] || !is_spare(table, role)))
            return fail_unread(table, role);
        table->header[table->columns.position[role]].is_unreadable =
            tally->unread > tally->read;
        dropped[role] = tally->read == 0 && is_optional(table, role);
    }
    for (int role = 0; role < ROLE_COUNT; role++)
        if (dropped[role] && !table_drop(table, role, "it is empty"))
            return false;
    return true;
}
