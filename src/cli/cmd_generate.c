#include "config.h"

#include "cli/commands.h"

#include "cli/job.h"

#include <stdlib.h>

static int perform(const struct arguments *arguments)
{
    const struct city city = city_of(arguments);
    struct outputs outputs;

    open_outputs(&outputs, arguments);
    put_city(outputs.files[MAIN_OUTPUT], &city);
    commit_outputs(&outputs);
    return EXIT_SUCCESS;
}

const struct command generate_command = {
    .id = GENERATE,
    .name = "generate",
    .summary = "write the built-in city's demand as a trip file",
    .example = "taxisim generate --rate 1000 --length 12h -o city.csv",
    .perform = perform,
};
