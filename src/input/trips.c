/* Turns the rows of trip files into trips. Judging them is left to clean.c. */
#include "config.h"

#include "input/trip_reader.h"

#include "base/memory.h"
#include "base/order.h"
#include "input/cleaning.h"
#include "input/links.h"

#include <float.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUSLOAD = 60, FEWEST_CLIENTS = 20 };

static void keep_id(struct demand *demand, uint32_t row, struct cell id)
{
    RESERVE(demand->id_offsets, demand->id_row_capacity, (size_t)row + 1);
    while (demand->id_rows <= row)
        demand->id_offsets[demand->id_rows++] = 0;
    RESERVE(demand->id_text, demand->id_capacity,
            demand->id_size + id.length + 1);
    demand->id_offsets[row] = demand->id_size + 1;
    memcpy(demand->id_text + demand->id_size, id.text, id.length);
    demand->id_size += id.length;
    demand->id_text[demand->id_size++] = '\0';
}

static void add_row(struct demand *demand, const struct table *table)
{
    const uint32_t row = (uint32_t)demand->count;
    const struct row_origin *last =
        table->row ? &demand->origins[demand->origin_count - 1] : NULL;

    if (row == MOST_ROWS)
        (void)FAIL_ROW(table, "more than the limit of %d rows", MOST_ROWS);
    if (!last || last->line + row - last->row != table->line) {
        RESERVE(demand->origins, demand->origin_capacity,
                demand->origin_count + 1);
        demand->origins[demand->origin_count++] =
            (struct row_origin){row, table->name, table->line};
    }
    RESERVE(demand->trips, demand->capacity, demand->count + 1);
    demand->count++;
}

/* It is compared only among trips that are alike, so it can be simple. */
static uint64_t hash_text(struct cell text)
{
    const uint64_t odd = UINT64_C(0x9e3779b97f4a7c15);
    uint64_t hash = text.length;
    uint64_t word = 0;

    if (text.length < sizeof word)
        return hash_bytes(0, text.text, text.length) | 1;

    const char *last = text.text + text.length - sizeof word;
    for (const char *at = text.text; at < last; at += sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = ((hash << 29 | hash >> 35) ^ word) * odd;
    }
    memcpy(&word, last, sizeof word);
    return hash_word(hash ^ hash >> 32, word) | 1;
}

/* Only an id or a second time can make a row a repeat. */
static void keep_hash(struct demand *demand, const struct table *table)
{
    const bool has_id =
        table->cells[ROLE_ID].length > 0 && !is_missing(table->cells[ROLE_ID]);
    const size_t row = demand->count - 1;

    if (!has_id && table->cells[ROLE_DROPOFF_TIME].length == 0 &&
        !demand->row_hashes)
        return;
    if (!demand->row_hashes) {
        demand->row_hashes =
            allocate(demand->count, sizeof *demand->row_hashes);
        demand->row_hash_capacity = demand->count;
    }
    RESERVE(demand->row_hashes, demand->row_hash_capacity, demand->count);
    demand->row_hashes[row] = 0;
    if (has_id || table->cells[ROLE_DROPOFF_TIME].length > 0)
        demand->row_hashes[row] = (hash_text(table->csv.text) & ~HASH_HAS_ID) |
                                  (has_id ? HASH_HAS_ID : 0);
}

static bool is_voided(const struct table *table)
{
    const struct cell payment = table->cells[ROLE_PAYMENT];

    return payment.length > 0 && *payment.text == '6' &&
           parse_number(payment, &(struct dialect){0}) == 6;
}

static double read_party(struct table *table)
{
    if (has_role(&table->columns, ROLE_ESCORTS))
        return smaller(1 + larger(table_count(table, ROLE_ESCORTS), 0),
                       MOST_SEATS);
    return table_count(table, ROLE_PASSENGERS);
}

static double read_wheelchair(struct table *table)
{
    if (has_role(&table->columns, ROLE_SPACE_TYPE))
        return table_space(table);
    return table_count(table, ROLE_WHEELCHAIR);
}

