/* The table of options, and a command line parsed against it. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "base/words.h"
#include "fleet/settings.h"
#include "input/columns.h"

enum command_id {
    CLASSIC = 1,
    RUN = 2,
    SIZE = 4,
    SWEEP = 8,
    MERGE = 16,
    GENERATE = 32,
    SHIFTS = 64,
    BOUND = 128
};

enum {
    COMMANDS_WITH_TRIPS = RUN | SIZE | SWEEP | SHIFTS | BOUND,
    COMMANDS_WITH_LISTS = SIZE | SWEEP
};

enum option_id {
    OPT_END_TIME,
    OPT_CLASSIC_TAXIS,
    OPT_CLASSIC_SEED,
    OPT_MODEL,
    OPT_TRACE_FORMAT,
    OPT_DEPARTURE_INTERVAL,
    OPT_MEAN_SEARCH,
    OPT_MEAN_TRIP,
    OPT_MAX_TRIPS,

    /* Each setting is an option too; see option_for. */
    OPT_FIRST_SETTING,
    OPT_EVERY_HOUR = OPT_FIRST_SETTING + SETTING_COUNT,
    OPT_EVERY_DAY,
    OPT_EVERY_ZONE,
    OPT_SHIFT_LENGTH,
    OPT_DISPATCH_PROGRAM,
    OPT_DISPATCH_TIMEOUT,
    OPT_FLEET,
    OPT_CHARGERS,
    OPT_ROADS,
    OPT_TRAVEL_TIMES,
    OPT_ZONES,
    OPT_NO_SCATTER,

    OPT_FROM,
    OPT_TO,
    OPT_DAYS,
    OPT_WARMUP,
    OPT_COLUMN,
    OPT_UNIT,
    OPT_TIME_FORMAT,
    OPT_TIMEZONE,
    OPT_DATE_ORDER,
    OPT_DECIMAL,
    OPT_MAX_RIDE,
    OPT_NO_REPAIR,
    OPT_NO_SPREAD,
    OPT_CITY,
    OPT_CITY_SIZE,
    OPT_RATE,
    OPT_LENGTH,

    OPT_SEED,
    OPT_REPLICATIONS,
    OPT_JOBS,
    OPT_SHARD,
    OPT_FORMAT,
    OPT_OUTPUT,
    OPT_REPORT,
    OPT_RIDERS,
    OPT_EVENTS,
    OPT_VEHICLES,
    OPT_SKIPPED,
    OPT_WRITE_FLEET,
    OPT_HELP,
    OPT_HELP_ALL,
    OPT_VERSION,
    OPTION_COUNT
};

struct option_kind {
    const char *name;
    char letter;
    unsigned commands;
    /* Its value's name, or the choices as "a|b"; null if it takes none. */
    const char *argument;
    const char *fallback; /* or null */
    const char *help;
    enum topic topic;
};

struct option_kind option_kind(enum option_id id);
/* Its `argument`; for a setting that chooses a rule, their names. */
struct words option_argument(enum option_id id);

static inline enum option_id option_for(enum setting setting)
{
    return (enum option_id)(OPT_FIRST_SETTING + setting);
}

struct arguments {
    const struct command *command;
    const char *values[OPTION_COUNT]; /* as given, or null */
    const char *columns[NAMED_ROLES];
    const struct file_unit *units[NAMED_ROLES], *place_unit;
    const char **files;
    size_t file_count;
    const char **fleets; /* every value of --fleet */
    size_t fleet_count;
    char *line; /* the whole command, quoted for a shell */
};

struct command {
    enum command_id id;
    const char *name, *summary, *example;
    const char *operands; /* null if it takes none */
    /* The few that --help explains, with a space between; null for all. */
    const char *main_options;
    int (*perform)(const struct arguments *arguments);
};

/* arguments.c: `argv` starts at the command's name. Exits on a usage error. */
void parse_arguments(struct arguments *arguments, int argc, char *argv[]);
char *quote_command(int argc, char *argv[]);

static inline bool applies(const struct command *command, enum option_id id)
{
    return option_kind(id).commands & command->id;
}

/* What was given, or else the default, or else null. */
static inline const char *option_text(const struct arguments *arguments,
                                      enum option_id id)
{
    return arguments->values[id] ? arguments->values[id]
                                 : option_kind(id).fallback;
}

#endif
