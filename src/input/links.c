#include "config.h"

#include "input/links.h"

#include "base/calendar.h"
#include "base/memory.h"

#include <stdlib.h>

enum { LONGEST_LINK = 10 * DAY };

static bool read_link(struct links *links, struct zones *zones,
                      struct table *table)
{
    const struct cell time = table->cells[ROLE_DURATION];
    const double seconds = table_duration(table);

    if (table_postpone(table))
        return true;

    const uint32_t from =
        zones_add(zones, table->cells[ROLE_ORIGIN + PART_ZONE], table);
    const uint32_t to =
        zones_add(zones, table->cells[ROLE_DEST + PART_ZONE], table);
    if (from == NO_INDEX || to == NO_INDEX)
        return FAIL_ROW(table, "the link has no %s",
                        from == NO_INDEX ? "origin" : "destination");
    links->mentioned[from] = links->mentioned[to] = true;
    if (time.length == 0 || cell_is(time, "inf")) /* a matrix's gap */
        return true;
    if (!(seconds >= 0 && seconds <= LONGEST_LINK))
        return FAIL_ROW(table, "'%.*s' is not a travel time from 0 to 10 days",
                        SHOW_CELL(time));

    const uint32_t milliseconds = (uint32_t)lround(seconds * 1000);
    const uint32_t earlier = link_time(links, from, to);
    if (!links->from[from])
        links->from[from] = allocate(MOST_ZONES, sizeof *links->from[from]);
    links->pairs += earlier == NO_ROUTE && from != to;
    if (milliseconds < earlier)
        links->from[from][to] = milliseconds + 1;
    return true;
}

bool links_read(struct links *links, struct zones *zones, const char *path,
                const struct table_options *options, struct failure *failure)
{
    struct table table;

    if (table_open(&table, path, LINK_TABLE, options, failure))
        while (table_next(&table))
            read_link(links, zones, &table);
    return table_close(&table);
}

void links_free(struct links *links)
{
    for (size_t i = 0; i < MOST_ZONES; i++)
        free(links->from[i]);
}
