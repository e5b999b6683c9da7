/* From the command line to a scenario. */
#include "config.h"

#include "cli/job.h"

#include "base/memory.h"
#include "base/order.h"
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

static double option_time(const struct job *job, enum option_id id,
                          double otherwise)
{
    const char *text = job->arguments->values[id];
    const struct demand *demand = &job->demand;
    struct dialect dialect = {.decimal_mark = '.',
                              .date_order = demand->date_order};

    if (!text)
        return otherwise;

    struct moment moment = parse_moment(cell_of(text), &dialect);
    if (isnan(moment.seconds))
        moment = (struct moment){
            .seconds = parse_duration(cell_of(text), 1, &dialect)};
    if (isnan(moment.seconds) || dialect.unsure_of_date ||
        (moment.kind == CALENDAR_TIME && demand->clock != CALENDAR_TIME))
        die_of_usage(
            job->arguments,
            "--%s takes a time on the trips' clock, such as %s, not '%s'",
            option_kind(id).name,
            demand->clock == CALENDAR_TIME
                ? "2020-10-05, '2020-10-05 08:00' or 08:00"
                : "3600, 8h or 08:00",
            text);
    /* On a calendar, a plain duration counts from the first request. */
    if (moment.kind == PLAIN_SECONDS && demand->clock == CALENDAR_TIME)
        return demand->trips[0].time + moment.seconds;
    return demand_time(demand, moment);
}

static void choose_period(struct job *job, double warmup)
{
    const struct demand *demand = &job->demand;
    const double from = option_time(job, OPT_FROM, demand->trips[0].time);
    const double to = option_time(job, OPT_TO, INFINITY);
    const struct scenario scenario = {
        .demand = demand,
        .travel = &job->travel,
        .first = demand_find(demand, from),
        .end = demand_find(demand, to),
        .start = larger(from, FIRST_MIDNIGHT),
        .warmup = warmup,
        .spread = job->arguments->values[OPT_NO_SPREAD] ? 0 : demand->tick,
    };

    if (job->arguments->values[OPT_FROM] && to <= from)
        die_of_usage(job->arguments, "--to must be later than --from");
    if (scenario.first >= scenario.end ||
        demand->trips[scenario.end - 1].time + scenario.spread <
            scenario.start + warmup)
        record_failure(
            &job->failure,
            "no request is left after --from, --to and --warmup; the trips run "
            "from %s to %s",
            say_moment(demand, demand->trips[0].time).text,
            say_moment(demand, demand->trips[demand->count - 1].time).text);
    job->scenario = scenario;
    job_check(job);
}

void job_load(struct job *job)
{
    const struct arguments *arguments = job->arguments;
    const struct table_options table = table_options_of(job);
    const double warmup =
        option_value(arguments, OPT_WARMUP, (struct domain){DURATION, 0, 1e11});

    load_trips(job, &table);
    choose_period(job, warmup);
    load_travel(job, &table);
    if (arguments->values[OPT_FLEET]) {
        roster_read(&job->roster, arguments->values[OPT_FLEET], &job->demand,
                    &table, &job->failure);
        job->scenario.roster = &job->roster;
        job_check(job);
    }
}
