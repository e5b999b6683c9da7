/* Sorts a command line into options and files. Values are checked on use. */
#include "config.h"

#include "cli/options.h"

#include "base/memory.h"
#include "cli/complain.h"
#include "cli/convert.h"
#include "cli/guess.h"

#include <getopt.h>
#include <stdio.h>

enum { FIRST_CODE = 256, OPERAND = 1, LONGEST_COMMAND = 1 << 15 };

static _Noreturn void reject_option(const struct arguments *arguments,
                                    const char *word)
{
    const bool is_letter_option = optopt > 0 && optopt < FIRST_CODE;
    const char *dashes = is_letter_option ? "-" : "--";
    const char *names[OPTION_COUNT + 1] = {0};
    char typed[64];
    size_t count = 0;
    bool elsewhere = false;

    if (is_letter_option)
        snprintf(typed, sizeof typed, "%c", optopt);
    else
        snprintf(typed, sizeof typed, "%.*s", (int)strcspn(word + 2, "="),
                 word + 2);
    for (enum option_id id = 0; id < OPTION_COUNT; id++) {
        const struct option_kind kind = option_kind(id);

        if (applies(arguments->command, id))
            names[count++] = kind.name;
        else
            elsewhere |= strcmp(kind.name, typed) == 0 ||
                         (kind.letter == typed[0] && !typed[1]);
    }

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
    arguments->columns[to_choice(arguments, OPT_COLUMN, role, roles)] = name;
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

    const size_t chosen = to_choice(arguments, OPT_UNIT, role, names);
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

/* A value may hold commas, so it ends at the last one before the next "=". */
static char *split_off_next_pair(char *value)
{
    for (char *at = strchr(value, '='); at && at > value; at--)
        if (*at == ',') {
            *at = '\0';
            return at + 1;
        }
    return NULL;
}

/* "ROLE=VALUE", or several with commas between. */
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
        choices = split_off_next_pair(name);
        if (id == OPT_COLUMN)
            choose_column(arguments, role, name);
        else
            choose_unit(arguments, role, name);
    }
}

/* `code` is getopt_long's: a letter, or FIRST_CODE plus an id. */
static enum option_id option_of_code(const struct command *command, int code)
{
    enum option_id id = 0;

    if (code >= FIRST_CODE)
        return (enum option_id)(code - FIRST_CODE);
    while (option_kind(id).letter != code || !applies(command, id))
        id++;
    return id;
}

static void take_option(struct arguments *arguments, int code)
{
    const enum option_id id = option_of_code(arguments->command, code);

    if (id == OPT_CHARGERS && arguments->values[id])
        die_of_usage(arguments,
                     "--chargers takes one file; list all the sites in it, and "
                     "compare two sets of sites in two runs");
    /* -t=3, as Python's argparse allows. */
    if (code < FIRST_CODE && optarg && *optarg == '=')
        optarg++;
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

        if (!applies(arguments->command, id))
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

static void put_for_shell(FILE *out, const char *word)
{
    bool is_plain = *word != '\0';

    for (const char *at = word; *at; at++)
        is_plain &=
            is_letter(*at) || is_digit(*at) || strchr("%+,-./:=@_", *at);
    if (is_plain) {
        fputs(word, out);
        return;
    }
    putc('\'', out);
    for (; *word; word++)
        if (*word == '\'')
            fputs("'\\''", out);
        else
            putc(*word, out);
    putc('\'', out);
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
        if ((size_t)ftell(out) + strlen(argv[i]) > LONGEST_COMMAND) {
            fputs(" ...", out);
            break;
        }
        putc(' ', out);
        put_for_shell(out, argv[i]);
    }
    if (fclose(out) != 0)
        out_of_memory();
    return line;
}
