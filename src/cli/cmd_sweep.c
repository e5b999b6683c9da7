#include "config.h"

#include "cli/commands.h"

#include "cli/complain.h"
#include "cli/job.h"
#include "output/shard.h"

#include <stdlib.h>

static struct shard shard_of(const struct arguments *arguments)
{
    const char *text = arguments->values[OPT_SHARD];
    char *end = NULL;

    if (!text)
        return WHOLE_SWEEP;

    const unsigned long part = strtoul(text, &end, 10);
    const unsigned long parts = *end == '/' ? strtoul(end + 1, &end, 10) : 0;
    if (*end || part < 1 || part > parts || parts > MOST_RUNS)
        die_of_usage(
            arguments,
            "--shard takes I/N with I from 1 to N, such as 2/8, not '%s'",
            text);
    return (struct shard){part - 1, parts};
}

static int perform(const struct arguments *arguments)
{
    const struct shard shard = shard_of(arguments);
    struct job job;
    struct sweep sweep;

    job_begin(&job, arguments);
    sweep_perform(&sweep, &job.study, &job.grid, shard);
    job_check(&job);
    meter_stop(&job.meter);

    const struct findings findings = {
        .setup = &job.setup, .grid = &job.grid, .sweep = &sweep};
    if (arguments->values[OPT_SHARD])
        put_shard(job.outputs.files[MAIN_OUTPUT], &findings, shard,
                  scenario_fingerprint(&job.scenario));
    job_finish(&job, arguments->values[OPT_SHARD] ? NULL : &findings);
    free(sweep.results);
    return EXIT_SUCCESS;
}

const struct command sweep_command = {
    .id = SWEEP,
    .name = "sweep",
    .operands = "[TRIPS...]",
    .summary = "compare settings, with confidence intervals",
    .example = "taxisim sweep trips.csv -t 100:300:50 --dispatch nearest,batch",
    .main_options = "taxis dispatch scale within replications format report",
    .perform = perform,
};
