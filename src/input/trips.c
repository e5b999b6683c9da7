/* Turns the rows of trip files into trips. Judging them is left to clean.c. */
#include "config.h"

#include "input/demand.h"

#include "base/calendar.h"
#include "base/memory.h"

#include <float.h>
#include <stdlib.h>

/* Millimetres; then, for coordinates too large for that, centimetres. */
#define FINE_STEPS 1000.0
#define COARSE_STEPS 100.0
#define STEPS_PER_DEGREE 1e7

struct reader {
    struct demand *demand;
    const struct trip_options *options;
    struct table table;
    size_t first_row;                 /* of this file */
    size_t clocks[CALENDAR_TIME + 1]; /* how many times of each kind */
    size_t zoned_times;
    int least_offset;
};

/* Times with offsets are held in the first offset seen. */
static double instant(struct reader *reader, struct moment moment)
{
    struct demand *demand = reader->demand;

    if (!moment.zoned)
        return moment.seconds;
    if (!demand->zoned)
        demand->utc_offset = reader->least_offset = moment.offset;
    demand->zoned = true;
    if (moment.offset < reader->least_offset)
        reader->least_offset = moment.offset;
    return moment.seconds - moment.offset + demand->utc_offset;
}

static bool is_plausible_ride(double seconds)
{
    return seconds >= 0 && seconds < DAY;
}

static double ride_between(struct reader *reader, struct moment start,
                           struct moment end)
{
    struct dialect *dialect = &reader->table.dialect;
    const double ride = instant(reader, end) - instant(reader, start);

    /* A ride over midnight shows which part of the date is the day. */
    if (dialect->unsure_of_date && !dialect->date_order &&
        is_plausible_ride(ride) !=
            is_plausible_ride(end.if_day_first - start.if_day_first))
        dialect->date_order = is_plausible_ride(ride) ? MONTH_FIRST : DAY_FIRST;
    if (end.kind != TIME_OF_DAY)
        return ride;

    const double same_day =
        ride +
        (start.kind == CALENDAR_TIME ? midnight_before(start.seconds) : 0);
    return same_day < -DAY / 2.0 ? same_day + DAY : same_day;
}

static void read_times(struct reader *reader, struct trip *trip,
                       struct moment *request)
{
    struct table *table = &reader->table;
    const struct cell *cells = table->cells;
    struct moment pickup = {.seconds = NAN};

    if (cells[ROLE_REQUEST_TIME].length)
        *request = table_moment(table, ROLE_REQUEST_TIME);
    if (cells[ROLE_DURATION].length) {
        trip->ride = table_duration(table);
        if (isnan(trip->ride) && !cells[ROLE_DROPOFF_TIME].length &&
            memchr(cells[ROLE_DURATION].text, ':', cells[ROLE_DURATION].length))
            (void)FAIL_ROW(
                table,
                "the duration '%.*s' is ambiguous; write seconds or H:MM:SS",
                SHOW_CELL(cells[ROLE_DURATION]));
    }

    const bool needs_end = isnan(trip->ride) || table->dialect.unsure_of_date;
    if (cells[ROLE_PICKUP_TIME].length &&
        (needs_end || isnan(request->seconds)))
        pickup = table_moment(table, ROLE_PICKUP_TIME);
    if (isnan(request->seconds))
        *request = pickup;
    if (cells[ROLE_DROPOFF_TIME].length &&
        (needs_end || table->dialect.unsure_of_date)) {
        const double ride = ride_between(
            reader, pickup, table_moment(table, ROLE_DROPOFF_TIME));

        if (isnan(trip->ride))
            trip->ride = ride;
    }
    if (request->kind == TIME_OF_DAY && has_role(&table->columns, ROLE_DATE)) {
        const struct moment date = table_moment(table, ROLE_DATE);

        request->seconds +=
            date.kind == CALENDAR_TIME ? midnight_before(date.seconds) : NAN;
        request->kind = CALENDAR_TIME;
    }
    trip->time = instant(reader, *request);
}

