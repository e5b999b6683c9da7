/* Named places, and what is known of where they lie. */
#ifndef INPUT_ZONES_H
#define INPUT_ZONES_H

#include "base/geo.h"
#include "base/keymap.h"
#include "input/table.h"

enum { MOST_ZONES = 5000 };

struct zone {
    char *name;
    char *label;         /* a name for people, where `name` is a number */
    struct point centre; /* meaningful if there are sightings */
    size_t sightings;
};

/* Start as {0}. */
struct zones {
    struct zone *items;
    size_t capacity;
    uint32_t count;
    uint32_t limit;         /* on `count`; 0 means MOST_ZONES */
    bool centres_in_metres; /* and not longitude and latitude */
    struct keymap index;
};

void zones_free(struct zones *zones);

/* Letter case does not matter, and "7.0" is "7". NO_INDEX if there is none. */
uint32_t zones_find(const struct zones *zones, struct cell name);
/* NO_INDEX for a name such as "" or "NA", or past the limit, which fails. */
uint32_t zones_add(struct zones *zones, struct cell name, struct table *table);
/* Renumbers the zones by name. Gives each old index's new one, to be freed. */
uint32_t *zones_sort(struct zones *zones);

/* Adds the centres in a file to the zones. */
bool zones_read_centres(struct zones *zones, const char *path,
                        const struct table_options *options,
                        struct failure *failure);

/* The coordinates at one end of a table's current row, or NaN. */
struct point table_point(struct table *table, int end, bool in_metres);

#endif