static void read_row(struct trip_reader *reader)
{
    struct demand *demand = reader->demand;
    struct table *table = &reader->table;
    const uint32_t row = (uint32_t)reader->first_row + table->row;
    struct point ends[2];

    if (!table->replaying) {
        add_row(demand, table);
        keep_hash(demand, table);
    }

    const enum status status =
        reader->has_status ? status_read(reader) : OTHER_STATUS;
    /* The other cells of such a row often hold remarks, or nothing. */
    if (status == NO_DEMAND) {
        demand->trips[row] = (struct trip){.time = VOIDED_TIME,
                                           .origin = {NOWHERE, 0},
                                           .dest = {NOWHERE, 0},
                                           .row = row};
        return;
    }
    places_read(reader, ends);

    const double fare = table_number(table, ROLE_FARE);
    const double length = table_number(table, ROLE_DISTANCE);
    const double passengers = read_party(table);
    const double wheelchair = read_wheelchair(table);
    const struct row_times times = times_read(reader);
    struct trip *trip = &demand->trips[row];
    *trip = (struct trip){.time = NAN,
                          .ride = times.ride,
                          .origin = {NOWHERE, 0},
                          .dest = {NOWHERE, 0},
                          .fare = fabs(fare) < FLT_MAX ? (float)fare : NAN,
                          .row = row};
    if (status == UNMET) /* whatever it records was no ride */
        trip->ride = NAN;
    if (table_postpone(table))
        return;

    trip->time = times_keep(reader, &times, row);
    if (isnan(trip->time)) /* it will be set aside, and must add no zone */
        return;
    if (is_voided(table)) {
        trip->time = VOIDED_TIME;
        return;
    }
    places_keep(reader, ends, trip);
    if (length >= 0 && length < FLT_MAX)
        row_values_set(&demand->distances, row, length);
    if (passengers > 1)
        row_values_set(&demand->parties, row, passengers);
    reader->crowds += passengers > BUSLOAD;
    if (wheelchair > 0)
        row_values_set(&demand->wheelchairs, row, wheelchair);
    if (reader->options->keep_ids && table->cells[ROLE_ID].length)
        keep_id(demand, row, table->cells[ROLE_ID]);
}

/* Escorts and the space type speak only where the plain columns do not. */
static bool begin_parties(struct table *table)
{
    const struct columns *columns = &table->columns;

    if (has_role(columns, ROLE_WHEELCHAIR) || columns->chosen[ROLE_WHEELCHAIR])
        table_drop(table, ROLE_SPACE_TYPE, NULL);
    if (columns->chosen[ROLE_PASSENGERS] && !columns->chosen[ROLE_ESCORTS])
        table_drop(table, ROLE_ESCORTS, NULL);
    return !has_role(columns, ROLE_PASSENGERS) ||
           table_drop(table, ROLE_ESCORTS,
                      "the passengers may count them already");
}

/* One code that is not known puts the meaning of them all in doubt. */
static void check_space_types(struct trip_reader *reader)
{
    const struct role_tally *tally = &reader->table.tallies[ROLE_SPACE_TYPE];
    struct row_values *wheelchairs = &reader->demand->wheelchairs;

    if (tally->unread > 0 && wheelchairs->count > reader->first_row)
        wheelchairs->count = reader->first_row;
    if (tally->unread > 0 || tally->read == 0)
        table_drop(&reader->table, ROLE_SPACE_TYPE, NULL);
}

/* A column of the clients' numbers may be called Passenger. */
static void check_parties(struct trip_reader *reader)
{
    struct table *table = &reader->table;

    if (reader->crowds < FEWEST_CLIENTS ||
        2 * reader->crowds < table->tallies[ROLE_PASSENGERS].read ||
        table->columns.chosen[ROLE_PASSENGERS])
        return;
    reader->demand->parties.count = reader->first_row;
    table_drop(table, ROLE_PASSENGERS, NULL);
}

