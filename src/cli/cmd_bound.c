#include "config.h"

#include "cli/commands.h"

#include "cli/job.h"

#include <stdlib.h>

static int perform(const struct arguments *arguments)
{
    struct job job;

    job_begin(&job, arguments);

    const struct settings variant = grid_variant(&job.grid, 0);
    const struct bound bound = bound_of(&job.study, &variant);
    job_finish(&job, &(struct findings){.setup = &job.setup,
                                        .grid = &job.grid,
                                        .bound = &bound});
    return EXIT_SUCCESS;
}

const struct command bound_command = {
    .id = BOUND,
    .name = "bound",
    .operands = "[TRIPS...]",
    .summary = "find the fewest taxis if every trip were known in advance",
    .example = "taxisim bound trips.csv --format json",
    .main_options = "zones roads from to report",
    .perform = perform,
};
