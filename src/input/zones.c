#include "config.h"

#include "input/zones.h"

#include "base/memory.h"
#include "base/order.h"

#include <stdlib.h>
#include <strings.h>

enum { LONGEST_NAME = 1000 }; /* bytes; the rest is ignored */

#define FARTHEST 2e7 /* metres from the origin, in any map of the Earth */

void zones_free(struct zones *zones)
{
    for (uint32_t i = 0; i < zones->count; i++) {
        free(zones->items[i].name);
        free(zones->items[i].label);
    }
    free(zones->items);
    free(zones->index.slots);
}

/* Programs that hold ids as floating point write 7 as "7.0". */
static struct cell without_zero_fraction(struct cell name)
{
    size_t digits = 0;

    while (digits < name.length && is_digit(name.text[digits]))
        digits++;
    if (digits == 0 || digits == name.length ||
        (name.text[digits] != '.' && name.text[digits] != ',') ||
        name.length - digits == 4)
        return name;
    for (size_t i = digits + 1; i < name.length; i++)
        if (name.text[i] != '0')
            return name;
    return (struct cell){name.text, digits};
}

/* Among a million names, the odds that two share a key are below 1e-7. */
static uint64_t key_of(struct cell name)
{
    uint64_t key = name.length;

    for (size_t i = 0; i < name.length; i++)
        key = hash_word(key << 8 | key >> 56,
                        (unsigned char)to_lower(name.text[i]));
    return key;
}

/* Each run of white space, no-break spaces too, becomes one space. */
static struct cell tidy(struct cell name, char out[LONGEST_NAME])
{
    size_t length = 0;

    for (size_t i = 0; i < name.length && length < LONGEST_NAME; i++) {
        const bool no_break =
            i + 1 < name.length && memcmp(name.text + i, "\xc2\xa0", 2) == 0;

        i += no_break;
        if (!no_break && (unsigned char)name.text[i] > ' ')
            out[length++] = name.text[i];
        else if (length > 0 && out[length - 1] != ' ')
            out[length++] = ' ';
    }
    return without_zero_fraction(cell_trim((struct cell){out, length}));
}

uint32_t zones_find(const struct zones *zones, struct cell name)
{
    const uint32_t index = keymap_find(&zones->index, key_of(name));
    char buffer[LONGEST_NAME];

    return index != NO_INDEX
               ? index
               : keymap_find(&zones->index, key_of(tidy(name, buffer)));
}

static bool means_unknown(struct cell name)
{
    static const char *const words[] = {
        "",     "na",  "n/a", "#n/a",    "nan",           "null",
        "none", "\\n", "-",   "unknown", "outside of nyc"};

    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (cell_is(name, words[i]))
            return true;
    return false;
}

uint32_t zones_add(struct zones *zones, struct cell name, struct table *table)
{
    const uint32_t index = zones_find(zones, name);
    char buffer[LONGEST_NAME];

    if (index != NO_INDEX)
        return index;
    name = tidy(name, buffer);
    if (means_unknown(name))
        return NO_INDEX;

    const uint32_t limit = zones->limit ? zones->limit : MOST_ZONES;
    if (zones->count >= limit) {
        (void)FAIL_ROW(table, "more than the limit of %u places", limit);
        return NO_INDEX;
    }
    RESERVE(zones->items, zones->capacity, zones->count + 1U);
    zones->items[zones->count++] =
        (struct zone){.name = format_text("%.*s", (int)name.length, name.text)};
    return keymap_add(&zones->index, key_of(name));
}

struct sortable {
    struct zone zone;
    uint32_t old_index;
};

/* Numbers first, in numeric order. */
static int compare_names(const void *left, const void *right)
{
    const char *a = ((const struct sortable *)left)->zone.name;
    const char *b = ((const struct sortable *)right)->zone.name;
    const size_t a_size = is_digit(*a) ? strlen(a) : SIZE_MAX;
    const size_t b_size = is_digit(*b) ? strlen(b) : SIZE_MAX;

    return a_size != b_size ? COMPARE(a_size, b_size) : strcasecmp(a, b);
}

uint32_t *zones_sort(struct zones *zones)
{
    struct sortable *sorted = allocate(zones->count, sizeof *sorted);
    uint32_t *new_index = allocate(zones->count, sizeof *new_index);

    for (uint32_t i = 0; i < zones->count; i++)
        sorted[i] = (struct sortable){zones->items[i], i};
    qsort(sorted, zones->count, sizeof *sorted, compare_names);
    for (uint32_t i = 0; i < zones->count; i++) {
        zones->items[i] = sorted[i].zone;
        new_index[sorted[i].old_index] = i;
    }
    keymap_renumber(&zones->index, new_index);
    free(sorted);
    return new_index;
}

struct point table_point(struct table *table, int end, bool in_metres)
{
    if (in_metres)
        return (struct point){table_number(table, end + PART_X),
                              table_number(table, end + PART_Y)};
    return (struct point){
        parse_degrees(table->cells[end + PART_LON], &table->dialect),
        parse_degrees(table->cells[end + PART_LAT], &table->dialect)};
}

/* A file with ids and names serves trips that use either. */
static bool read_centre(struct zones *zones, struct table *table)
{
    const struct cell id = table->cells[ROLE_ORIGIN + PART_ZONE];
    const struct cell name = table->cells[ROLE_NAME];
    const struct point centre =
        table_point(table, ROLE_ORIGIN, zones->centres_in_metres);

    if (table_postpone(table) ||
        table->cells[ROLE_ORIGIN +
                     (zones->centres_in_metres ? PART_X : PART_LAT)]
                .length == 0)
        return true;
    if (!(fabs(centre.x) <= (zones->centres_in_metres ? FARTHEST : 180) &&
          fabs(centre.y) <= (zones->centres_in_metres ? FARTHEST : 90)))
        return FAIL_ROW(table, "zone '%.*s' has no readable centre",
                        SHOW_CELL(id));

    const bool by_name =
        zones->count > 0 && !is_digit(zones->items[0].name[0]) &&
        (id.length == 0 || is_digit(*id.text)) && name.length > 0;
    const uint32_t index = zones_add(zones, by_name ? name : id, table);
    if (index == NO_INDEX)
        return true;

    struct zone *zone = &zones->items[index];
    if (!by_name && name.length > 0 && !zone->label)
        zone->label = format_text(
            "%.*s", (int)smaller((double)name.length, LONGEST_NAME), name.text);
    zone->centre = centre;
    zone->sightings = 1;
    return true;
}

bool zones_read_centres(struct zones *zones, const char *path,
                        const struct table_options *options,
                        struct failure *failure)
{
    struct table table;
    const uint32_t in_trips = zones->count;
    bool matched = false;

    for (uint32_t i = 0; i < zones->count; i++)
        zones->items[i].sightings = 0;
    if (table_open(&table, path, ZONE_TABLE, options, failure)) {
        zones->centres_in_metres =
            !has_place(&table.columns, ROLE_ORIGIN, PART_LAT);
        while (table_next(&table))
            read_centre(zones, &table);
    }
    for (uint32_t i = 0; i < in_trips; i++)
        matched |= zones->items[i].sightings > 0;
    return table_close(&table) &&
           (matched ||
            FAIL(failure, "%s: none of its zones is in the trips", table.name));
}
