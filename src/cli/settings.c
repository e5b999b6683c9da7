/* From the command line to a grid of settings. */
#include "config.h"

#include "cli/job.h"

#include "base/order.h"
#include "cli/complain.h"
#include "cli/convert.h"
#include "fleet/distance.h"
#include "fleet/duty.h"
#include "fleet/recorded.h"
#include "fleet/requests.h"
#include "output/fleet_files.h"
#include "policy/rules.h"

#define TAXIS_PER_PEAK_RIDE 1.5
#define MOST_REQUESTS 2e9

static void refuse_together(const struct arguments *arguments, enum option_id a,
                            enum option_id b)
{
    if (arguments->values[a] && arguments->values[b])
        die_of_usage(arguments, "--%s and --%s cannot be used together",
                     option_kind(a).name, option_kind(b).name);
}

static void refuse_conflicts(const struct arguments *arguments)
{
    refuse_together(arguments, OPT_FLEET, option_for(SETTING_TAXIS));
    refuse_together(arguments, option_for(SETTING_SPEED), OPT_TRAVEL_TIMES);
    refuse_together(arguments, option_for(SETTING_DISPATCH),
                    OPT_DISPATCH_PROGRAM);
    refuse_together(arguments, OPT_ROADS, OPT_TRAVEL_TIMES);
    refuse_together(arguments, option_for(SETTING_CIRCUITY), OPT_ROADS);
    refuse_together(arguments, option_for(SETTING_CIRCUITY), OPT_TRAVEL_TIMES);
    refuse_together(arguments, option_for(SETTING_PLUGS), OPT_CHARGERS);
    refuse_together(arguments, OPT_SHARD, OPT_REPORT);
}

/* A setting that is not given, and has no default, is NaN. */
static struct setting_list read_list(const struct arguments *arguments,
                                     enum setting setting)
{
    const struct command *command = arguments->command;
    const enum option_id option = option_for(setting);
    const char *text = arguments->values[option];

    if (text && strpbrk(text, ",:") && !(command->id & COMMANDS_WITH_LISTS))
        die_of_usage(arguments, "%s takes one value for --%s, not '%s'%s",
                     command->name, option_kind(option).name, text,
                     command->id == RUN ? "; sweep compares several" : "");
    if (!option_text(arguments, option) ||
        (setting_kinds[setting].is_electric && !has_plugs(arguments)))
        return list_of_one(NAN);
    return option_list(arguments, option, setting_kinds[setting].domain);
}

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

static size_t read_replications(const struct arguments *arguments)
{
    if (arguments->values[OPT_REPLICATIONS])
        return (size_t)option_value(arguments, OPT_REPLICATIONS,
                                    (struct domain){WHOLE, 1, MOST_RUNS});
    return arguments->command->id & (RUN | BOUND) ? 1 : 10;
}

static void check_size(const struct grid *grid,
                       const struct arguments *arguments)
{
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

void read_settings(struct grid *grid, const struct arguments *arguments)
{
    refuse_conflicts(arguments);
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        grid->lists[setting] = read_list(arguments, setting);
    if (arguments->values[OPT_DISPATCH_PROGRAM])
        grid->lists[SETTING_DISPATCH].values[0] =
            choice_value(SETTING_DISPATCH, program_rule.name);
    model_rides_if_shared(grid, arguments);
    grid->replications = read_replications(arguments);
    check_size(grid, arguments);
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

static void check_scales(const struct job *job)
{
    const struct setting_list *scales = &job->grid.lists[SETTING_SCALE];

    for (size_t i = 0; i < scales->count; i++)
        if (scales->values[i] * (double)job->scenario.period.count >
            MOST_REQUESTS)
            die_of_usage(
                job->arguments,
                "--scale %g makes more than the limit of 2 billion requests",
                scales->values[i]);
}

bool is_fleet_derived(const struct arguments *arguments)
{
    return arguments->command->id & (RUN | SWEEP) &&
           !arguments->values[option_for(SETTING_TAXIS)] &&
           !arguments->values[OPT_FLEET];
}

static double derive_fleet(const struct job *job)
{
    const struct settings first = grid_variant(&job->grid, 0);
    const struct settings settings =
        run_of(&first, job->study.seed, 0).settings;

    return clamp(
        ceil(TAXIS_PER_PEAK_RIDE * peak_rides(&job->scenario, &settings)), 1,
        MOST_TAXIS);
}

/* The last night is like the others, so it counts only if taxis use those. */
static double derive_closing(const struct job *job)
{
    const struct setting_list *rules = &job->grid.lists[SETTING_CHARGING];

    if (job->arguments->command->id == SHIFTS || rules->count > 1 ||
        rule_for(SETTING_CHARGING, (size_t)rules->values[0]) != &lull_rule)
        return 0;
    for (size_t i = 0; i < job->arguments->fleet_count; i++)
        if (has_shifts_that_end(&job->rosters[i]))
            return 0;
    return last_night(&job->scenario.period);
}

void refuse_futile_list(const struct job *job, enum setting setting,
                        const char *file)
{
    if (job->grid.lists[setting].count > 1)
        die_of_usage(job->arguments,
                     "the values of --%s would all give one result, since "
                     "every row of %s has its own; take that column out",
                     setting_kinds[setting].option, file);
}

void derive_settings(struct job *job)
{
    const struct arguments *arguments = job->arguments;
    const struct period *period = &job->scenario.period;
    double *boarding = job->grid.lists[SETTING_BOARDING].values;
    double *closed = job->grid.lists[SETTING_CLOSED_FOR].values;

    settle_distances(job);
    check_scales(job);
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        if (share_overridden(&job->scenario, setting) == 1)
            refuse_futile_list(job, setting, "--fleet");
    if (isnan(*boarding))
        *boarding = recorded_boarding_in(period);
    if (isnan(*closed) && has_plugs(arguments))
        *closed = derive_closing(job);
    for (size_t i = 0; i < arguments->fleet_count; i++)
        grid_add_fleet(&job->grid, arguments->fleets[i],
                       most_on_duty(&job->rosters[i], period));
    if (is_fleet_derived(arguments))
        job->grid.lists[SETTING_TAXIS].values[0] = derive_fleet(job);
}
