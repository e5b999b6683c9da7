/* Output files that appear whole or not at all, and never replace an input. */
#ifndef CLI_OUTFILE_H
#define CLI_OUTFILE_H

#include "cli/options.h"

#include <stdio.h>

enum output_id {
    MAIN_OUTPUT,
    REPORT_OUTPUT,
    RIDERS_OUTPUT,
    EVENTS_OUTPUT,
    SKIPPED_OUTPUT,
    FLEET_OUTPUT,
    VEHICLES_OUTPUT,
    OUTPUT_COUNT
};

struct outputs {
    FILE *files[OUTPUT_COUNT]; /* null if not asked for; the first always is */
    const char *names[OUTPUT_COUNT];
    char *buffers;
    /* Of those that are written to a temporary file first. */
    char *targets[OUTPUT_COUNT];
};

/* Both exit on a failure. Open first, so that a bad path wastes no work. */
void open_outputs(struct outputs *outputs, const struct arguments *arguments);
void commit_outputs(struct outputs *outputs);

/* Removes the temporary files. Safe in a signal handler. */
void discard_outputs(void);

#endif
