/* libFuzzer's entry: the bytes as every kind of value and of table. */
#include "config.h"

#include "base/memory.h"
#include "input/containers.h"
#include "input/links.h"
#include "input/roster.h"
#include "input/stations.h"

#include <stdlib.h>

static void read_values(struct cell cell)
{
    struct dialect dialect = {0};

    if (isinf(parse_number(cell, &dialect)) ||
        isinf(parse_degrees(cell, &dialect)) ||
        isinf(parse_moment(cell, &dialect).seconds))
        abort();
    parse_duration(cell, 1, &dialect);
    parse_date(cell, &dialect);
    parse_formatted(cell, "%d/%m/%Y %H%M%S.%f%z");
    parse_formatted(cell, "%H%M");
    parse_wkt_point(cell);

    struct outline outline = {0};
    parse_wkt_polygon(cell, 1, &outline);
    outline_free(&outline);
}

static void check_demand(const struct demand *demand)
{
    for (size_t i = 0; i < demand->count; i++) {
        const struct trip *trip = &demand->trips[i];

        if (!(trip->time >= (i ? trip[-1].time : 0)) || trip->ride <= 0 ||
            !is_known(trip->origin) || !is_known(trip->dest))
            abort();
    }
    if (demand->count + demand->flawed_count -
            demand->flaw_counts[REPAIRED_PLACE] !=
        demand->rows)
        abort();
}

static void read_tables(const char *path)
{
    const struct trip_options options = {.keep_ids = true,
                                         .table.has_plugs = true};
    struct demand demand = {0};
    struct roster roster = {0};
    struct stations stations = {0};
    struct links *links = allocate(1, sizeof *links);

    if (demand_read(&demand, &path, 1, &options, &(struct failure){0}) &&
        demand_clean(&demand, 1e4, &(struct failure){0})) {
        check_demand(&demand);
        roster_read(&roster, path, &demand, &options.table,
                    &(struct failure){0});
        stations_read(&stations, path, &demand, &options.table,
                      &(struct failure){0});
    }
    zones_read_centres(&demand.zones, path, &options.table,
                       &(struct failure){0});
    links_read(links, &demand.zones, path, &options.table,
               &(struct failure){0});
    links_free(links);
    free(links);
    free(roster.shifts);
    stations_free(&stations);
    demand_free(&demand);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* Containers are other programs' to read. */
    const struct cell bytes = {(const char *)data, size};
    FILE *file = size > 40 && !identify_container(bytes) ? tmpfile() : NULL;
    char path[32];

    read_values(bytes);
    if (!file)
        return 0;
    fwrite(data, 1, size, file);
    rewind(file);
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    read_tables(path);
    fclose(file);
    return 0;
}
