#include "config.h"

#include "cli/help.h"

#include <stdio.h>

enum { HELP_COLUMN = 33, NAMES_COLUMN = 14, WIDTH = 79 };

static const char *const headings[TOPIC_COUNT] = {
    [TOPIC_TARGET] = "Target",   [TOPIC_FLEET] = "Fleet",
    [TOPIC_SHARING] = "Sharing", [TOPIC_ELECTRIC] = "Electric",
    [TOPIC_TRAVEL] = "Travel",   [TOPIC_MONEY] = "Money",
    [TOPIC_DEMAND] = "Demand",   [TOPIC_READING] = "Odd files",
    [TOPIC_CITY] = "Built-in",   [TOPIC_RUNNING] = "Running",
    [TOPIC_OUTPUT] = "Output",   [TOPIC_HELP] = "Help",
};

/* The completion script reads these lines. */
static void explain(enum option_id id)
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

static bool is_main(const struct command *command, enum option_id id)
{
    return !command->main_options ||
           strstr(say(" %s ", command->main_options).text,
                  say(" %s ", option_kind(id).name).text);
}

static void explain_topic(const struct command *command, enum topic topic)
{
    bool is_first = true;

    for (enum option_id id = 0; id < OPTION_COUNT; id++) {
        if (!applies(command, id) || option_kind(id).topic != topic)
            continue;
        if (is_first)
            printf("\n%s:\n", headings[topic]);
        is_first = false;
        explain(id);
    }
}

/* Of its options that are not among the main ones. */
static void name_topic(const struct command *command, enum topic topic)
{
    int column = 0;

    for (enum option_id id = 0; id < OPTION_COUNT; id++) {
        const struct option_kind kind = option_kind(id);

        if (!applies(command, id) || kind.topic != topic ||
            is_main(command, id))
            continue;
        if (column == 0)
            column = printf("  %-*s", NAMES_COLUMN - 3, headings[topic]);
        if (column + (int)strlen(" --") + (int)strlen(kind.name) > WIDTH)
            column = printf("\n%*s", NAMES_COLUMN - 1, "") - 1;
        column += printf(" --%s", kind.name);
    }
    if (column > 0)
        putchar('\n');
}

static void put_fully(const struct command *command)
{
    for (enum topic topic = 0; topic < TOPIC_COUNT; topic++)
        explain_topic(command, topic);
}

static void put_briefly(const struct command *command)
{
    putchar('\n');
    for (enum topic topic = 0; topic < TOPIC_COUNT; topic++)
        for (enum option_id id = 0; id < OPTION_COUNT; id++)
            if (applies(command, id) && option_kind(id).topic == topic &&
                is_main(command, id))
                explain(id);
    if (!command->main_options)
        return;
    puts("\nMore, which --help-all explains:");
    for (enum topic topic = 0; topic < TOPIC_COUNT; topic++)
        name_topic(command, topic);
}

void put_help(const struct command *command,
              const struct command *const commands[], bool explains_all)
{
    printf("Usage: taxisim %s%s[options]%s%s\n       %s\n", command->name,
           *command->name ? " " : "", command->operands ? " " : "",
           command->operands ? command->operands : "", command->summary);
    if (command->id == CLASSIC) {
        puts("   or: taxisim COMMAND [options]\n\nCommands, each with its own "
             "--help:");
        for (size_t i = 0; commands[i]; i++)
            printf("  %-10s%s\n", commands[i]->name, commands[i]->summary);
    }
    printf("\nExample: %s\n", command->example);
    if (explains_all)
        put_fully(command);
    else
        put_briefly(command);
    putchar('\n');
    if (command->id & COMMANDS_WITH_LISTS)
        puts("A setting takes a list (nearest,batch) or a range (100:500:50).");
    printf("%sSee 'man taxisim' for the rest.\n",
           command->id & COMMANDS_WITH_TRIPS
               ? "With no TRIPS, the built-in city is used. "
               : "");
}
