/* A zone file: the centre or the outline of each zone. */
#include "config.h"

#include "input/zones.h"

#include "base/memory.h"
#include "input/box.h"

#define FARTHEST 2e7 /* metres from the origin, in any map of the Earth */

static bool is_on_earth(const struct zones *zones, struct point point)
{
    if (zones->centres_in_metres)
        return fabs(point.x) <= FARTHEST && fabs(point.y) <= FARTHEST;
    return fabs(point.x) <= 180 && fabs(point.y) <= 90;
}

static bool is_guessed(const struct table *table, int role, const char *names)
{
    return has_role(&table->columns, role) && !table->columns.chosen[role] &&
           is_one_of(cell_of(column_of(table, role)->name), names);
}

/* As in "id,taz": the id may only number the rows, or the taz group them. */
static bool check_one_number(struct table *table)
{
    const int role = ROLE_ORIGIN + PART_ZONE;

    if (!is_guessed(table, role, "id") ||
        !is_guessed(table, ROLE_NAME, "zone,taz,taz_id"))
        return true;

    const double id = parse_number(table->cells[role], &(struct dialect){0});
    const double name =
        parse_number(table->cells[ROLE_NAME], &(struct dialect){0});
    if (isnan(id) || isnan(name) || id == name)
        return true;
    return FAIL_ROW(table,
                    "%s and %s give the zone different numbers.\n"
                    "Say which the trips use with --column zone_id=NAME.",
                    column_of(table, role)->name,
                    column_of(table, ROLE_NAME)->name);
}

/* A file with ids and names serves trips that use either. Null for no name. */
static struct zone *zone_of_row(struct zones *zones, struct table *table)
{
    const struct cell id = table->cells[ROLE_ORIGIN + PART_ZONE];
    const struct cell name = table->cells[ROLE_NAME];
    const bool trips_use_names =
        zones->count > 0 && !is_digit(zones->items[0].name[0]);
    const bool by_name =
        name.length > 0 &&
        (id.length == 0 || (trips_use_names && is_digit(*id.text)));
    const uint32_t index = zones_add(zones, by_name ? name : id, table);

    if (index == NO_INDEX)
        return NULL;

    struct zone *zone = &zones->items[index];
    if (!by_name && name.length > 0 && !zone->label)
        zone->label = format_text(
            "%.*s", (int)smaller((double)name.length, 1000), name.text);
    return zone;
}

static struct cell name_in_row(const struct table *table)
{
    const struct cell id = table->cells[ROLE_ORIGIN + PART_ZONE];

    return id.length > 0 ? id : table->cells[ROLE_NAME];
}

/* Rows that share a zone add to its outline. */
static bool read_outline(struct zones *zones, struct table *table)
{
    struct zone *zone = zone_of_row(zones, table);

    if (!zone)
        return true;

    struct outline *outline = &zone->outline;
    const size_t first = outline->corner_count;
    if (!parse_wkt_polygon(table->cells[ROLE_OUTLINE],
                           size_of_unit(table->columns.unit[ROLE_OUTLINE]),
                           outline))
        return FAIL_ROW(table,
                        "zone '%.*s' has '%.*s' for an outline, which is no "
                        "whole POLYGON or MULTIPOLYGON",
                        SHOW_CELL(name_in_row(table)),
                        SHOW_CELL(table->cells[ROLE_OUTLINE]));
    for (size_t i = first; i < outline->corner_count; i++)
        if (!is_on_earth(zones, outline->corners[i]))
            return FAIL_ROW(table,
                            "zone '%.*s' has a corner at %.9g %.9g, which is "
                            "no longitude and latitude.\n"
                            "If the map is projected, give its unit with "
                            "--unit place=m or --unit place=ft.",
                            SHOW_CELL(name_in_row(table)),
                            outline->corners[i].x, outline->corners[i].y);
    if (outline->area > 0) {
        zones->has_outlines = true;
        zone->centre = (struct point){outline->moment.x / outline->area,
                                      outline->moment.y / outline->area};
        zone->sightings = 1;
    }
    return true;
}

