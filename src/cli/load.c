/* From the command line to a scenario. */
#include "config.h"

#include "cli/job.h"

#include "base/memory.h"
#include "cli/complain.h"
#include "fleet/distance.h"

#include <stdlib.h>

static void check_zones(struct job *job, const char *path)
{
    const struct zones *zones = &job->demand.zones;
    struct box map = EMPTY_BOX;

    for (uint32_t i = 0; i < zones->count && !zones->centres_in_metres; i++)
        if (zones->items[i].sightings > 0)
            box_include(&map, zones->items[i].centre);
    demand_check_map(&job->demand, map, path, &job->failure);
    demand_check_centres(&job->demand, path, &job->failure);
    job_check(job);
}

static void load_streets(struct job *job, struct street_map *streets,
                         const struct table_options *table)
{
    const char *path = job->arguments->values[OPT_ROADS];
    struct box map = EMPTY_BOX;

    if (!osm_read(streets, path, table->progress, &job->failure))
        return;
    for (size_t i = 0; i < streets->waypoint_count; i++)
        box_include(&map, streets->points[streets->waypoints[i]]);
    demand_check_map(&job->demand, map, path, &job->failure);
}

/* These only name and draw places, so the job goes on without them. */
static void load_outlines(struct job *job, const char *path,
                          const struct table_options *table)
{
    struct demand *demand = &job->demand;
    struct zones *zones = &demand->zones;
    struct failure failure = {0};
    const bool is_read = zones_read_centres(zones, path, table, &failure);

    check_zones(job, path);
    if (is_read && zones->has_outlines &&
        zones->centres_in_metres == (demand->place_kind == METRES))
        return;

    char *note = format_text(
        "note: --zones is not used, since the trips have coordinates and %s%s",
        has_failed(&failure) ? "it cannot be read: "
                             : "it has no outlines in the same units",
        failure.message);
    complain(note);
    free(note);
    zones_free(zones);
    *zones = (struct zones){0};
}

static void load_travel(struct job *job, const struct table_options *table)
{
    const char *const *values = job->arguments->values;
    const char *centres = values[OPT_ZONES];
    const char *times = values[OPT_TRAVEL_TIMES];
    struct demand *demand = &job->demand;
    struct links links = {0};
    struct street_map streets = {0};
    const struct travel_input input = {
        .links = times ? &links : NULL,
        .streets = values[OPT_ROADS] ? &streets : NULL,
        .speed_given = values[option_for(SETTING_SPEED)] != NULL,
        .first = job->scenario.period.first,
        .end = job->scenario.period.end};

    if (times && !centres && demand->place_kind != ZONE_IDS)
        record_failure(&job->failure,
                       "the trips have only coordinates, so --travel-times "
                       "needs its places' positions in --zones");
    else if (times)
        links_read(&links, &demand->zones, times, table, &job->failure);
    job_check(job);
    if (centres && (times || demand->place_kind == ZONE_IDS)) {
        zones_read_centres(&demand->zones, centres, table, &job->failure);
        check_zones(job, centres);
    } else if (centres) {
        load_outlines(job, centres, table);
    }
    demand_fit_distances(demand);
    if (input.streets)
        load_streets(job, &streets, table);
    if (!has_failed(&job->failure))
        travel_build(&job->travel, demand, &input, &job->failure);
    links_free(&links);
    street_map_free(&streets);
    job_check(job);
}

static void load_rosters(struct job *job, const struct table_options *table)
{
    const size_t count = job->arguments->fleet_count;

    job->rosters = allocate(count + 1, sizeof *job->rosters);
    job->scenario.rosters = job->rosters;
    job->scenario.roster_count = count;
    for (size_t i = 0; i < count; i++) {
        roster_read(&job->rosters[i], job->arguments->fleets[i], &job->demand,
                    table, &job->failure);
        job_check(job);
    }
}

bool works_daily_shifts(const struct job *job)
{
    for (size_t i = 0; i < job->scenario.roster_count; i++)
        if (has_daily_shifts(&job->rosters[i]))
            return true;
    return job->arguments->command->id == SHIFTS;
}

/* A fleet file says where each taxi starts, unless its shifts go round. */
static bool starts_idle(const struct job *job)
{
    return job->scenario.roster_count > 0 && !works_daily_shifts(job);
}

void job_load(struct job *job)
{
    const struct arguments *arguments = job->arguments;
    const struct table_options table = table_options_of(job);
    const double warmup = warmup_of(arguments);

    job->scenario =
        (struct scenario){.demand = &job->demand, .travel = &job->travel};
    load_program(job);
    load_trips(job, &table);
    choose_period(job, warmup);
    load_travel(job, &table);
    job->scenario.streets = learn_street_lengths(&job->travel);
    load_rosters(job, &table);
    if (isnan(warmup) && starts_idle(job))
        choose_period(job, 0);
    load_sites(job, &table);
    job->scenario.grouping = grouping_of(&job->scenario.period, &job->travel);
}
