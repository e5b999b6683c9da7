#include "config.h"

#include "input/roster.h"

#include "base/calendar.h"
#include "base/memory.h"
#include "base/order.h"

static bool convert_time(struct table *table, const struct demand *demand,
                         int role, struct moment moment, double *time)
{
    const struct cell cell = table->cells[role];
    const bool dated = demand->clock == CALENDAR_TIME;

    if (cell.length == 0 || cell_is(cell, "inf"))
        return true;
    if (isnan(moment.seconds))
        return FAIL_ROW(table, "'%.*s' is not a time", SHOW_CELL(cell));
    if (moment.kind == (dated ? PLAIN_SECONDS : CALENDAR_TIME))
        return FAIL_ROW(
            table, "'%.*s' is not on the trips' clock, which is in %s",
            SHOW_CELL(cell), dated ? "dates and times" : "plain seconds");
    if (moment.kind == TIME_OF_DAY &&
        demand->trips[demand->count - 1].time >= FIRST_MIDNIGHT + 2 * DAY)
        return FAIL_ROW(
            table, "'%.*s' needs a date, since the trips span several days",
            SHOW_CELL(cell));
    *time = demand_time(demand, moment);
    return true;
}

static bool read_room(struct table *table, int role, int fewest, int *room)
{
    const double count = table_count(table, role);

    if (is_missing(table->cells[role]))
        return true;
    if (!(count >= fewest))
        return FAIL_ROW(table, "'%.*s' is not a number of %s from %d to %d",
                        SHOW_CELL(table->cells[role]), role_names[role], fewest,
                        MOST_SEATS);
    *room = (int)count;
    return true;
}

static bool read_shift(struct table *table, const struct demand *demand,
                       struct shift *shift)
{
    const struct moment start = table_moment(table, ROLE_SHIFT_START);
    const struct moment end = table_moment(table, ROLE_SHIFT_END);
    const struct point point =
        table_point(table, ROLE_ORIGIN, demand->place_kind == METRES);

    if (table_postpone(table))
        return true;
    *shift = (struct shift){demand_place(demand, point), -INFINITY, INFINITY,
                            NOT_GIVEN, NOT_GIVEN};
    if (demand->place_kind == ZONE_IDS) {
        const struct cell name = table->cells[ROLE_ORIGIN + PART_ZONE];
        const uint32_t zone = zones_find(&demand->zones, name);

        if (zone == NO_INDEX)
            return FAIL_ROW(
                table,
                "zone '%.*s' is not in the trips, --zones or --travel-times",
                SHOW_CELL(name));
        shift->place = (struct place){(int32_t)zone, 0};
    }
    if (!is_known(shift->place))
        return FAIL_ROW(table, "taxi %u has no readable place", table->row + 1);
    if (!read_room(table, ROLE_SEATS, 1, &shift->seats) ||
        !read_room(table, ROLE_WHEELCHAIRS, 0, &shift->wheelchairs) ||
        !convert_time(table, demand, ROLE_SHIFT_START, start, &shift->start) ||
        !convert_time(table, demand, ROLE_SHIFT_END, end, &shift->end))
        return false;
    if (end.kind == TIME_OF_DAY && shift->end <= shift->start)
        shift->end += DAY;
    return shift->end >= shift->start ||
           FAIL_ROW(table, "the shift of taxi %u ends before it starts",
                    table->row + 1);
}

/* One far taxi may be meant; a whole fleet is in other units, or swapped. */
static bool check_places(const struct roster *roster,
                         const struct demand *demand, const struct table *table)
{
    double nearest = INFINITY;

    if (demand->place_kind == ZONE_IDS ||
        (demand->place_kind == METRES && table->options->travel_is_given))
        return true;
    for (size_t i = 0; i < roster->count; i++)
        nearest = smaller(
            nearest, distance(demand_point(demand, roster->shifts[i].place),
                              demand->middle));
    return nearest <= demand->radius ||
           FAIL(table->failure,
                "%s: every taxi is over %.0f km from the trips; %s",
                table->name, demand->radius / 1000,
                demand->place_kind == LAT_LON
                    ? "are lat and lon swapped, or of another city?"
                    : "are x and y swapped, or on another map than theirs?");
}

bool roster_read(struct roster *roster, const char *path,
                 const struct demand *demand,
                 const struct table_options *options, struct failure *failure)
{
    static const struct {
        int part;
        const char *columns;
    } needs[] = {[LAT_LON] = {PART_LAT, "lat,lon"},
                 [METRES] = {PART_X, "x,y"},
                 [ZONE_IDS] = {PART_ZONE, "zone"}};
    struct table_options like_the_trips = *options;
    struct table table;

    like_the_trips.likely_date_order = demand->date_order;
    like_the_trips.has_companions = true;
    if (table_open(&table, path, FLEET_TABLE, &like_the_trips, failure) &&
        !has_place(&table.columns, ROLE_ORIGIN, needs[demand->place_kind].part))
        (void)FAIL(failure, "%s: give places as the trips do, in columns %s",
                   table.name, needs[demand->place_kind].columns);
    for (int part = 0; part < PLACE_PARTS && !has_failed(failure); part++)
        if (part / 2 != needs[demand->place_kind].part / 2)
            table_drop(&table, ROLE_ORIGIN + part, NULL);
    table.total_is_a_zone =
        zones_find(&demand->zones, cell_of("total")) != NO_INDEX;
    while (table_next(&table) &&
           (table.row < MOST_TAXIS ||
            FAIL_ROW(&table, "more than the limit of %d taxis", MOST_TAXIS))) {
        roster->count = table.rows;
        RESERVE(roster->shifts, roster->capacity, roster->count);
        read_shift(&table, demand, &roster->shifts[table.row]);
    }
    if (roster->count == 0)
        record_failure(failure, "%s: there are no taxis below the header",
                       table.name);
    if (!has_failed(failure))
        check_places(roster, demand, &table);
    return table_close(&table);
}
