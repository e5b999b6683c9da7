#include "config.h"

#include "cli/commands.h"

#include "cli/job.h"

#include <stdlib.h>

static int perform(const struct arguments *arguments)
{
    struct job job;
    struct detail detail;

    job_begin(&job, arguments);

    const struct settings variant = grid_variant(&job.grid, 0);
    detail_perform(&detail, &job.study, &variant, job.grid.replications,
                   (struct watchers){job.observers,
                                     job.outputs.files[REPORT_OUTPUT] != NULL});
    job_check(&job);
    job_finish(&job, &(struct findings){.setup = &job.setup,
                                        .grid = &job.grid,
                                        .run = &detail});
    detail_free(&detail);
    return EXIT_SUCCESS;
}

const struct command run_command = {
    .id = RUN,
    .name = "run",
    .operands = "[TRIPS...]",
    .summary = "simulate one fleet against demand",
    .example = "taxisim run trips.csv -t 250 --report run.html",
    .main_options = "taxis within dispatch zones roads from to report",
    .perform = perform,
};