static void coarsen_place(struct place *place)
{
    if (is_known(*place))
        *place = (struct place){
            (int32_t)lround(place->x * (COARSE_STEPS / FINE_STEPS)),
            (int32_t)lround(place->y * (COARSE_STEPS / FINE_STEPS))};
}

static void make_room_for(struct demand *demand, struct point point)
{
    const double size =
        fabs(point.x) > fabs(point.y) ? fabs(point.x) : fabs(point.y);

    if (demand->steps_per_unit != FINE_STEPS ||
        !(size >= 2e9 / FINE_STEPS && size < 2e9 / COARSE_STEPS))
        return;
    demand->steps_per_unit = COARSE_STEPS;
    for (size_t i = 0; i < demand->count; i++) {
        coarsen_place(&demand->trips[i].origin);
        coarsen_place(&demand->trips[i].dest);
    }
}

/* A centroid with no zone beside it is a zone of its own. */
static struct place zone_at(struct reader *reader, int end,
                            struct point centroid)
{
    struct zones *zones = &reader->demand->zones;
    const bool located = fabs(centroid.x) <= 180 && fabs(centroid.y) <= 90 &&
                         (centroid.x != 0 || centroid.y != 0);
    uint32_t index =
        zones_add(zones, reader->table.cells[end + PART_ZONE], &reader->table);

    if (index == NO_INDEX && located) {
        char name[32];

        snprintf(name, sizeof name, "%.4f %.4f", centroid.y, centroid.x);
        index = zones_add(zones, cell_of(name), &reader->table);
    }
    if (index == NO_INDEX)
        return (struct place){NOWHERE, 0};
    if (located) {
        struct zone *zone = &zones->items[index];

        /* Whole numbers add up the same in any order. */
        zone->centre.x += round(centroid.x * 1e6);
        zone->centre.y += round(centroid.y * 1e6);
        zone->sightings++;
    }
    return (struct place){(int32_t)index, 0};
}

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
    demand->trips[demand->count++] = (struct trip){0};
}

static void read_row(struct reader *reader)
{
    struct demand *demand = reader->demand;
    struct table *table = &reader->table;
    struct trip trip = {.ride = NAN,
                        .row = (uint32_t)reader->first_row + table->row};
    struct moment request = {.seconds = NAN};
    struct point origin = {NAN, NAN};
    struct point dest = origin;

    if (!table->replaying)
        add_row(demand, table);
    if (demand->place_kind != ZONE_IDS || table->columns.centroids) {
        origin = table_point(table, ROLE_ORIGIN, demand->place_kind == METRES);
        dest = table_point(table, ROLE_DEST, demand->place_kind == METRES);
    }

    const double fare = table_number(table, ROLE_FARE);
    trip.fare = fabs(fare) < FLT_MAX ? (float)fare : NAN;
    read_times(reader, &trip, &request);
    if (table_postpone(table))
        return;

    if (isnan(trip.time)) { /* it will be set aside, and must add no zone */
        trip.origin = trip.dest = (struct place){NOWHERE, 0};
    } else if (demand->place_kind == ZONE_IDS) {
        trip.origin = zone_at(reader, ROLE_ORIGIN, origin);
        trip.dest = zone_at(reader, ROLE_DEST, dest);
    } else {
        make_room_for(demand, origin);
        make_room_for(demand, dest);
        trip.origin = demand_place(demand, origin);
        trip.dest = demand_place(demand, dest);
    }
    if (reader->options->keep_ids && table->cells[ROLE_ID].length)
        keep_id(demand, trip.row, table->cells[ROLE_ID]);
    reader->clocks[request.kind] += isnan(trip.time) ? 0 : 1;
    reader->zoned_times += request.zoned ? 1 : 0;
    demand->trips[trip.row] = trip;
}

