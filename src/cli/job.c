#include "config.h"

#include "cli/job.h"

#include "base/memory.h"
#include "base/order.h"
#include "cli/complain.h"
#include "cli/convert.h"
#include "fleet/distance.h"
#include "fleet/duty.h"
#include "fleet/recorded.h"
#include "fleet/requests.h"
#include "output/data.h"
#include "output/report/report.h"
#include "policy/rules.h"

#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_THREADS = 1024, NAMED_FILES = 3 };
#define TAXIS_PER_PEAK_RIDE 1.5
#define MOST_REQUESTS 2e9

/* A shared ride has no record, so a fair comparison models all the others. */
static void model_rides_if_shared(struct grid *grid,
                                  const struct arguments *arguments)
{
    const struct setting_list *rules = &grid->lists[SETTING_DISPATCH];
    struct setting_list *rides = &grid->lists[SETTING_RIDES];

    for (size_t i = 0; i < rules->count; i++) {
        const struct rule *rule =
            rule_for(SETTING_DISPATCH, (size_t)rules->values[i]);

        if (!rule->shares_rides)
            continue;
        if (arguments->values[option_for(SETTING_RIDES)] &&
            (rides->count > 1 || rides->values[0] != RIDES_MODELLED))
            die_of_usage(arguments,
                         "--dispatch %s needs --rides modelled, since no file "
                         "records the rides that it makes",
                         rule->name);
        rides->values[0] = RIDES_MODELLED;
    }
}

static void read_grid(struct grid *grid, const struct arguments *arguments)
{
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        const enum option_id option = option_for(setting);
        const char *text = arguments->values[option];

        if (text && strpbrk(text, ",:") &&
            !(arguments->command->id & (SIZE | SWEEP)))
            die_of_usage(
                arguments, "%s takes one value for --%s, not '%s'%s",
                arguments->command->name, option_kind(option).name, text,
                arguments->command->id == RUN ? "; sweep compares several"
                                              : "");

        const bool is_moot =
            setting_kinds[setting].is_electric && !has_plugs(arguments);
        grid->lists[setting] =
            option_text(arguments, option) && !is_moot
                ? option_list(arguments, option, setting_kinds[setting].domain)
                : list_of_one(NAN);
    }
    if (arguments->values[OPT_DISPATCH_PROGRAM])
        grid->lists[SETTING_DISPATCH].values[0] =
            choice_value(SETTING_DISPATCH, program_rule.name);
    model_rides_if_shared(grid, arguments);
    grid->replications = arguments->command->id & (RUN | BOUND) ? 1 : 10;
    if (arguments->values[OPT_REPLICATIONS])
        grid->replications = (size_t)option_value(
            arguments, OPT_REPLICATIONS, (struct domain){WHOLE, 1, MOST_RUNS});
    if (arguments->fleet_count > 1 && arguments->command->id == RUN)
        die_of_usage(arguments,
                     "run takes one --fleet; sweep compares several");
    if (arguments->fleet_count > MOST_FLEETS)
        die_of_usage(arguments,
                     "there are more than the limit of %d fleet files",
                     MOST_FLEETS);
    if ((double)grid_runs(grid) * larger((double)arguments->fleet_count, 1) >
        MOST_RUNS)
        die_of_usage(
            arguments,
            "the settings and replications make more than the limit of %d runs",
            MOST_RUNS);
    if (grid_size(grid) > 1 &&
        (arguments->values[OPT_RIDERS] || arguments->values[OPT_EVENTS] ||
         arguments->values[OPT_VEHICLES]))
        die_of_usage(
            arguments,
            "--riders, --events and --vehicles follow one setting, not a list");
}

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

static void refuse_together(const struct arguments *arguments, enum option_id a,
                            enum option_id b)
{
    if (arguments->values[a] && arguments->values[b])
        die_of_usage(arguments, "--%s and --%s cannot be used together",
                     option_kind(a).name, option_kind(b).name);
}

static char *name_source(const struct arguments *arguments)
{
    struct record names = {0};

    for (size_t i = 0; i < arguments->file_count && i < NAMED_FILES; i++) {
        const char *name = source_name(arguments->files[i]);

        /* A forwarded report has no need of the sender's folders. */
        record_clause(&names, "", "%s",
                      strrchr(name, '/') ? strrchr(name, '/') + 1 : name);
    }
    if (arguments->file_count > NAMED_FILES)
        record_clause(&names, "", "and %zu more",
                      arguments->file_count - NAMED_FILES);

    char *source =
        names.count ? format_text("%s", names.fields[0].value) : NULL;
    record_clear(&names);
    return source;
}

