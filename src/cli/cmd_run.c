#include "config.h"

#include "cli/commands.h"

#include "cli/job.h"

#include <stdlib.h>

static int perform(const struct arguments *arguments)
{
    struct job job;
    struct sweep sweep;

    job_begin(&job, arguments);

    const struct settings variant = grid_variant(&job.grid, 0);
    struct profile *profile = profile_new(&job.scenario, &variant);
    struct observer profiler =
        profile_observer(profile, job.outputs.files[REPORT_OUTPUT] != NULL);

    profiler.next = job.observers;
    sweep_perform(&sweep, &job.study, &job.grid, WHOLE_SWEEP, &profiler);
    job_check(&job);
    profile_finish(profile);
    job_finish(
        &job, &(struct findings){&job.setup, &job.grid, &sweep, profile, NULL});
    profile_free(profile);
    free(sweep.results);
    return EXIT_SUCCESS;
}

const struct command run_command = {
    RUN,
    "run",
    "[TRIPS...]",
    "simulate one fleet against demand",
    "taxisim run trips.csv -t 250 --report run.html",
    perform,
};
