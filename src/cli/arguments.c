/* Sorts a command line into options and files. Values are checked on use. */
#include "config.h"

#include "cli/options.h"

#include "base/memory.h"
#include "cli/complain.h"
#include "cli/convert.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIRST_CODE = 256, OPERAND = 1, LONGEST_COMMAND = 1 << 15 };

static _Noreturn void reject_option(const struct arguments *arguments,
                                    const char *word)
{
    const char *names[OPTION_COUNT + 1] = {0};
    char typed[64];
    size_t count = 0;
    bool elsewhere = false;

    if (optopt > 0 && optopt < FIRST_CODE)
        snprintf(typed, sizeof typed, "%c", optopt);
    else
        snprintf(typed, sizeof typed, "%.*s", (int)strcspn(word + 2, "="),
                 word + 2);
    for (enum option_id id = 0; id < OPTION_COUNT; id++) {
        const struct option_kind kind = option_kind(id);
        if (kind.commands & arguments->command->id)
            names[count++] = kind.name;
        else
            elsewhere |= strcmp(kind.name, typed) == 0 ||
                         (kind.letter == typed[0] && !typed[1]);
    }

    const char *dashes = optopt > 0 && optopt < FIRST_CODE ? "-" : "--";
    const char *guess = nearest_word(typed, names);
    if (optopt >= FIRST_CODE)
        die_of_usage(arguments, "--%s takes no value",
                     option_kind((enum option_id)(optopt - FIRST_CODE)).name);
    if (elsewhere && arguments->command->id == CLASSIC)
        die_of_usage(arguments,
                     "%s%s needs a command before it, as in: taxisim run %s%s",
                     dashes, typed, dashes, typed);
    if (elsewhere)
        die_of_usage(arguments, "%s%s does not apply to %s", dashes, typed,
                     arguments->command->name);
    if (guess && typed[1])
        die_of_usage(arguments,
                     "unknown or ambiguous option %s%s; did you mean --%s?",
                     dashes, typed, guess);
    die_of_usage(arguments, "unknown or ambiguous option %s%s", dashes, typed);
}

static void choose_column(struct arguments *arguments, const char *role,
                          const char *name)
{
    const char *roles[NAMED_ROLES + 1] = {0};

    memcpy(roles, role_names, NAMED_ROLES * sizeof *roles);
    arguments->columns[(size_t)to_choice(arguments, OPT_COLUMN, role, roles)] =
        name;
}

static void choose_unit(struct arguments *arguments, const char *role,
                        const char *name)
{
    const char *names[NAMED_ROLES + 2] = {"place"};
    int roles[NAMED_ROLES + 1] = {ROLE_ORIGIN + PART_X};
    size_t count = 1;

    for (int other = 0; other < NAMED_ROLES; other++)
        if (dimension_of(other) == OF_TIME || other == ROLE_DISTANCE) {
            names[count] = role_names[other];
            roles[count++] = other;
        }

    const size_t chosen = (size_t)to_choice(arguments, OPT_UNIT, role, names);
    const enum dimension dimension = dimension_of(roles[chosen]);
    const struct file_unit *unit = find_unit(cell_of(name), dimension);
    if (!unit)
        die_of_usage(arguments, "--unit %s takes %s, not '%s'", role,
                     dimension == OF_TIME ? "ns, us, ms, s, min or h"
                                          : "m, km, ft or mi",
                     name);
    if (chosen == 0)
        arguments->place_unit = unit;
    else
        arguments->units[roles[chosen]] = unit;
}

/* "ROLE=VALUE", or several with commas between. A value may hold commas too. */
static void take_pairs(struct arguments *arguments, enum option_id id,
                       char *choices)
{
    while (choices) {
        const char *role = choices;
        char *name = strchr(choices, '=');

        if (!name || !name[1])
            die_of_usage(arguments, "--%s takes %s, such as %s, not '%s'",
                         option_kind(id).name, option_kind(id).argument,
                         id == OPT_COLUMN ? "request_time=start"
                                          : "duration=min",
                         choices);
        *name++ = '\0';
        choices = NULL;
        for (char *at = strchr(name, '=') ? strchr(name, '=') : name;
             at > name && !choices; at--)
            if (*at == ',') {
                *at = '\0';
                choices = at + 1;
            }
        if (id == OPT_COLUMN)
            choose_column(arguments, role, name);
        else
            choose_unit(arguments, role, name);
    }
}

static void take_option(struct arguments *arguments, int code)
{
    enum option_id id = (enum option_id)(code - FIRST_CODE);

    if (code < FIRST_CODE) {
        for (id = 0; option_kind(id).letter != code ||
                     !(option_kind(id).commands & arguments->command->id);
             id++)
            continue;
        if (optarg && *optarg == '=') /* as Python's argparse allows */
            optarg++;
    }
    arguments->values[id] = optarg ? optarg : "";
    if (id == OPT_FLEET)
        arguments->fleets[arguments->fleet_count++] = optarg;
    if (id == OPT_COLUMN || id == OPT_UNIT)
        take_pairs(arguments, id, optarg);
}

void parse_arguments(struct arguments *arguments, int argc, char *argv[])
{
    struct option longs[OPTION_COUNT + 1] = {{0}};
    char shorts[2 * OPTION_COUNT] = "-:"; /* operands in order; no messages */
    struct option *next_long = longs;
    char *next_short = shorts + strlen(shorts);

    for (enum option_id id = 0; id < OPTION_COUNT; id++) {
        const struct option_kind kind = option_kind(id);

        if (!(kind.commands & arguments->command->id))
            continue;
        *next_long++ = (struct option){
            kind.name, kind.argument ? required_argument : no_argument, NULL,
            FIRST_CODE + (int)id};
        if (kind.letter)
            next_short +=
                sprintf(next_short, kind.argument ? "%c:" : "%c", kind.letter);
    }

    arguments->files = allocate((size_t)argc, sizeof *arguments->files);
    arguments->fleets = allocate((size_t)argc, sizeof *arguments->fleets);
    while (optind < argc) {
        /* musl's getopt_long would take "-" for the end of the options. */
        if (strcmp(argv[optind], "-") == 0) {
            arguments->files[arguments->file_count++] = argv[optind++];
            continue;
        }

        const int code = getopt_long(argc, argv, shorts, longs, NULL);
        if (code == -1)
            break;
        if (code == '?')
            reject_option(arguments, argv[optind - 1]);
        if (code == ':')
            die_of_usage(arguments, "%s needs a value", argv[optind - 1]);
        if (code == OPERAND)
            arguments->files[arguments->file_count++] = optarg;
        else
            take_option(arguments, code);
    }
    while (optind < argc)
        arguments->files[arguments->file_count++] = argv[optind++];
}

char *quote_command(int argc, char *argv[])
{
    char *line = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&line, &size);

    if (!out)
        out_of_memory();
    fputs("taxisim", out);
    for (int i = 1; i < argc; i++) {
        bool plain = *argv[i] != '\0';

        if ((size_t)ftell(out) + strlen(argv[i]) > LONGEST_COMMAND) {
            fputs(" ...", out);
            break;
        }
        for (const char *at = argv[i]; *at; at++)
            plain &=
                is_letter(*at) || is_digit(*at) || strchr("%+,-./:=@_", *at);
        fputs(plain ? " " : " '", out);
        for (const char *at = argv[i]; *at; at++)
            fprintf(out, *at == '\'' ? "'\\%c'" : "%c", *at);
        fputs(plain ? "" : "'", out);
    }
    if (fclose(out) != 0)
        out_of_memory();
    return line;
}