static void settle_distances(struct job *job)
{
    double *circuity = job->grid.lists[SETTING_CIRCUITY].values;
    const double learned = job->scenario.streets.circuity;

    if (isnan(*circuity) && needs_circuity(&job->travel))
        *circuity = isnan(learned) ? ASSUMED_CIRCUITY : learned;
    if (job->arguments->values[option_for(SETTING_COST_PER_KM)] &&
        !job->scenario.streets.are_mapped)
        record_failure(
            &job->failure,
            "--cost-per-km needs the lengths of drives, and nothing says where "
            "these places lie; give their positions with --zones");
    job_check(job);
}

static bool may_replicate_less(const struct arguments *arguments)
{
    return arguments->command->id == SIZE &&
           !arguments->values[OPT_REPLICATIONS];
}

static void describe_setup(struct job *job)
{
    const struct arguments *arguments = job->arguments;
    const struct setting_list *scales = &job->grid.lists[SETTING_SCALE];
    double *taxis = job->grid.lists[SETTING_TAXIS].values;
    double *boarding = job->grid.lists[SETTING_BOARDING].values;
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
        .fleet_is_derived = arguments->command->id & (RUN | SWEEP) &&
                            !arguments->values[option_for(SETTING_TAXIS)] &&
                            !arguments->values[OPT_FLEET],
    };

    for (size_t i = 0; i < scales->count; i++)
        if (scales->values[i] * (double)job->scenario.period.count >
            MOST_REQUESTS)
            die_of_usage(
                arguments,
                "--scale %g makes more than the limit of 2 billion requests",
                scales->values[i]);
    if (isnan(*boarding))
        *boarding = recorded_boarding_in(&job->scenario.period);
    for (size_t i = 0; i < arguments->fleet_count; i++)
        grid_add_fleet(&job->grid, arguments->fleets[i],
                       most_on_duty(&job->rosters[i], &job->scenario.period));
    if (provenance.fleet_is_derived) {
        const struct settings first = grid_variant(&job->grid, 0);
        const struct settings settings =
            run_of(&first, job->study.seed, 0).settings;

        *taxis = clamp(
            ceil(TAXIS_PER_PEAK_RIDE * peak_rides(&job->scenario, &settings)),
            1, MOST_TAXIS);
    }
    setup_write(&job->setup, &job->scenario, &job->grid, &provenance);
    free(source);
}

static void start_logs(struct job *job)
{
    FILE *const *files = job->outputs.files;

    job->rider_log =
        (struct rider_log){.out = files[RIDERS_OUTPUT], .demand = &job->demand};
    job->event_log = (struct event_log){files[EVENTS_OUTPUT], &job->demand};
    if (files[RIDERS_OUTPUT]) {
        job->logs[0] = rider_log_begin(&job->rider_log);
        job->observers = &job->logs[0];
    }
    if (files[EVENTS_OUTPUT]) {
        job->logs[1] = event_log_begin(&job->event_log);
        job->logs[1].next = job->observers;
        job->observers = &job->logs[1];
    }
    if (files[VEHICLES_OUTPUT]) {
        job->logs[2] =
            vehicle_log_begin(&job->vehicle_log, &job->scenario.period);
        job->logs[2].next = job->observers;
        job->observers = &job->logs[2];
    }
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
    refuse_together(arguments, OPT_FLEET, option_for(SETTING_TAXIS));
    refuse_together(arguments, option_for(SETTING_SPEED), OPT_TRAVEL_TIMES);
    refuse_together(arguments, option_for(SETTING_DISPATCH),
                    OPT_DISPATCH_PROGRAM);
    refuse_together(arguments, OPT_ROADS, OPT_TRAVEL_TIMES);
    refuse_together(arguments, option_for(SETTING_CIRCUITY), OPT_ROADS);
    refuse_together(arguments, option_for(SETTING_CIRCUITY), OPT_TRAVEL_TIMES);
    refuse_together(arguments, option_for(SETTING_PLUGS), OPT_CHARGERS);
    refuse_together(arguments, OPT_SHARD, OPT_REPORT);
    read_grid(&job->grid, arguments);
    check_electric_options(job);
    job->study = (struct study){&job->scenario, option_seed(arguments),
                                count_threads(arguments), NULL, &job->failure};
    open_outputs(&job->outputs, arguments);
    job->study.progress = meter_start(&job->meter);
    job_load(job);
    settle_distances(job);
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
    free(job->rider_log.ring);
    setup_free(&job->setup);
    rosters_free(job->rosters, job->scenario.roster_count);
    free(job->scenario.sites.sites);
    stations_free(&job->stations);
    grouping_free(&job->scenario.grouping);
    travel_free(&job->travel);
    demand_free(&job->demand);
    grid_free(&job->grid);
}
