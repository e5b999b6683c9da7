#include "config.h"

#include "cli/commands.h"

#include "cli/complain.h"
#include "cli/convert.h"
#include "cli/job.h"
#include "output/fleet_files.h"
#include "output/shifts.h"
#include "output/verdict.h"

#include <stdlib.h>

static struct timetable read_lengths(const struct arguments *arguments)
{
    const struct setting_list list = option_list(
        arguments, OPT_SHIFT_LENGTH, (struct domain){DURATION, HOUR, DAY});
    struct timetable timetable = {.length_count = list.count};

    if (list.count > MOST_LENGTHS)
        die_of_usage(arguments,
                     "--shift-length has more than the limit of %d values",
                     MOST_LENGTHS);
    for (size_t i = 0; i < list.count; i++)
        timetable.lengths[i] = round(list.values[i]);
    free(list.values);
    return timetable;
}

/* With no plan, there is nothing to write. */
static void check_plan(struct job *job, const struct shift_plan *plan)
{
    job_check(job);
    if (plan->reached)
        return;

    const struct findings flat = {
        .setup = &job->setup, .grid = &job->grid, .sizings = &plan->flat};
    char *verdict =
        plan->flat.reached ? plan_failure(plan) : sizing_verdict(&flat, 0);
    record_failure(&job->failure, "%s", verdict);
    free(verdict);
    job_check(job);
}

static int perform(const struct arguments *arguments)
{
    struct shift_plan plan = {.timetable = read_lengths(arguments)};
    struct job job;

    job_begin(&job, arguments);

    struct sizing_task task = sizing_task_of(&job, 0);
    task.strictness.every_hour = true;
    task.watchers.profiles_taxis = job.outputs.files[REPORT_OUTPUT] != NULL;
    shifts_perform(&plan, &job.study, &task);
    check_plan(&job, &plan);
    if (job.outputs.files[FLEET_OUTPUT])
        put_fleet_file(job.outputs.files[FLEET_OUTPUT], &plan);
    job_finish(&job, &(struct findings){.setup = &job.setup,
                                        .grid = &job.grid,
                                        .run = &plan.detail,
                                        .plan = &plan});
    shift_plan_free(&plan);
    return EXIT_SUCCESS;
}

const struct command shifts_command = {
    .id = SHIFTS,
    .name = "shifts",
    .operands = "[TRIPS...]",
    .summary = "plan the daily shifts that meet a target in the fewest hours",
    .example =
        "taxisim shifts trips.csv --shift-length 8h,10h --write-fleet plan.csv",
    .main_options =
        "shift-length share within cost-per-hour zones write-fleet report",
    .perform = perform,
};
