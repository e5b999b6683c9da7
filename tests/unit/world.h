/* Scenarios made from CSV text, and a recording of what happens in them. */
#ifndef TESTS_WORLD_H
#define TESTS_WORLD_H

#include "test.h"

#include "fleet/simulate.h"

enum { NEAREST, FIFO, BATCH };

/* Write the files that are wanted to these streams, then load. */
struct world {
    FILE *trips, *fleet, *links;
    char paths[3][32];
    struct demand demand;
    struct space space;
    struct roster roster;
    struct scenario scenario;
    struct failure failure;
};

struct world *world_new(void);
bool world_load(struct world *world);
void world_free(struct world *world);

struct recording {
    struct result result;
    struct outcome *outcomes; /* by number */
    struct state_change *changes;
    size_t outcome_count, change_count, outcome_capacity, change_capacity;
};

struct recording world_run(const struct world *world,
                           const struct fleet_settings *settings,
                           bool with_changes);
void recording_free(struct recording *recording);

/* A small random city with many ties in time and place, by its case number. */
enum world_kind { GRID_WORLD, ROAD_WORLD, ZONE_WORLD };
enum { ROAD_NODES = 30 };

struct world *random_world(enum world_kind kind, uint64_t number,
                           struct fleet_settings *settings);

#endif
