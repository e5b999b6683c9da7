/* Named places, and what is known of where they lie. */
#ifndef INPUT_ZONES_H
#define INPUT_ZONES_H

#include "base/keymap.h"
#include "input/table.h"
#include "input/wkt.h"

enum { MOST_ZONES = 5000 };

struct zone {
    char *name;
    char *label;         /* a name for people, where `name` is a number */
    struct point centre; /* meaningful if there are sightings */
    size_t sightings;
    struct outline outline; /* in the centre's units; it may have no rings */
    /*
     * NO_INDEX; or this zone is where trips from that one go when they leave
     * the city. It then has that zone's centre, for want of its own.
     */
    uint32_t outside_of;
};

/* Start as {0}. */
struct zones {
    struct zone *items;
    size_t capacity;
    uint32_t count;
    uint32_t limit;         /* on `count`; 0 means MOST_ZONES */
    bool centres_in_metres; /* and not longitude and latitude */
    bool has_outlines;
    bool are_points; /* such as stops; riders are not scattered round them */
    struct keymap index;

    /* Centres of census tracts, always in degrees. See `struct place`. */
    struct point *tracts;
    size_t tract_count, tract_capacity;
};

void zones_free(struct zones *zones);

/* Letter case does not matter, and "7.0" is "7". NO_INDEX if there is none. */
uint32_t zones_find(const struct zones *zones, struct cell name);
/* The zone whose outline holds a point in its units, or NO_INDEX. */
uint32_t zones_find_at(const struct zones *zones, struct point point);
/* NO_INDEX for a name such as "" or "NA", or past the limit, which fails. */
uint32_t zones_add(struct zones *zones, struct cell name, struct table *table);
/* Adds the zone outside the city that trips from `origin` go to. */
uint32_t zones_add_outside(struct zones *zones, uint32_t origin);
/* Renumbers the zones by name. Gives each old index's new one, to be freed. */
uint32_t *zones_sort(struct zones *zones);

/* zone_file.c: adds the centres and outlines in a file to the zones. */
bool zones_read_centres(struct zones *zones, const char *path,
                        const struct table_options *options,
                        struct failure *failure);

#endif
