/* Picks the command, and performs it. */
#include "config.h"

#include "cli/commands.h"

#include "cli/complain.h"
#include "cli/guess.h"
#include "cli/help.h"
#include "cli/outfile.h"

#include <stdlib.h>
#include <unistd.h>

enum { COMMAND_COUNT = 7 };

static const struct command *const commands[COMMAND_COUNT + 1] = {
    &size_command,  &run_command,   &sweep_command,    &shifts_command,
    &bound_command, &merge_command, &generate_command, NULL};

static _Noreturn void reject_operand(const struct arguments *arguments)
{
    const char *names[COMMAND_COUNT + 1] = {0};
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

static const struct command *command_named(const char *name)
{
    for (size_t i = 0; commands[i]; i++)
        if (strcmp(name, commands[i]->name) == 0)
            return commands[i];
    return &classic_command;
}

static void read_command_line(struct arguments *arguments, int argc,
                              char *argv[])
{
    const char *first = argc > 1 ? argv[1] : "-";

    arguments->line = quote_command(argc, argv);
    arguments->command = command_named(first);
    if (arguments->command != &classic_command)
        parse_arguments(arguments, argc - 1, argv + 1);
    else if (*first == '-')
        parse_arguments(arguments, argc, argv);
    else /* after a mistyped command, its options would only mislead */
        parse_arguments(arguments, 2, argv);
    if (strcmp(first, "help") == 0)
        arguments->values[OPT_HELP] = "";
}

static int perform(const struct arguments *arguments)
{
    const char *const *values = arguments->values;

    if (values[OPT_VERSION])
        puts(PACKAGE_STRING);
    else if (values[OPT_HELP] || values[OPT_HELP_ALL])
        put_help(arguments->command, commands, values[OPT_HELP_ALL] != NULL);
    else if (arguments->file_count > 0 && !arguments->command->operands)
        reject_operand(arguments);
    else
        return arguments->command->perform(arguments);
    commit_outputs(&(struct outputs){.files = {stdout}});
    return EXIT_SUCCESS;
}

int main(int argc, char *argv[])
{
    struct arguments arguments = {0};

    at_quick_exit(die_of_memory);
    read_command_line(&arguments, argc, argv);

    const int status = perform(&arguments);
    free(arguments.files);
    free(arguments.fleets);
    free(arguments.line);
    return status;
}
