/* Picks the command, and performs it. */
#include "config.h"

#include "cli/commands.h"

#include "base/memory.h"
#include "cli/complain.h"
#include "cli/help.h"
#include "cli/outfile.h"
#include "output/words.h"

#include <stdlib.h>
#include <unistd.h>

static const struct command *const commands[] = {
    &size_command,  &run_command,   &sweep_command,    &shifts_command,
    &bound_command, &merge_command, &generate_command, NULL};

static _Noreturn void reject_operand(const struct arguments *arguments)
{
    const char *names[COUNT_OF(commands)] = {0};
    const char *word = arguments->files[0];

    for (size_t i = 0; commands[i]; i++)
        names[i] = commands[i]->name;

    const char *guess = nearest_word(word, names);
    if (arguments->command->id != CLASSIC)
        die_of_usage(
            arguments,
            "%s reads no file, so '%s' is out of place; -o names its output",
            arguments->command->name, word);
    if (access(word, F_OK) == 0)
        die_of_usage(arguments,
                     "a trip file needs a command, as in: taxisim run %s",
                     word);
    if (guess && strcmp(guess, word) == 0)
        die_of_usage(arguments,
                     "the command comes first, as in: taxisim %s [options]",
                     word);
    die_of_usage(arguments, "unknown command '%s'%s", word,
                 guess ? say("; did you mean '%s'?", guess).text : "");
}

int main(int argc, char *argv[])
{
    at_quick_exit(die_of_memory);
    struct arguments arguments = {.command = &classic_command,
                                  .line = quote_command(argc, argv)};
    int status = EXIT_SUCCESS;

    for (size_t i = 0; commands[i] && argc > 1; i++)
        if (strcmp(argv[1], commands[i]->name) == 0)
            arguments.command = commands[i];

    /* After a mistyped command, its options would only mislead. */
    const int named = arguments.command != &classic_command;
    const bool mistyped = !named && argc > 1 && argv[1][0] != '-';
    parse_arguments(&arguments, mistyped ? 2 : argc - named, argv + named);
    if (arguments.values[OPT_HELP] || arguments.values[OPT_HELP_ALL] ||
        arguments.values[OPT_VERSION] ||
        (mistyped && strcmp(argv[1], "help") == 0)) {
        if (arguments.values[OPT_VERSION])
            puts(PACKAGE_STRING);
        else
            put_help(arguments.command, commands,
                     arguments.values[OPT_HELP_ALL] != NULL);
        commit_outputs(&(struct outputs){.files = {stdout}});
    } else if (arguments.file_count > 0 && !arguments.command->operands) {
        reject_operand(&arguments);
    } else {
        status = arguments.command->perform(&arguments);
    }
    free(arguments.files);
    free(arguments.fleets);
    free(arguments.line);
    return status;
}
