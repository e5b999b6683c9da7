#include "config.h"

#include "input/readings.h"

#include "base/memory.h"
#include "input/table.h"

#include <stdlib.h>

#define OF_TIMES                                                               \
    "time date day month year hour minute second duration shift duty ampm "    \
    "arriv depart earliest scheduled"
#define OF_RIDERS                                                              \
    "passenger party pax riders people seats adults child escort companion "   \
    "attendant guest wheelchair wavrequest accessib mobility space ambula "    \
    "status cancel noshow"
#define WHOLE_NAMES "wc,wav,pca,mileage,count,trips,tripcount,numtrips,weight"

static bool may_matter(const struct column *column, enum table_kind kind)
{
    const struct cell text = cell_of(column->name);
    const struct column_name name = reduce_name(text);

    /* These files are written for the job, so each column was meant. */
    if (kind == FLEET_TABLE || kind == SITE_TABLE)
        return true;
    if (mentions(text, OF_TIMES) ||
        (kind == TRIP_TABLE && (mentions(text, OF_RIDERS) ||
                                is_one_of(cell_of(name.text), WHOLE_NAMES))))
        return true;
    if (name.unit && name.unit->dimension == OF_TIME)
        return true;

    const struct moment sample = sample_moment(column);
    return !isnan(sample.seconds) && sample.kind != PLAIN_SECONDS &&
           !(sample.layout & SINCE_1970);
}

static const char *unit_of_time(const struct table *table, int role)
{
    const struct file_unit *unit = table->columns.unit[role];
    const struct moment sample = sample_moment(column_of(table, role));

    if (column_of(table, role)->has_bare_hours)
        return "time of day";
    if (table->formats[role])
        return table->formats[role];
    if (sample.layout & SINCE_1970 && !unit)
        return "since 1970";
    if (sample.kind == PLAIN_SECONDS || sample.layout & SINCE_1970)
        return unit ? unit->symbol : "s";
    if (sample.kind == TIME_OF_DAY)
        return "time of day";
    if (sample.layout & YEAR_LAST)
        return table->dialect.date_order == DAY_FIRST ||
                       (!table->dialect.order_is_given &&
                        strcspn(column_of(table, role)->sample, ".") <= 2)
                   ? "day first"
                   : "month first";
    return NULL;
}

static const char *unit_of(const struct table *table, int role)
{
    const struct file_unit *unit = table->columns.unit[role];
    const int part = (role - ROLE_ORIGIN) % PLACE_PARTS;

    if (role >= ROLE_ORIGIN && role < TRIP_ROLES && part <= PART_LON)
        return "degrees";
    if (role == ROLE_OUTLINE)
        return unit ? unit->symbol : "degrees";
    if (role == ROLE_DATE || role == ROLE_PICKUP_DATE)
        return sample_moment(column_of(table, role)).layout & YEAR_LAST
                   ? unit_of_time(table, role)
                   : NULL;
    if (dimension_of(role) == OF_TIME && role != ROLE_DURATION)
        return unit_of_time(table, role);
    if (unit)
        return unit->symbol;
    if (role == ROLE_DURATION)
        return "s";
    return dimension_of(role) == OF_LENGTH && role != ROLE_DISTANCE ? "m"
                                                                    : NULL;
}

static void add_unused(struct file_reading *reading,
                       struct unused_column column)
{
    reading->unused = reallocate(reading->unused, reading->unused_count + 1,
                                 sizeof *reading->unused);
    reading->unused[reading->unused_count++] = column;
}

void readings_add(struct readings *readings, const struct table *table)
{
    struct file_reading reading = {.kind = table->kind,
                                   .other_sheets = table->other_sheets};

    for (int role = 0; role < ROLE_COUNT; role++) {
        if (!has_role(&table->columns, role))
            continue;
        reading.names[role] = format_text("%s", column_of(table, role)->name);
        reading.units[role] = unit_of(table, role);
        if (role < ROLE_ORIGIN && role != ROLE_DATE &&
            role != start_role(&table->columns) && table->kind == TRIP_TABLE) {
            reading.unread[role] = table->tallies[role].unread;
            reading.first_unread[role] = table->tallies[role].first_unread.line;
        }
    }
    for (size_t i = 0; i < table->column_count; i++) {
        const struct column *column = &table->header[i];

        if (!is_taken(&table->columns, (int)i) &&
            (column->is_named || column->sample[0]))
            add_unused(&reading, (struct unused_column){
                                     format_text("%s", column->name),
                                     column->is_unreadable ||
                                         may_matter(column, table->kind)});
    }
    RESERVE(readings->files, readings->capacity, readings->count + 1);
    readings->files[readings->count++] = reading;
}

void readings_free(struct readings *readings)
{
    for (size_t i = 0; i < readings->count; i++) {
        struct file_reading *reading = &readings->files[i];

        for (int role = 0; role < ROLE_COUNT; role++)
            free(reading->names[role]);
        for (size_t unused = 0; unused < reading->unused_count; unused++)
            free(reading->unused[unused].name);
        free(reading->unused);
    }
    free(readings->files);
}
