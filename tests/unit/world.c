#include "world.h"

#include "base/memory.h"
#include "fleet/distance.h"
#include "policy/rules.h"

#include <stdlib.h>
#include <unistd.h>

struct settings plain_settings(double taxis, double patience, double within)
{
    return (struct settings){.values = {[SETTING_TAXIS] = taxis,
                                        [SETTING_REPOSITION] = STAY,
                                        [SETTING_BATCH_INTERVAL] = 45,
                                        [SETTING_PATIENCE] = patience,
                                        [SETTING_WITHIN] = within,
                                        [SETTING_SPEED] = NAN,
                                        [SETTING_SCALE] = 1,
                                        [SETTING_CIRCUITY] = 1,
                                        [SETTING_SHARE] = 0.9,
                                        [SETTING_MAX_LOST] = NAN,
                                        [SETTING_EMPTY_TIME] = 1,
                                        [SETTING_SEATS] = INFINITY,
                                        [SETTING_MAX_DETOUR] = 600,
                                        [SETTING_MAX_DELAY] = INFINITY,
                                        [SETTING_ACCESSIBLE] = NAN}};
}

struct world *world_new(void)
{
    struct world *world = allocate(1, sizeof *world);
    FILE **files[] = {&world->trips, &world->fleet, &world->links};

    for (size_t i = 0; i < COUNT_OF(files); i++) {
        snprintf(world->paths[i], sizeof world->paths[i], "world-XXXXXX");
        *files[i] = fdopen(mkstemp(world->paths[i]), "w");
        ck_assert_ptr_nonnull(*files[i]);
    }
    return world;
}

static bool read_files(struct world *world, bool has_fleet, struct links *links)
{
    const struct trip_options options = {.keep_ids = true,
                                         .has_network = links != NULL};
    struct demand *demand = &world->demand;
    struct failure *failure = &world->failure;

    return demand_read(demand, (const char *[]){world->paths[0]}, 1, &options,
                       failure) &&
           demand_clean(demand, 3 * HOUR, failure) &&
           (!links || links_read(links, &demand->zones, world->paths[2],
                                 &options.table, failure)) &&
           travel_build(&world->travel, demand,
                        &(struct travel_input){.links = links}, failure) &&
           (!has_fleet || roster_read(&world->roster, world->paths[1], demand,
                                      &options.table, failure));
}

void scenario_cover(struct scenario *scenario, double warmup)
{
    scenario->streets = learn_street_lengths(scenario->travel);
    scenario->period = period_of(
        scenario->demand, (struct period_choice){-INFINITY, INFINITY, warmup,
                                                 EVERY_WEEKDAY, false});
    scenario->grouping = grouping_of(&scenario->period, scenario->travel);
}

bool world_load(struct world *world)
{
    const bool has_fleet = ftell(world->fleet) > 0;
    struct links *links =
        ftell(world->links) > 0 ? allocate(1, sizeof *links) : NULL;

    fclose(world->trips);
    fclose(world->fleet);
    fclose(world->links);

    const bool ok = read_files(world, has_fleet, links);
    for (size_t i = 0; i < COUNT_OF(world->paths); i++)
        unlink(world->paths[i]);
    if (links)
        links_free(links);
    free(links);
    world->scenario = (struct scenario){
        .demand = &world->demand,
        .travel = &world->travel,
        .rosters = &world->roster,
        .roster_count = has_fleet,
    };
    if (ok)
        scenario_cover(&world->scenario, 0);
    return ok;
}

void world_free(struct world *world)
{
    free(world->roster.shifts);
    grouping_free(&world->scenario.grouping);
    travel_free(&world->travel);
    demand_free(&world->demand);
    free(world);
}

static void record_outcome(void *context, const struct outcome *outcome)
{
    struct recording *recording = context;

    RESERVE(recording->outcomes, recording->outcome_capacity,
            outcome->request.number + 1U);
    recording->outcomes[outcome->request.number] = *outcome;
    recording->outcome_count++;
}

static void record_change(void *context, const struct state_change *change)
{
    struct recording *recording = context;

    RESERVE(recording->changes, recording->change_capacity,
            recording->change_count + 1);
    recording->changes[recording->change_count++] = *change;
}