/* Distances are kept in metres, or all in one unit that is yet to be found. */
static bool begin_file(struct trip_reader *reader)
{
    struct table *table = &reader->table;
    struct demand *demand = reader->demand;
    const double distance_unit = table->columns.unit[ROLE_DISTANCE] ? 1 : 0;

    if (demand->distances.count == 0)
        demand->distance_unit = distance_unit;
    if (distance_unit != demand->distance_unit &&
        !table_drop(table, ROLE_DISTANCE,
                    "only some of the files give its unit"))
        return false;
    if (table->columns.chosen[ROLE_DROPOFF_TIME] &&
        has_role(&table->columns, ROLE_DROPOFF_TIME) &&
        !table->columns.chosen[ROLE_DURATION])
        table_drop(table, ROLE_DURATION, NULL);
    if (!begin_parties(table))
        return false;
    if (table->columns.publisher != ANYONE)
        demand->publisher = table->columns.publisher;
    status_begin(reader);
    times_begin(reader);
    return places_begin(reader);
}

static bool read_file(struct trip_reader *reader, const char *path,
                      const struct table_options *options,
                      struct failure *failure)
{
    struct table *table = &reader->table;

    reader->first_row = reader->demand->count;
    reader->crowds = 0;
    if (table_open(table, path, TRIP_TABLE, options, failure) &&
        begin_file(reader))
        while (table_next(table))
            read_row(reader);
    if (!has_failed(failure)) {
        check_space_types(reader);
        check_parties(reader);
    }
    if (!has_failed(failure) && table->rows > 0 && check_columns(table))
        check_times(reader);
    if (!has_failed(failure)) {
        table_drop(table, ROLE_OTHER_DAY, NULL);
        table_drop(table, ROLE_OTHER_DATE, NULL);
    }
    return table_close(table);
}

static bool check_distinct(const char *const paths[], size_t count,
                           struct failure *failure)
{
    struct stat *files = allocate(count, sizeof *files);

    for (size_t i = 0; i < count && !has_failed(failure); i++) {
        if ((strcmp(paths[i], "-") == 0 ? fstat(STDIN_FILENO, &files[i])
                                        : stat(paths[i], &files[i])) != 0)
            break; /* opening it will tell why */
        for (size_t earlier = 0; earlier < i; earlier++)
            if (files[earlier].st_dev == files[i].st_dev &&
                files[earlier].st_ino == files[i].st_ino)
                record_failure(failure,
                               "%s is named twice (first as %s); to double the "
                               "demand, use --scale 2",
                               source_name(paths[i]),
                               source_name(paths[earlier]));
    }
    free(files);
    return !has_failed(failure);
}

bool demand_read(struct demand *demand, const char *const paths[], size_t count,
                 const struct trip_options *options, struct failure *failure)
{
    struct trip_reader *reader = allocate(1, sizeof *reader);
    struct table_options table_options = options->table;

    reader->demand = demand;
    reader->options = options;
    demand->options = *options;
    if (options->has_network)
        demand->zones.limit = MOST_LINKED_PLACES;
    table_options.has_companions = count > 1;
    table_options.readings = &demand->readings;
    check_distinct(paths, count, failure);
    for (size_t i = 0; i < count && !has_failed(failure); i++)
        if (read_file(reader, paths[i], &table_options, failure) &&
            reader->table.dialect.date_order)
            table_options.likely_date_order = reader->table.dialect.date_order;
    if (demand->count == 0)
        record_failure(failure, "%s: there are no trips below the header",
                       source_name(paths[count - 1]));
    if (!has_failed(failure)) {
        demand->date_order = table_options.likely_date_order;
        times_end(reader);
        places_end(reader);
    }
    free(reader->offsets.values);
    free(reader->tract_index.slots);
    free(reader->status_index.slots);
    free(reader);
    return !has_failed(failure);
}
