#include "config.h"

#include "cli/commands.h"

#include "cli/complain.h"
#include "cli/job.h"
#include "output/shard.h"

#include <stdlib.h>

static int perform(const struct arguments *arguments)
{
    const enum result_format format = format_of(arguments);
    struct merged merged = {0};
    struct failure failure = {0};
    struct outputs outputs;

    if (arguments->file_count == 0)
        die_of_usage(arguments,
                     "merge needs the shard files that sweep --shard wrote");
    open_outputs(&outputs, arguments);
    if (!merge_shards(&merged, arguments->files, arguments->file_count,
                      &failure))
        die(&failure);
    put_findings(&outputs, format,
                 &(struct findings){.setup = &merged.setup,
                                    .grid = &merged.grid,
                                    .sweep = &merged.sweep},
                 arguments->line);
    commit_outputs(&outputs);
    merged_free(&merged);
    return EXIT_SUCCESS;
}

const struct command merge_command = {
    .id = MERGE,
    .name = "merge",
    .operands = "SHARD...",
    .summary = "join the shards of a sweep",
    .example = "taxisim merge part-*.shard --format csv",
    .perform = perform,
};
