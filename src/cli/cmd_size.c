#include "config.h"

#include "cli/commands.h"

#include "base/memory.h"
#include "cli/complain.h"
#include "cli/job.h"
#include "output/verdict.h"
#include "study/petrol.h"

#include <stdlib.h>
#include <unistd.h>

static uint64_t expected_effort(const struct job *job)
{
    uint64_t effort = 0;

    for (size_t i = 0; i < grid_size(&job->grid); i++)
        effort +=
            sizing_runs(job->grid.replications) *
            study_effort(&job->study,
                         grid_variant(&job->grid, i).values[SETTING_SCALE]);
    return effort;
}

/* Gives the exit status. */
static int complain_if_out_of_reach(const struct job *job,
                                    const struct findings *findings)
{
    /* Text on a terminal says it already. */
    const bool is_shown = job->format == FORMAT_TEXT &&
                          isatty(fileno(job->outputs.files[MAIN_OUTPUT]));
    int status = EXIT_SUCCESS;

    for (size_t i = 0; i < grid_size(&job->grid); i++) {
        if (findings->sizings[i].reached)
            continue;

        char *verdict = sizing_verdict(findings, i);
        if (!is_shown)
            complain(verdict);
        free(verdict);
        status = EXIT_FAILURE;
    }
    return status;
}

static int perform(const struct arguments *arguments)
{
    struct job job;

    job_begin(&job, arguments);

    const size_t count = grid_size(&job.grid);
    struct sizing *sizings = allocate(count, sizeof *sizings);
    const struct findings findings = {
        .setup = &job.setup, .grid = &job.grid, .sizings = sizings};

    progress_begin(job.study.progress, "sizing", expected_effort(&job));
    for (size_t i = 0; i < count; i++) {
        const struct sizing_task task = sizing_task_of(&job, i);

        size_beside_petrol(sizings, i, &job.study, &task);
        job_check(&job);
    }
    meter_stop(&job.meter);

    const int status = complain_if_out_of_reach(&job, &findings);
    job_finish(&job, &findings);
    for (size_t i = 0; i < count; i++)
        sizing_free(&sizings[i]);
    free(sizings);
    return status;
}

const struct command size_command = {
    .id = SIZE,
    .name = "size",
    .operands = "[TRIPS...]",
    .summary = "find the smallest fleet that meets a service target",
    .example = "taxisim size trips.csv --share 95% --report answer.html",
    .main_options =
        "share within every-hour dispatch zones roads from to report",
    .perform = perform,
};
