/* A row's two places, as coordinates or as zones. */
#include "config.h"

#include "input/trip_reader.h"

#include "base/memory.h"
#include "base/order.h"
#include "input/cleaning.h"

#include <stdlib.h>

/* Millimetres; then, for coordinates too large for that, centimetres. */
#define FINE_STEPS 1000.0
#define COARSE_STEPS 100.0
#define STEPS_PER_DEGREE 1e7

static bool is_chosen(const struct columns *columns, int part)
{
    const int last = part == PART_ZONE ? part : part + 1;
    bool chosen = false;

    for (; part <= last; part++)
        for (int role = ROLE_ORIGIN + part; role < TRIP_ROLES;
             role += PLACE_PARTS)
            chosen |= columns->chosen[role] && has_role(columns, role);
    return chosen;
}

/* What the user names, or else coordinates, unless a network needs zones. */
static int choose_part(const struct trip_reader *reader)
{
    static const int parts[] = {PART_LAT, PART_X, PART_ZONE};
    const struct columns *columns = &reader->table.columns;

    if (reader->options->has_network && has_places(columns, PART_ZONE))
        return PART_ZONE;
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (has_places(columns, parts[i]) && is_chosen(columns, parts[i]))
            return parts[i];
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (has_places(columns, parts[i]))
            return parts[i];
    return PART_ZONE;
}

/* Centroids go with their zones; every other way of giving places is left. */
static bool drop_other_places(struct trip_reader *reader, enum place_kind kind)
{
    static const char *const reasons[] = {
        [LAT_LON] = ("the places are latitudes and longitudes; name every "
                     "column of one kind"),
        [METRES] = "the places are x and y; name every column of one kind",
        [ZONE_IDS] = "the places are zones"};
    struct table *table = &reader->table;
    struct columns *columns = &table->columns;

    columns->centroids &= kind == ZONE_IDS && has_places(columns, PART_LAT);
    columns->community_areas &=
        kind == ZONE_IDS && columns->publisher == CHICAGO;

    const bool degrees = kind == LAT_LON || columns->centroids;
    const bool wanted[PLACE_PARTS] = {degrees, degrees, kind == METRES,
                                      kind == METRES, kind == ZONE_IDS};
    for (int role = ROLE_ORIGIN; role < TRIP_ROLES; role++)
        if (!wanted[(role - ROLE_ORIGIN) % PLACE_PARTS] &&
            !table_drop(table, role, reasons[kind]))
            return false;
    if (!columns->centroids || !columns->community_areas) {
        table_drop(table, ROLE_ORIGIN_TRACT, NULL);
        table_drop(table, ROLE_DEST_TRACT, NULL);
    }
    return true;
}

bool places_begin(struct trip_reader *reader)
{
    static const char *const kinds[] = {"latitude and longitude", "x and y",
                                        "zones"};
    const struct table *table = &reader->table;
    const int part = choose_part(reader);
    struct demand *demand = reader->demand;
    enum place_kind kind = ZONE_IDS;

    if (!has_places(&table->columns, part))
        return FAIL(
            table->failure,
            "%s: origins and destinations are not the same kind of place",
            table->name);
    if (part == PART_X)
        kind = METRES;
    if (part == PART_LAT && !table->columns.centroids)
        kind = LAT_LON;
    if (demand->count > 0 && kind != demand->place_kind)
        return FAIL(table->failure,
                    "%s gives places as %s, but %s gives them as %s",
                    table->name, kinds[kind], demand->origins[0].file,
                    kinds[demand->place_kind]);
    if (demand->count == 0) {
        demand->place_kind = kind;
        demand->steps_per_unit =
            kind == LAT_LON ? STEPS_PER_DEGREE : FINE_STEPS;
    }
    return drop_other_places(reader, kind);
}

