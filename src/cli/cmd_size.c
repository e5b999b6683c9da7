#include "config.h"

#include "cli/commands.h"

#include "base/memory.h"
#include "cli/complain.h"
#include "cli/job.h"
#include "output/verdict.h"
#include "study/petrol.h"

#include <stdlib.h>
#include <unistd.h>

static int perform(const struct arguments *arguments)
{
    struct job job;
    int status = EXIT_SUCCESS;

    job_begin(&job, arguments);

    const size_t count = grid_size(&job.grid);
    struct sizing *sizings = allocate(count, sizeof *sizings);
    const struct findings findings = {
        .setup = &job.setup, .grid = &job.grid, .sizings = sizings};
    uint64_t effort = 0;

    for (size_t i = 0; i < count; i++)
        effort +=
            sizing_runs(job.grid.replications) *
            study_effort(&job.study,
                         grid_variant(&job.grid, i).values[SETTING_SCALE]);
    progress_begin(job.study.progress, "sizing", effort);
    for (size_t i = 0; i < count; i++) {
        const struct sizing_task task = sizing_task_of(&job, i);

        size_beside_petrol(sizings, i, &job.study, &task);
        job_check(&job);
    }
    meter_stop(&job.meter);

    /* Text on a terminal says it already. */
    const bool shown = job.format == FORMAT_TEXT &&
                       isatty(fileno(job.outputs.files[MAIN_OUTPUT]));
    for (size_t i = 0; i < count; i++) {
        char *verdict = sizing_verdict(&findings, i);

        if (!sizings[i].reached && !shown)
            complain(verdict);
        if (!sizings[i].reached)
            status = EXIT_FAILURE;
        free(verdict);
    }
    job_finish(&job, &findings);
    for (size_t i = 0; i < count; i++)
        sizing_free(&sizings[i]);
    free(sizings);
    return status;
}

const struct command size_command = {
    SIZE,
    "size",
    "[TRIPS...]",
    "find the smallest fleet that meets a service target",
    "taxisim size trips.csv --share 95% --report answer.html",
    "share within every-hour dispatch zones roads from to report",
    perform,
};
