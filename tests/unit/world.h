/* Scenarios made from CSV text, and a recording of what happens in them. */
#ifndef TESTS_WORLD_H
#define TESTS_WORLD_H

#include "test.h"

#include "fleet/simulate.h"

/* Rules, by their places in the table of rules. */
enum { NEAREST, FIFO, BATCH, DISPATCH_RULES };
enum { TOWARD_DEMAND, STAY };

struct settings plain_settings(double taxis, double patience, double within);

/* Write the files that are wanted to these streams, then load. */
struct world {
    FILE *trips, *fleet, *links;
    char paths[3][32];
    struct demand demand;
    struct travel travel;
    struct roster roster;
    struct scenario scenario;
    struct failure failure;
};

struct world *world_new(void);
bool world_load(struct world *world);
void world_free(struct world *world);

/* Gives it a period of all its trips. Free its grouping when done. */
void scenario_cover(struct scenario *scenario, double warmup);

struct recording {
    struct result result;
    struct outcome *outcomes; /* by number */
    struct state_change *changes;
    size_t outcome_count, change_count, outcome_capacity, change_capacity;
};

struct recording world_run(const struct world *world,
                           const struct settings *settings, bool with_changes);
struct recording world_run_with(const struct world *world, struct run run,
                                bool with_changes);
void recording_free(struct recording *recording);

/* A small random city with many ties in time and place, by its case number. */
enum world_kind { GRID_WORLD, ROAD_WORLD, ZONE_WORLD };
enum { ROAD_NODES = 30, LONGEST_ROAD = 180 };

struct world *random_world(enum world_kind kind, uint64_t number,
                           struct settings *settings);

/* By a plain formula if a speed is given, and else by the travel model. */
double drive_between(const struct world *world, const struct settings *settings,
                     struct spot from, struct spot to, double time);

struct spot spot_of(const struct world *world, struct place place);

#endif
