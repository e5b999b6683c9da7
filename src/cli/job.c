#include "config.h"

#include "cli/job.h"

#include "base/memory.h"
#include "base/order.h"
#include "cli/complain.h"
#include "cli/convert.h"
#include "output/data.h"
#include "output/report/report.h"

#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_THREADS = 1024, NAMED_FILES = 3 };

static size_t count_threads(const struct arguments *arguments)
{
    if (arguments->values[OPT_JOBS])
        return (size_t)option_value(arguments, OPT_JOBS,
                                    (struct domain){WHOLE, 1, MOST_THREADS});
#ifdef HAVE_SCHED_GETAFFINITY
    cpu_set_t allowed; /* a batch scheduler may grant only some of the cores */

    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (size_t)CPU_COUNT(&allowed);
#endif
    return (size_t)clamp((double)sysconf(_SC_NPROCESSORS_ONLN), 1,
                         MOST_THREADS);
}

/* Null for the built-in city. */
static char *name_source(const struct arguments *arguments)
{
    char *names = NULL;

    for (size_t i = 0; i < arguments->file_count && i < NAMED_FILES; i++)
        append_text(&names, "%s%s", i ? "; " : "",
                    without_folders(source_name(arguments->files[i])));
    if (arguments->file_count > NAMED_FILES)
        append_text(&names, "; and %zu more",
                    arguments->file_count - NAMED_FILES);
    return names;
}

static bool may_replicate_less(const struct arguments *arguments)
{
    return arguments->command->id == SIZE &&
           !arguments->values[OPT_REPLICATIONS];
}

static void describe_setup(struct job *job)
{
    const struct arguments *arguments = job->arguments;
    char *source = name_source(arguments);
    const struct provenance provenance = {
        .source = source,
        .from = arguments->values[OPT_FROM],
        .to = arguments->values[OPT_TO],
        .days = arguments->values[OPT_DAYS],
        .longest_ride = longest_ride_of(arguments),
        .seed = job->study.seed,
        .may_replicate_less = may_replicate_less(arguments),
        .is_bound = arguments->command->id == BOUND,
        .has_daily_shifts = works_daily_shifts(job),
        .fleet_is_derived = is_fleet_derived(arguments),
    };

    setup_write(&job->setup, &job->scenario, &job->grid, &provenance);
    free(source);
}

static void add_log(struct job *job, struct observer log)
{
    log.next = job->observers;
    job->logs[job->log_count] = log;
    job->observers = &job->logs[job->log_count++];
}

static void start_logs(struct job *job)
{
    FILE *const *files = job->outputs.files;

    if (files[RIDERS_OUTPUT])
        add_log(job, rider_log_begin(&job->rider_log, files[RIDERS_OUTPUT],
                                     &job->demand));
    if (files[EVENTS_OUTPUT])
        add_log(job, event_log_begin(&job->event_log, files[EVENTS_OUTPUT],
                                     &job->demand));
    if (files[VEHICLES_OUTPUT])
        add_log(job,
                vehicle_log_begin(&job->vehicle_log, &job->scenario.period));
    if (files[SKIPPED_OUTPUT])
        put_flawed_rows(files[SKIPPED_OUTPUT], &job->demand);
}

enum result_format format_of(const struct arguments *arguments)
{
    return (enum result_format)option_choice(arguments, OPT_FORMAT);
}

void job_begin(struct job *job, const struct arguments *arguments)
{
    *job = (struct job){.arguments = arguments, .format = format_of(arguments)};
    read_settings(&job->grid, arguments);
    check_electric_options(job);
    job->study = (struct study){&job->scenario, option_seed(arguments),
                                count_threads(arguments), NULL, &job->failure};
    open_outputs(&job->outputs, arguments);
    job->study.progress = meter_start(&job->meter);
    job_load(job);
    derive_settings(job);
    describe_setup(job);
    start_logs(job);
}

void job_check(struct job *job)
{
    if (!has_failed(&job->failure))
        return;
    meter_stop(&job->meter);
    die(&job->failure);
}

struct sizing_task sizing_task_of(const struct job *job, size_t variant)
{
    const char *const *values = job->arguments->values;

    return (struct sizing_task){
        .variant = grid_variant(&job->grid, variant),
        .replications = job->grid.replications,
        .strictness = {values[OPT_EVERY_HOUR] != NULL,
                       values[OPT_EVERY_DAY] != NULL,
                       values[OPT_EVERY_ZONE] != NULL},
        .watchers.observers = job->observers,
        .may_confirm_briefly = may_replicate_less(job->arguments),
    };
}

void put_findings(const struct outputs *outputs, enum result_format format,
                  const struct findings *findings, const char *command)
{
    FILE *out = outputs->files[MAIN_OUTPUT];
    const struct terminal terminal = describe_terminal(out);

    if (outputs->files[REPORT_OUTPUT])
        put_report(outputs->files[REPORT_OUTPUT], findings, command);
    if (format == FORMAT_JSON)
        put_findings_json(out, findings);
    else if (format == FORMAT_CSV)
        put_findings_csv(out, findings);
    else
        put_findings_text(&terminal, findings);
}

void job_finish(struct job *job, const struct findings *findings)
{
    meter_stop(&job->meter);
    if (findings)
        put_findings(&job->outputs, job->format, findings,
                     job->arguments->line);
    if (findings && job->outputs.files[VEHICLES_OUTPUT]) {
        const struct detail *detail = detail_for(findings, 0);

        vehicle_log_end(
            &job->vehicle_log, job->outputs.files[VEHICLES_OUTPUT],
            count_vehicles(detail->breakdown.scenario, &detail->variant));
    }
    commit_outputs(&job->outputs);
    rider_log_free(&job->rider_log);
    setup_free(&job->setup);
    rosters_free(job->rosters, job->scenario.roster_count);
    site_map_free(&job->scenario.sites);
    stations_free(&job->stations);
    grouping_free(&job->scenario.grouping);
    travel_free(&job->travel);
    demand_free(&job->demand);
    grid_free(&job->grid);
}
