#include "config.h"

#include "input/stations.h"

#include "base/memory.h"
#include "base/order.h"
#include "input/placed.h"

#include <stdlib.h>

/* The kinds that HIVE comes with. A pump has no power, and NaN is unknown. */
static double power_of_type(struct cell type)
{
    static const struct {
        const char *name;
        double kw;
    } types[] = {
        {"level1", 3.3}, {"level2", 7.2}, {"dcfc", 50}, {"gaspump", 0}};
    const struct column_name reduced = reduce_name(type);

    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcmp(reduced.text, types[i].name) == 0)
            return types[i].kw;
    return NAN;
}

static bool is_plug_count(double plugs)
{
    return plugs >= 0 && plugs <= MOST_PLUGS && plugs == floor(plugs);
}

static bool is_power(double kw)
{
    return kw >= LEAST_KW && kw <= MOST_KW;
}

static bool add_station(struct stations *stations, struct table *table,
                        struct place place, double plugs, double kw)
{
    const struct cell name = table->cells[ROLE_SITE_NAME];

    if (plugs == 0 || kw == 0)
        return true;
    if (stations->count == MOST_STATIONS)
        return FAIL_ROW(table, "more than the limit of %d sites",
                        MOST_STATIONS);
    RESERVE(stations->items, stations->capacity, stations->count + 1);
    stations->items[stations->count] = (struct station){
        .place = place,
        .row = table->row,
        .plugs = (uint32_t)plugs,
        .kw = kw,
        .name = name.length > 0
                    ? format_text("%.*s", (int)name.length, name.text)
                    : NULL};
    stations->count++;
    stations->plugs += plugs;
    return true;
}

static bool add_by_power(struct stations *stations, struct table *table,
                         struct place place)
{
    const struct cell cell = table->cells[ROLE_PLUGS_BY_POWER];

    for (struct cell rest = cell; rest.length > 0 && !is_missing(cell);) {
        struct cell item = next_part(&rest, ';');
        struct dialect dialect = {0};
        const double kw =
            parse_degrees(cell_trim(next_part(&item, ':')), &dialect);
        const double plugs = parse_degrees(cell_trim(item), &dialect);

        if (!is_power(kw) || !is_plug_count(plugs))
            return FAIL_ROW(table,
                            "'%.*s' is not kW and plugs, such as 50:4 or "
                            "7.5:2;15:1",
                            SHOW_CELL(cell));
        if (!add_station(stations, table, place, plugs, kw))
            return false;
    }
    return true;
}

static bool read_site(struct stations *stations, struct placed_table *placed)
{
    struct table *table = &placed->table;
    const struct cell *cells = table->cells;
    const struct point point = placed_point(placed);
    const double plugs = table_number(table, ROLE_PLUGS);
    const double kw = table_amount(table, ROLE_KW, "kW");
    struct place place;

    if (table_postpone(table))
        return true;
    if (!placed_locate(placed, point, &place))
        return false;
    if (!has_role(&table->columns, ROLE_PLUGS))
        return add_by_power(stations, table, place);
    if (!is_plug_count(plugs))
        return FAIL_ROW(table, "'%.*s' is not a number of plugs from 0 to %d",
                        SHOW_CELL(cells[ROLE_PLUGS]), MOST_PLUGS);
    if (is_missing(cells[ROLE_KW]))
        return add_station(stations, table, place, plugs,
                           power_of_type(cells[ROLE_PLUG_TYPE]));
    if (!is_power(kw))
        return FAIL_ROW(table, "'%.*s' is not a plug's kW, from %g to %d",
                        SHOW_CELL(cells[ROLE_KW]), LEAST_KW, MOST_KW);
    return add_station(stations, table, place, plugs, kw);
}

static bool may_hold_power(const struct column *column)
{
    const struct cell name = cell_of(column->name);

    if (!is_digit(column->sample[0]))
        return false;
    if (mentions(name, "kwh"))
        return strcmp(reduce_name(name).text, "kwh") == 0;
    return mentions(name, "kw power watt rating");
}

/* The usual power must not stand in for one that the file gives. */
static void check_power(struct table *table)
{
    const int other = find_unused(table, may_hold_power);

    if (other != ABSENT && !has_role(&table->columns, ROLE_KW) &&
        !table->columns.chosen[ROLE_KW])
        record_failure(
            table->failure,
            "%s: %s may be the power, but its name does not say that it is "
            "each plug's kW.\n"
            "If it is, give --column 'kw=%s'; if not, --column kw=none.",
            table->name, table->header[other].name, table->header[other].name);
}

static int compare_stations(const void *left, const void *right)
{
    const struct station *a = left;
    const struct station *b = right;

    if (a->row != b->row)
        return COMPARE(a->row, b->row);
    return a->kw != b->kw ? COMPARE(a->kw, b->kw) : COMPARE(a->plugs, b->plugs);
}

bool stations_read(struct stations *stations, const char *path,
                   const struct demand *demand,
                   const struct table_options *options, struct failure *failure)
{
    struct placed_table placed = {.options = *options,
                                  .demand = demand,
                                  .noun = "site",
                                  .must_all_be_near = true};
    struct table *table = &placed.table;

    if (placed_open(&placed, path, SITE_TABLE, failure) &&
        has_role(&table->columns, ROLE_PLUGS)) {
        table_drop(table, ROLE_PLUGS_BY_POWER, NULL);
        check_power(table);
    }
    while (placed_next(&placed, MOST_STATIONS))
        read_site(stations, &placed);
    /* Rows that were postponed came last. */
    if (stations->count > 0)
        qsort(stations->items, stations->count, sizeof *stations->items,
              compare_stations);
    return placed_close(&placed);
}

void stations_free(struct stations *stations)
{
    for (size_t i = 0; i < stations->count; i++)
        free(stations->items[i].name);
    free(stations->items);
}