static bool choose_places(struct reader *reader)
{
    static const char *const kinds[] = {"latitude and longitude", "x and y",
                                        "zones"};
    const struct columns *columns = &reader->table.columns;
    const char *const *chosen = reader->options->table.columns;
    struct demand *demand = reader->demand;
    enum place_kind kind = ZONE_IDS;

    if (has_places(columns, PART_X))
        kind = METRES;
    if (has_places(columns, PART_LAT) && !chosen[ROLE_ORIGIN + PART_X])
        kind = columns->centroids ? ZONE_IDS : LAT_LON;
    if (has_places(columns, PART_ZONE) &&
        (reader->options->has_network ||
         (chosen[ROLE_ORIGIN + PART_ZONE] && !chosen[ROLE_ORIGIN + PART_LAT] &&
          !chosen[ROLE_ORIGIN + PART_X])))
        kind = ZONE_IDS;
    demand->tlc_zones |= columns->tlc_zones;
    if (demand->count > 0)
        return kind == demand->place_kind ||
               FAIL(reader->table.failure,
                    "%s gives places as %s, but %s gives them as %s",
                    reader->table.name, kinds[kind], demand->origins[0].file,
                    kinds[demand->place_kind]);
    demand->place_kind = kind;
    demand->steps_per_unit = kind == LAT_LON ? STEPS_PER_DEGREE : FINE_STEPS;
    return true;
}

/* Nothing may depend on which row came first. */
static void forget_row_order(struct reader *reader)
{
    struct demand *demand = reader->demand;
    uint32_t *new_index = zones_sort(&demand->zones);
    const int shift = 2 * reader->zoned_times > demand->count
                          ? reader->least_offset - demand->utc_offset
                          : 0;

    for (size_t i = 0; i < demand->count && (shift || demand->zones.count);
         i++) {
        struct trip *trip = &demand->trips[i];

        trip->time += shift;
        if (demand->zones.count && is_known(trip->origin))
            trip->origin.x = (int32_t)new_index[trip->origin.x];
        if (demand->zones.count && is_known(trip->dest))
            trip->dest.x = (int32_t)new_index[trip->dest.x];
    }
    demand->utc_offset += shift;
    for (uint32_t i = 0; i < demand->zones.count; i++) {
        struct zone *zone = &demand->zones.items[i];

        if (zone->sightings)
            zone->centre =
                (struct point){zone->centre.x / 1e6 / (double)zone->sightings,
                               zone->centre.y / 1e6 / (double)zone->sightings};
    }
    free(new_index);
}

/* The TLC's zones under other column names: numbers that end at 264 or 265. */
static bool numbered_like_the_tlc(const struct zones *sorted)
{
    const char *last =
        sorted->count ? sorted->items[sorted->count - 1].name : "";

    return (strcmp(last, "264") == 0 || strcmp(last, "265") == 0) &&
           sorted->count > 2;
}

bool demand_read(struct demand *demand, const char *const paths[], size_t count,
                 const struct trip_options *options, struct failure *failure)
{
    struct reader reader = {.demand = demand, .options = options};
    struct table_options table_options = options->table;

    table_options.has_companions = count > 1;
    for (size_t i = 0; i < count; i++) {
        reader.first_row = demand->count;
        if (table_open(&reader.table, paths[i], TRIP_TABLE, &table_options,
                       failure) &&
            choose_places(&reader))
            while (table_next(&reader.table))
                read_row(&reader);
        if (!table_close(&reader.table))
            return false;
        if (reader.table.dialect.date_order)
            table_options.likely_date_order = reader.table.dialect.date_order;
    }
    if (demand->count == 0)
        return FAIL(failure, "%s: there are no trips below the header",
                    reader.table.name);

    demand->date_order = table_options.likely_date_order;
    for (size_t kind = 0; kind <= CALENDAR_TIME; kind++)
        if (reader.clocks[kind] > reader.clocks[demand->clock])
            demand->clock = (enum moment_kind)kind;
    forget_row_order(&reader);
    demand->tlc_zones |=
        !options->has_network && numbered_like_the_tlc(&demand->zones);
    return true;
}