struct recording world_run(const struct world *world,
                           const struct settings *settings, bool with_changes)
{
    return world_run_with(
        world,
        (struct run){.settings = *settings, .policy = policy_of(settings)},
        with_changes);
}

struct recording world_run_with(const struct world *world, struct run run,
                                bool with_changes)
{
    struct recording recording = {0};
    struct failure failure = {0};
    const struct observer observer = {.outcome = record_outcome,
                                      .change =
                                          with_changes ? record_change : NULL,
                                      .context = &recording};
    ts_sim *sim = ts_new(0);

    run.observers = &observer;
    ck_assert(simulate(sim, &world->scenario, &run, &failure));
    recording.result = run.result;
    ts_free(sim);
    return recording;
}

void recording_free(struct recording *recording)
{
    free(recording->outcomes);
    free(recording->changes);
}

static int below(ts_rng *rng, int bound)
{
    return (int)ts_below(rng, (uint64_t)bound);
}

static void put_place(FILE *out, enum world_kind kind, ts_rng *rng, int side)
{
    if (kind == GRID_WORLD)
        fprintf(out, ",%d,%d", 240 * below(rng, side), 240 * below(rng, side));
    else
        fprintf(out, ",%d", below(rng, ROAD_NODES));
}

/* A ring with short cuts, one way only, so that some nodes are cut off. */
static void put_roads(FILE *out, ts_rng *rng)
{
    fputs("origin,destination,seconds\n", out);
    for (int i = 0; i < ROAD_NODES; i++) {
        fprintf(out, "%d,%d,%d\n", i, (i + 1) % (ROAD_NODES - 1),
                30 * below(rng, 4));
        fprintf(out, "%d,%d,%d\n", i, below(rng, ROAD_NODES - 1),
                30 + 30 * below(rng, 6));
    }
}

struct world *random_world(enum world_kind kind, uint64_t number,
                           struct settings *settings)
{
    static const double patiences[] = {0, 120, 600, INFINITY};
    static const int fleets[] = {1, 6, 40, 150};
    static const int sides[] = {1, 4, 20};
    struct world *world = world_new();
    ts_rng rng;

    ts_rng_seed(&rng, number, kind);

    const int side = sides[below(&rng, CASES(sides))];
    *settings =
        plain_settings(fleets[number % 4], patiences[number / 4 % 4], 120);
    settings->values[SETTING_BOARDING] = 30 * below(&rng, 2);
    settings->values[SETTING_SPEED] = kind == GRID_WORLD ? 8 : NAN;
    settings->seed = number;
    fputs(kind == GRID_WORLD
              ? "request_time,duration,origin_x,origin_y,dest_x,dest_y"
              : "request_time,duration,origin_zone,dest_zone",
          world->trips);
    for (int i = 0; i < 600; i++) {
        fprintf(world->trips, "\n%d,%d", 30 * below(&rng, 150),
                30 + 30 * below(&rng, 12));
        put_place(world->trips, kind, &rng, i % 2 ? side : 1 + side / 4);
        put_place(world->trips, kind, &rng, side);
    }
    fputs(kind == GRID_WORLD ? "shift_start,shift_end,x,y"
                             : "shift_start,shift_end,zone",
          world->fleet);
    for (int i = 0; i < fleets[number % 4]; i++) {
        if (below(&rng, 2))
            fprintf(world->fleet, "\n%d,%d", 30 * below(&rng, 60),
                    1800 + 30 * below(&rng, 100));
        else
            fputs("\n,", world->fleet);
        put_place(world->fleet, kind, &rng, side);
    }
    if (kind == ROAD_WORLD)
        put_roads(world->links, &rng);
    ck_assert_msg(world_load(world), "%s", world->failure.message);
    return world;
}

double drive_between(const struct world *world, const struct settings *settings,
                     struct spot from, struct spot to, double time)
{
    const double given = settings->values[SETTING_SPEED];

    if (isnan(given))
        return travel_drive(&world->travel, &from, &to, time).seconds;

    const double x = from.point.x - to.point.x;
    const double y = from.point.y - to.point.y;
    return sqrt(x * x + y * y) / given;
}

struct spot spot_of(const struct world *world, struct place place)
{
    return world->travel.model->locate(&world->travel, place,
                                       (struct stream){0});
}