void places_read(struct trip_reader *reader, struct point ends[2])
{
    const enum place_kind kind = reader->demand->place_kind;

    if (kind == ZONE_IDS && !reader->table.columns.centroids) {
        ends[0] = ends[1] = (struct point){NAN, NAN};
        return;
    }
    ends[0] = table_point(&reader->table, ROLE_ORIGIN, kind == METRES);
    ends[1] = table_point(&reader->table, ROLE_DEST, kind == METRES);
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

/* 1 + the tract's index. Its centre is in millionths of a degree. */
static int32_t tract_at(struct trip_reader *reader, struct point centre)
{
    struct zones *zones = &reader->demand->zones;
    const uint32_t index =
        keymap_add(&reader->tract_index, (uint64_t)(centre.x + 2e8) << 32 |
                                             (uint64_t)(centre.y + 2e8));

    if (index == zones->tract_count) {
        RESERVE(zones->tracts, zones->tract_capacity, zones->tract_count + 1);
        zones->tracts[zones->tract_count++] =
            (struct point){centre.x / 1e6, centre.y / 1e6};
    }
    return (int32_t)index + 1;
}

static struct place sight_zone(struct trip_reader *reader, int end,
                               uint32_t index, struct point centroid)
{
    /* Whole numbers add up the same in any order. */
    const struct point centre = {round(centroid.x * 1e6),
                                 round(centroid.y * 1e6)};
    const int tract = end == ROLE_ORIGIN ? ROLE_ORIGIN_TRACT : ROLE_DEST_TRACT;
    struct zones *zones = &reader->demand->zones;

    if (index == NO_INDEX) { /* a centroid with no zone is a zone of its own */
        char name[32];

        snprintf(name, sizeof name, "%.4f %.4f", centroid.y, centroid.x);
        index = zones_add(zones, cell_of(name), &reader->table);
    }
    if (index == NO_INDEX)
        return (struct place){NOWHERE, 0};
    zones->items[index].centre.x += centre.x;
    zones->items[index].centre.y += centre.y;
    zones->items[index].sightings++;
    return (struct place){(int32_t)index, is_missing(reader->table.cells[tract])
                                              ? 0
                                              : tract_at(reader, centre)};
}

static inline struct place zone_at(struct trip_reader *reader, int end,
                                   struct point centroid)
{
    struct table *table = &reader->table;
    const struct cell name = table->cells[end + PART_ZONE];
    const uint32_t index = zones_add(&reader->demand->zones, name, table);

    if (fabs(centroid.x) <= 180 && fabs(centroid.y) <= 90 &&
        (centroid.x != 0 || centroid.y != 0))
        return sight_zone(reader, end, index, centroid);
    if (index != NO_INDEX)
        return (struct place){(int32_t)index, 0};
    return (struct place){NOWHERE, table->columns.community_areas ||
                                           cell_is(name, "outside of nyc")
                                       ? BEYOND_CITY
                                       : 0};
}

void places_keep(struct trip_reader *reader, const struct point ends[2],
                 struct trip *trip)
{
    struct demand *demand = reader->demand;

    if (demand->place_kind == ZONE_IDS) {
        trip->origin = zone_at(reader, ROLE_ORIGIN, ends[0]);
        trip->dest = zone_at(reader, ROLE_DEST, ends[1]);
        return;
    }
    make_room_for(demand, ends[0]);
    make_room_for(demand, ends[1]);
    trip->origin = demand_place(demand, ends[0]);
    trip->dest = demand_place(demand, ends[1]);
}

static int compare_points(const void *left, const void *right)
{
    const struct point *a = left;
    const struct point *b = right;

    return a->x != b->x ? COMPARE(a->x, b->x) : COMPARE(a->y, b->y);
}

/* Sorts the tracts. Gives each old `y` of a place its new one, to be freed. */
static int32_t *sort_tracts(struct zones *zones)
{
    const size_t count = zones->tract_count;
    struct point *sorted = allocate(count, sizeof *sorted);
    int32_t *new_y = allocate(count + 1, sizeof *new_y);

    for (size_t i = 0; i < count; i++)
        sorted[i] = zones->tracts[i];
    qsort(sorted, count, sizeof *sorted, compare_points);
    for (size_t i = 0; i < count; i++) {
        const struct point *found = bsearch(&zones->tracts[i], sorted, count,
                                            sizeof *sorted, compare_points);

        new_y[i + 1] = (int32_t)(found - sorted) + 1;
    }
    free(zones->tracts);
    zones->tracts = sorted;
    zones->tract_capacity = count;
    return new_y;
}

static inline void renumber(struct place *place, const uint32_t new_x[],
                            const int32_t new_y[])
{
    if (is_known(*place))
        *place = (struct place){(int32_t)new_x[place->x], new_y[place->y]};
}

/* Nothing may depend on which row came first. */
void places_end(struct trip_reader *reader)
{
    struct demand *demand = reader->demand;

    if (demand->place_kind != ZONE_IDS)
        return;

    uint32_t *new_x = zones_sort(&demand->zones);
    int32_t *new_y = sort_tracts(&demand->zones);
    for (size_t i = 0; i < demand->count; i++) {
        renumber(&demand->trips[i].origin, new_x, new_y);
        renumber(&demand->trips[i].dest, new_x, new_y);
    }
    for (uint32_t i = 0; i < demand->zones.count; i++) {
        struct zone *zone = &demand->zones.items[i];

        if (zone->sightings)
            zone->centre =
                (struct point){zone->centre.x / 1e6 / (double)zone->sightings,
                               zone->centre.y / 1e6 / (double)zone->sightings};
    }
    free(new_x);
    free(new_y);
}
