/* --help and --help-all, from the table of options. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/options.h"

/* `commands` ends with null. */
void put_help(const struct command *command,
              const struct command *const commands[], bool explains_all);

#endif
