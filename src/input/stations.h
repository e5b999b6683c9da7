/* A file of charging sites. */
#ifndef INPUT_STATIONS_H
#define INPUT_STATIONS_H

#include "input/demand.h"

enum { MOST_PLUGS = 1000000, MOST_STATIONS = 100000, MOST_KW = 10000 };
#define LEAST_KW 0.1

/* Plugs of one power in one place. A row may have several such, or none. */
struct station {
    struct place place;
    uint32_t row;
    uint32_t plugs;
    double kw;  /* NaN if not given */
    char *name; /* or null */
};

/* Start as {0}. They are in the order of the file. */
struct stations {
    struct station *items;
    size_t count, capacity;
    double plugs; /* in all */
};

/* `demand` is clean: it gives the kind of place. */
bool stations_read(struct stations *stations, const char *path,
                   const struct demand *demand,
                   const struct table_options *options,
                   struct failure *failure);
void stations_free(struct stations *stations);

#endif
