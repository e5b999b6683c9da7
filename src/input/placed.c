#include "config.h"

#include "input/placed.h"

#include "base/order.h"

#include <inttypes.h>
#include <stdlib.h>

bool placed_open(struct placed_table *placed, const char *path,
                 enum table_kind kind, struct failure *failure)
{
    static const struct {
        int part;
        const char *columns;
    } needs[] = {[LAT_LON] = {PART_LAT, "lat,lon"},
                 [METRES] = {PART_X, "x,y"},
                 [ZONE_IDS] = {PART_ZONE, "zone"}};
    const struct demand *demand = placed->demand;
    const enum place_kind of_zones =
        demand->zones.centres_in_metres ? METRES : LAT_LON;
    int needed = needs[demand->place_kind].part;
    struct table *table = &placed->table;

    placed->nearest = INFINITY;
    placed->options.likely_date_order = demand->date_order;
    placed->options.has_companions = true;
    if (!table_open(table, path, kind, &placed->options, failure))
        return false;
    if (needed == PART_ZONE &&
        !has_place(&table->columns, ROLE_ORIGIN, needed) &&
        has_place(&table->columns, ROLE_ORIGIN, needs[of_zones].part))
        placed->finder = zone_finder_of(&demand->zones);
    if (placed->finder.count > 0)
        needed = needs[of_zones].part;
    if (!has_place(&table->columns, ROLE_ORIGIN, needed))
        return FAIL(failure, "%s: give places as the trips do, in columns %s%s",
                    table->name, needs[demand->place_kind].columns,
                    needed == PART_ZONE
                        ? ", or give --zones in the same coordinates as these"
                        : "");
    for (int part = 0; part < PLACE_PARTS; part++)
        if (part / 2 != needed / 2)
            table_drop(table, ROLE_ORIGIN + part, NULL);
    table->total_is_a_zone =
        zones_find(&demand->zones, cell_of("total")) != NO_INDEX;
    return true;
}

bool placed_next(struct placed_table *placed, uint32_t most)
{
    struct table *table = &placed->table;

    return table_next(table) &&
           (table->row < most ||
            FAIL_ROW(table, "more than the limit of %" PRIu32 " %ss", most,
                     placed->noun));
}

struct point placed_point(struct placed_table *placed)
{
    return table_point(&placed->table, ROLE_ORIGIN,
                       has_role(&placed->table.columns, ROLE_ORIGIN + PART_X));
}

static bool locate_zone(struct placed_table *placed, struct place *place)
{
    const struct cell name = placed->table.cells[ROLE_ORIGIN + PART_ZONE];
    const uint32_t zone = zones_find(&placed->demand->zones, name);

    *place = (struct place){(int32_t)zone, 0};
    return zone != NO_INDEX ||
           FAIL_ROW(
               &placed->table,
               "zone '%.*s' is not in the trips, --zones or --travel-times",
               SHOW_CELL(name));
}

static bool locate_near_zone(struct placed_table *placed, struct point point,
                             struct place *place)
{
    const uint32_t zone = zone_near(&placed->finder, point);

    *place = (struct place){(int32_t)zone, 0};
    return zone != NO_INDEX || FAIL_ROW(&placed->table,
                                        "%s %u is far from every zone; are its "
                                        "coordinates swapped or mistyped?",
                                        placed->noun, placed->table.row + 1);
}

static bool is_far(const struct placed_table *placed, double metres)
{
    const struct demand *demand = placed->demand;

    if (demand->place_kind == ZONE_IDS ||
        (demand->place_kind == METRES && placed->options.travel_is_given))
        return false;
    return metres > demand->radius;
}

static const char *why_far(const struct demand *demand)
{
    return demand->place_kind == LAT_LON
               ? "are lat and lon swapped, mistyped, or of another city?"
               : "are x and y swapped, or on another map than theirs?";
}

bool placed_locate(struct placed_table *placed, struct point point,
                   struct place *place)
{
    const struct demand *demand = placed->demand;

    if (placed->finder.count > 0)
        return locate_near_zone(placed, point, place);
    if (demand->place_kind == ZONE_IDS)
        return locate_zone(placed, place);
    *place = demand_place(demand, point);
    if (!is_known(*place))
        return FAIL_ROW(&placed->table, "%s %u has no readable place",
                        placed->noun, placed->table.row + 1);

    const double gap = distance(demand_point(demand, *place), demand->middle);
    placed->nearest = smaller(placed->nearest, gap);
    return !placed->must_all_be_near || !is_far(placed, gap) ||
           FAIL_ROW(&placed->table, "%s %u is over %.0f km from the trips; %s",
                    placed->noun, placed->table.row + 1, demand->radius / 1000,
                    why_far(demand));
}

bool placed_close(struct placed_table *placed)
{
    const struct demand *demand = placed->demand;
    struct table *table = &placed->table;

    if (table->rows == 0)
        record_failure(table->failure, "%s: there are no %ss below the header",
                       table->name, placed->noun);
    else if (is_far(placed,
                    placed->nearest)) /* though one far row may be meant */
        record_failure(
            table->failure, "%s: every %s is over %.0f km from the trips; %s",
            table->name, placed->noun, demand->radius / 1000, why_far(demand));
    free(placed->finder.marks);
    return table_close(table);
}
