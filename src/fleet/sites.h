/* Where the plugs are: as a file says, or where rides end. */
#ifndef FLEET_SITES_H
#define FLEET_SITES_H

#include "fleet/period.h"
#include "fleet/settings.h"
#include "input/stations.h"
#include "travel/travel.h"

/* Plugs of one power, with one queue. */
struct site {
    struct spot spot;
    uint32_t plugs;
    double kw;
    const char *name; /* or null */
};

/* What runs make their sites from. Start as {0}; free it when done. */
struct site_map {
    struct site *sites;
    size_t count;
    /* By site: the driving that ends near it. Null if a file gave the plugs. */
    double *metres;
    double metres_an_hour; /* that the fleet drives as the run starts */
};

struct scenario;

/* With no stations, the sites are where rides end. */
struct site_map map_sites(const struct scenario *scenario,
                          const struct stations *stations);
void site_map_free(struct site_map *map);
/* The sites of an electric run, of which there is at least one. Free them. */
struct site *sites_for(const struct site_map *map,
                       const struct settings *settings, size_t *count);
uint64_t site_map_fingerprint(uint64_t hash, const struct site_map *map);

#endif
