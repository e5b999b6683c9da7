/* What the commands that read trips share: options, input and output. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "cli/meter.h"
#include "cli/outfile.h"
#include "output/logs.h"
#include "output/vehicles.h"

enum result_format { FORMAT_TEXT, FORMAT_JSON, FORMAT_CSV };

struct job {
    const struct arguments *arguments;
    enum result_format format;
    struct grid grid;
    struct outputs outputs;
    struct meter meter;
    struct failure failure;

    struct demand demand;
    struct travel travel;
    struct roster *rosters;
    struct stations stations;
    struct scenario scenario;
    struct study study;
    struct setup setup;

    struct rider_log rider_log;
    struct event_log event_log;
    struct vehicle_log vehicle_log;
    struct observer logs[3];
    size_t log_count;
    const struct observer *observers; /* for the run that the logs follow */
};

/* Checks the options, opens the outputs and loads the input; or exits. */
void job_begin(struct job *job, const struct arguments *arguments);
/* Exits if the job has failed. */
void job_check(struct job *job);
struct sizing_task sizing_task_of(const struct job *job, size_t variant);
/* Writes the findings, unless null; commits every output and frees the job. */
void job_finish(struct job *job, const struct findings *findings);

/* For merge too, which has no job. */
enum result_format format_of(const struct arguments *arguments);
void put_findings(const struct outputs *outputs, enum result_format format,
                  const struct findings *findings, const char *command);

/* settings.c: each exits on a failure. */
void read_settings(struct grid *grid, const struct arguments *arguments);
/* Fills in those whose defaults come from the input. */
void derive_settings(struct job *job);
/* Whether the number of taxis is one of those. */
bool is_fleet_derived(const struct arguments *arguments);
/* Refuses a list of a setting that a file overrides in every row. */
void refuse_futile_list(const struct job *job, enum setting setting,
                        const char *file);

/* load.c: fills in the demand, travel, roster and scenario; or exits. */
void job_load(struct job *job);
/* Whether some of the taxis do, by a fleet file or by a plan. */
bool works_daily_shifts(const struct job *job);

/* program.c: fills in the scenario's dispatch program, if any; or exits. */
void load_program(struct job *job);

/* plugs.c: each exits on a failure. The first needs only the grid. */
void check_electric_options(const struct job *job);
/* Fills in the scenario's sites, if the fleet has batteries. */
void load_sites(struct job *job, const struct table_options *table);

static inline bool has_plugs(const struct arguments *arguments)
{
    return arguments->values[OPT_CHARGERS] ||
           arguments->values[option_for(SETTING_PLUGS)];
}

/* period.c: each exits on a failure. The warm-up is NaN if automatic. */
double warmup_of(const struct arguments *arguments);
void choose_period(struct job *job, double warmup);

/* trips.c: each exits on a failure. */
struct table_options table_options_of(struct job *job);
void load_trips(struct job *job, const struct table_options *table);
struct city city_of(const struct arguments *arguments);
double longest_ride_of(const struct arguments *arguments);

#endif
