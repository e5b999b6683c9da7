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
    if (seconds == 0 && from != to && links->zero_count < ZEROS_KEPT)
        links->zeros[links->zero_count++] =
            (struct zero_link){from, to, table->line};
    RESERVE(links->items, links->capacity, links->count + 1);
    links->items[links->count++] =
        (struct link){from, to, (uint32_t)lround(seconds * 1000)};
    return true;
}

/* Of a pair's several hours the quickest would count, which is the night's. */
static bool check_pair_is_new(const struct links *links, struct table *table,
                              struct keymap *pairs)
{
    const struct link *link = &links->items[links->count - 1];
    const uint32_t known = pairs->count;

    return keymap_add(pairs, (uint64_t)link->from << 32 | link->to) == known ||
           FAIL_ROW(
               table,
               "this pair of places comes again for another %s, but can "
               "have only one time.\nKeep the rows of one, or their means.",
               column_of(table, ROLE_HOUR)->name);
}

bool links_read(struct links *links, struct zones *zones, const char *path,
                const struct table_options *options, struct failure *failure)
{
    struct table table;
    struct keymap pairs = {0};

    zones->limit = MOST_LINKED_PLACES;
    links->name = source_name(path);
    links->mentioned = allocate(zones->limit, sizeof *links->mentioned);
    if (table_open(&table, path, LINK_TABLE, options, failure))
        while (table_next(&table)) {
            const size_t count = links->count;

            read_link(links, zones, &table);
            if (links->count > count && has_role(&table.columns, ROLE_HOUR))
                check_pair_is_new(links, &table, &pairs);
        }
    free(pairs.slots);
    links->has_unit = table.columns.unit[ROLE_DURATION] != NULL;
    return table_close(&table);
}

void links_free(struct links *links)
{
    free(links->items);
    free(links->mentioned);
}
