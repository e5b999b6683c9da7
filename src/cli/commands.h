/* The commands, one file each. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/options.h"

extern const struct command classic_command, run_command, size_command,
    sweep_command, shifts_command, bound_command, merge_command,
    generate_command;

#endif
