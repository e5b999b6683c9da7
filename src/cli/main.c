/* Picks the command, and answers --help and --version. */
#include "config.h"

#include "cli/commands.h"

#include "cli/complain.h"
#include "cli/outfile.h"
#include "output/words.h"

#include <stdlib.h>
#include <unistd.h>

enum { COMMAND_COUNT = 7, HELP_COLUMN = 33 };

static const struct command *const commands[COMMAND_COUNT] = {
    &run_command,   &size_command,  &sweep_command,   &shifts_command,
    &bound_command, &merge_command, &generate_command};

/* The completion script reads these lines. */
static void put_option(enum option_id id)
{
    const struct option_kind kind = option_kind(id);
    const int width = printf("  %-4s--%s %s",
                             kind.letter ? say("-%c,", kind.letter).text : "",
                             kind.name, option_argument(id).text);

    if (width < HELP_COLUMN)
        printf("%*s", HELP_COLUMN - width, "");
    else
        printf("\n%*s", HELP_COLUMN, "");
    printf("%s%s\n", kind.help,
           kind.fallback ? say(" [%s]", kind.fallback).text : "");
}

static void put_help(const struct command *command)
{
    printf("Usage: taxisim %s%s[options]%s%s\n       %s\n", command->name,
           *command->name ? " " : "", command->operands ? " " : "",
           command->operands ? command->operands : "", command->summary);
    if (command->id == CLASSIC) {
        puts("   or: taxisim COMMAND [options]\n\nCommands, each with its own "
             "--help:");
        for (size_t i = 0; i < COMMAND_COUNT; i++)
            printf("  %-10s%s\n", commands[i]->name, commands[i]->summary);
    }
    printf("\nExample: %s\n\n", command->example);
    for (enum option_id id = 0; id < OPTION_COUNT; id++)
        if (option_kind(id).commands & command->id)
            put_option(id);
    if (command->id & (SIZE | SWEEP))
        puts("\nA setting takes a list (nearest,batch) or a range "
             "(100:500:50).");
    printf("%sSee 'man taxisim' for the rest.\n",
           command->id & (RUN | SIZE | SWEEP | SHIFTS | BOUND)
               ? "With no TRIPS, the built-in city is used. "
               : "\n");
}

static _Noreturn void reject_operand(const struct arguments *arguments)
{
    const char *names[COMMAND_COUNT + 1] = {0};
    const char *word = arguments->files[0];

    for (size_t i = 0; i < COMMAND_COUNT; i++)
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

    for (size_t i = 0; i < COMMAND_COUNT && argc > 1; i++)
        if (strcmp(argv[1], commands[i]->name) == 0)
            arguments.command = commands[i];

    /* After a mistyped command, its options would only mislead. */
    const int named = arguments.command != &classic_command;
    const bool mistyped = !named && argc > 1 && argv[1][0] != '-';
    parse_arguments(&arguments, mistyped ? 2 : argc - named, argv + named);
    if (arguments.values[OPT_HELP] || arguments.values[OPT_VERSION] ||
        (mistyped && strcmp(argv[1], "help") == 0)) {
        if (arguments.values[OPT_VERSION])
            puts(PACKAGE_STRING);
        else
            put_help(arguments.command);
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
