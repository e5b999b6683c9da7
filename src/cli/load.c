/* From the command line to a scenario. */
#include "config.h"

#include "cli/job.h"

#include "base/memory.h"

#include "cli/complain.h"
#include "cli/convert.h"

#include <stdlib.h>

static void load_travel(struct job *job, const struct table_options *table)
{
    const char *centres = job->arguments->values[OPT_ZONES];
    const char *times = job->arguments->values[OPT_TRAVEL_TIMES];
    struct links *links = times ? allocate(1, sizeof *links) : NULL;
    struct demand *demand = &job->demand;

    if (times && demand->place_kind != ZONE_IDS)
        record_failure(&job->failure,
                       "--travel-times needs trips with zones, and these have "
                       "only coordinates");
    else if (times)
        links_read(links, &demand->zones, times, table, &job->failure);
    job_check(job);
    if (centres && demand->place_kind == ZONE_IDS)
        zones_read_centres(&demand->zones, centres, table, &job->failure);
    else if (centres)
        complain("note: --zones is not used, since the trips have coordinates");
    job_check(job);
    demand_fit_distances(demand);
    travel_build(&job->travel, demand, links,
                 job->arguments->values[option_for(SETTING_SPEED)] != NULL,
                 &job->failure);
    if (links)
        links_free(links);
    free(links);
    job_check(job);
}

void job_load(struct job *job)
{
    const struct arguments *arguments = job->arguments;
    const struct table_options table = table_options_of(job);
    const double warmup = warmup_of(arguments);

    job->scenario =
        (struct scenario){.demand = &job->demand, .travel = &job->travel};
    load_trips(job, &table);
    choose_period(job, warmup);
    load_travel(job, &table);
    job->scenario.grouping = grouping_of(&job->scenario.period, &job->travel);
    if (arguments->values[OPT_FLEET]) {
        roster_read(&job->roster, arguments->values[OPT_FLEET], &job->demand,
                    &table, &job->failure);
        job->scenario.roster = &job->roster;
        job_check(job);
    }
}
