#include "config.h"

#include "input/zones.h"

#include "base/memory.h"
#include "base/order.h"

#include <stdlib.h>
#include <strings.h>

enum { LONGEST_NAME = 1000 }; /* bytes; the rest is ignored */

void zones_free(struct zones *zones)
{
    for (uint32_t i = 0; i < zones->count; i++) {
        free(zones->items[i].name);
        free(zones->items[i].label);
        outline_free(&zones->items[i].outline);
    }
    free(zones->tracts);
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

uint32_t zones_find_at(const struct zones *zones, struct point point)
{
    for (uint32_t i = 0; i < zones->count && zones->has_outlines; i++)
        if (outline_holds(&zones->items[i].outline, point))
            return i;
    return NO_INDEX;
}

static uint32_t append(struct zones *zones, struct zone zone)
{
    RESERVE(zones->items, zones->capacity, zones->count + 1U);
    zones->items[zones->count] = zone;
    return zones->count++;
}

uint32_t zones_add(struct zones *zones, struct cell name, struct table *table)
{
    const uint32_t index = zones_find(zones, name);
    char buffer[LONGEST_NAME];

    if (index != NO_INDEX)
        return index;
    name = tidy(name, buffer);
    if (is_missing(name) || cell_is(name, "outside of nyc"))
        return NO_INDEX;

    const uint32_t limit = zones->limit ? zones->limit : MOST_ZONES;
    if (zones->count >= limit) {
        (void)FAIL_ROW(table, "more than the limit of %u places", limit);
        return NO_INDEX;
    }
    keymap_add(&zones->index, key_of(name));
    return append(zones, (struct zone){.name = format_text(
                                           "%.*s", (int)name.length, name.text),
                                       .outside_of = NO_INDEX});
}

uint32_t zones_add_outside(struct zones *zones, uint32_t origin)
{
    const struct zone *from = &zones->items[origin];
    const struct zone outside = {.name =
                                     format_text("outside from %s", from->name),
                                 .centre = from->centre,
                                 .sightings = from->sightings,
                                 .outside_of = origin};
    uint64_t key = key_of(cell_of(outside.name));

    while (keymap_find(&zones->index, key) != NO_INDEX) /* a file's own name */
        key++;
    keymap_add(&zones->index, key);
    return append(zones, outside);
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