static bool read_centre(struct zones *zones, struct table *table)
{
    const int part = zones->centres_in_metres ? PART_X : PART_LAT;

    if (table->cells[ROLE_ORIGIN + part].length == 0)
        return true;

    const struct point centre =
        table_point(table, ROLE_ORIGIN, zones->centres_in_metres);
    if (table_postpone(table))
        return true;
    if (!is_on_earth(zones, centre))
        return FAIL_ROW(table, "zone '%.*s' has no readable centre",
                        SHOW_CELL(name_in_row(table)));

    struct zone *zone = zone_of_row(zones, table);
    if (zone && zone->outline.ring_count == 0) {
        zone->centre = centre;
        zone->sightings = 1;
    }
    return true;
}

/* Outlines are in degrees unless the user gives a unit. */
static void choose_units(struct zones *zones, struct table *table)
{
    const struct columns *columns = &table->columns;

    zones->centres_in_metres = has_role(columns, ROLE_OUTLINE)
                                   ? columns->unit[ROLE_OUTLINE] != NULL
                                   : !has_place(columns, ROLE_ORIGIN, PART_LAT);
    for (int part = PART_LAT; part < PART_ZONE; part++)
        if ((part >= PART_X) != zones->centres_in_metres)
            table_drop(table, ROLE_ORIGIN + part, NULL);
}

static bool check_centres(const struct zones *zones, uint32_t in_trips,
                          const struct table *table)
{
    struct box box = EMPTY_BOX;

    for (uint32_t i = 0; i < in_trips; i++)
        if (zones->items[i].sightings > 0)
            box_include(&box, zones->items[i].centre);
    if (isinf(box.low.x))
        return FAIL(table->failure,
                    "%s: none of its zones is in the trips.\n"
                    "Name the column that has them with --column zone_id=NAME.",
                    table->name);
    if (!zones->centres_in_metres && is_polar(box.low.y) &&
        is_polar(box.high.y))
        return FAIL(table->failure,
                    "%s: its zones lie at latitude %.0f, so latitude and "
                    "longitude look swapped",
                    table->name, box.low.y);
    if (zones->centres_in_metres && !table->options->place_unit &&
        looks_like_degrees(box))
        return FAIL(table->failure,
                    "%s: its x and y look like degrees, not metres.\n"
                    "Call the columns lon and lat, or confirm metres with "
                    "--unit place=m.",
                    table->name);
    return true;
}

static bool lists_stops(const struct table *table)
{
    const int roles[] = {ROLE_ORIGIN + PART_ZONE, ROLE_NAME};

    for (size_t i = 0; i < COUNT_OF(roles); i++)
        if (has_role(&table->columns, roles[i]) &&
            strstr(reduce_name(cell_of(column_of(table, roles[i])->name)).text,
                   "stop"))
            return true;
    return false;
}

bool zones_read_centres(struct zones *zones, const char *path,
                        const struct table_options *options,
                        struct failure *failure)
{
    struct table table;
    const uint32_t in_trips = zones->count;

    for (uint32_t i = 0; i < zones->count; i++)
        zones->items[i].sightings = 0;
    if (table_open(&table, path, ZONE_TABLE, options, failure)) {
        choose_units(zones, &table);
        zones->are_points = options->zones_are_points || lists_stops(&table);
    }
    table.total_is_a_zone = zones_find(zones, cell_of("total")) != NO_INDEX;
    while (table_next(&table) && check_one_number(&table)) {
        const struct cell outline = table.cells[ROLE_OUTLINE];

        if (is_missing(outline) || cell_is(outline, "POLYGON EMPTY") ||
            cell_is(outline, "MULTIPOLYGON EMPTY"))
            read_centre(zones, &table);
        else
            read_outline(zones, &table);
    }
    for (uint32_t i = 0; i < in_trips; i++) {
        struct zone *zone = &zones->items[i];

        if (zone->outside_of != NO_INDEX) {
            zone->centre = zones->items[zone->outside_of].centre;
            zone->sightings = zones->items[zone->outside_of].sightings;
        }
    }
    /* Trips in coordinates name no zone. */
    if (!has_failed(failure) && in_trips > 0)
        check_centres(zones, in_trips, &table);
    return table_close(&table);
}
