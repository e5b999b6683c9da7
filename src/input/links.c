#include "config.h"

#include "input/links.h"

#include "base/calendar.h"
#include "base/memory.h"

#include <stdlib.h>

enum { LONGEST_LINK = 10 * DAY };

static void mention(struct links *links, uint32_t zone)
{
    links->places += !links->mentioned[zone];
    links->mentioned[zone] = true;
}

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
    mention(links, from);
    mention(links, to);
    if (time.length == 0 || cell_is(time, "inf")) /* a matrix's gap */
        return true;
    if (!(seconds >= 0 && seconds <= LONGEST_LINK))
        return FAIL_ROW(table, "'%.*s' is not a travel time from 0 to 10 days",
                        SHOW_CELL(time));
    if (links->count == MOST_LINKS)
        return FAIL_ROW(table, "more than the limit of %d links", MOST_LINKS);
    RESERVE(links->items, links->capacity, links->count + 1);
    links->items[links->count++] =
        (struct link){from, to, (uint32_t)lround(seconds * 1000)};
    return true;
}

/* The quickest of a pair's rows would count, and that is the night's. */
static bool check_one_hour(struct table *table, struct example *first)
{
    struct example own = {0};

    if (!has_role(&table->columns, ROLE_HOUR))
        return true;
    table_quote(table, ROLE_HOUR, first);
    table_quote(table, ROLE_HOUR, &own);
    return strcmp(own.value, first->value) == 0 ||
           FAIL_ROW(table,
                    "%s is '%s' here and '%s' above, but a pair of places has "
                    "one time.\nKeep the rows of one hour, or their means.",
                    column_of(table, ROLE_HOUR)->name, own.value, first->value);
}

bool links_read(struct links *links, struct zones *zones, const char *path,
                const struct table_options *options, struct failure *failure)
{
    struct table table;
    struct example hour = {0};

    zones->limit = MOST_LINKED_PLACES;
    links->name = source_name(path);
    links->mentioned = allocate(zones->limit, sizeof *links->mentioned);
    if (table_open(&table, path, LINK_TABLE, options, failure))
        while (table_next(&table) && check_one_hour(&table, &hour))
            read_link(links, zones, &table);
    links->has_unit = table.columns.unit[ROLE_DURATION] != NULL;
    return table_close(&table);
}

void links_free(struct links *links)
{
    free(links->items);
    free(links->mentioned);
}
