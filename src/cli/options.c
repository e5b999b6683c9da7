#include "config.h"

#include "cli/options.h"

#include "policy/rules.h"

/* Sets of commands, named for what they all take or make. */
enum {
    FLEETS = RUN | SIZE | SWEEP | SHIFTS,
    TRIPS = COMMANDS_WITH_TRIPS,
    CITIES = TRIPS | GENERATE,
    ALL = CLASSIC | CITIES | MERGE
};

/* clang-format off */
static const struct option_kind option_kinds[OPTION_COUNT] = {
    [OPT_END_TIME] = {"end-time", 'e', CLASSIC, "N", NULL,
        "stop at this minute [80; uniform: never]", TOPIC_FLEET},
    [OPT_CLASSIC_TAXIS] = {"taxis", 't', CLASSIC, "N", "3",
        "number of taxis", TOPIC_FLEET},
    [OPT_CLASSIC_SEED] = {"seed", 's', CLASSIC, "N", NULL,
        "any integer [fresh entropy]", TOPIC_FLEET},
    [OPT_MODEL] = {"model", 0, CLASSIC, "exponential|uniform", "exponential",
        "how delays are drawn", TOPIC_FLEET},
    [OPT_TRACE_FORMAT] = {"format", 0, CLASSIC, "text|ko|csv|jsonl", "text",
        "the trace's layout", TOPIC_FLEET},
    [OPT_DEPARTURE_INTERVAL] = {"departure-interval", 0, CLASSIC, "N", "5",
        "minutes between departures", TOPIC_FLEET},
    [OPT_MEAN_SEARCH] = {"mean-search", 0, CLASSIC, "X", NULL,
        "scale of a search [4; uniform: 10]", TOPIC_FLEET},
    [OPT_MEAN_TRIP] = {"mean-trip", 0, CLASSIC, "X", NULL,
        "scale of a trip [10; uniform: 20]", TOPIC_FLEET},
    [OPT_MAX_TRIPS] = {"max-trips", 0, CLASSIC, "N", NULL,
        "most trips a taxi makes [uniform: 5]", TOPIC_FLEET},

    [OPT_EVERY_HOUR] = {"every-hour", 0, SIZE, NULL, NULL,
        "meet the target in each hour of the day", TOPIC_TARGET},
    [OPT_EVERY_DAY] = {"every-day", 0, SIZE | SHIFTS, NULL, NULL,
        "meet it on each day", TOPIC_TARGET},
    [OPT_EVERY_ZONE] = {"every-zone", 0, SIZE | SHIFTS, NULL, NULL,
        "meet it in each zone", TOPIC_TARGET},
    [OPT_SHIFT_LENGTH] = {"shift-length", 0, SHIFTS, "DURATION", "8h",
        "of a shift, or a list of lengths", TOPIC_FLEET},
    [OPT_DISPATCH_PROGRAM] = {"dispatch-program", 0, FLEETS, "FILE", NULL,
        "a dispatch rule of your own", TOPIC_FLEET},
    [OPT_DISPATCH_TIMEOUT] = {"dispatch-timeout", 0, FLEETS, "DURATION", "60s",
        "the longest it may take to decide", TOPIC_FLEET},
    [OPT_FLEET] = {"fleet", 0, RUN | SWEEP, "FILE", NULL,
        "one taxi a row: a place and a shift", TOPIC_FLEET},
    [OPT_CHARGERS] = {"chargers", 0, FLEETS, "FILE", NULL,
        "one site a row: a place, plugs and kw", TOPIC_ELECTRIC},
    [OPT_ROADS] = {"roads", 0, TRIPS, "FILE", NULL,
        "an OpenStreetMap extract to drive on", TOPIC_TRAVEL},
    [OPT_TRAVEL_TIMES] = {"travel-times", 0, TRIPS, "FILE", NULL,
        "rows of origin,destination,seconds", TOPIC_TRAVEL},
    [OPT_ZONES] = {"zones", 0, TRIPS, "FILE", NULL,
        "zones' outlines or centres, and names", TOPIC_TRAVEL},
    [OPT_NO_SCATTER] = {"no-scatter", 0, TRIPS, NULL, NULL,
        "the zones are points, as stops are", TOPIC_TRAVEL},

    [OPT_FROM] = {"from", 0, TRIPS, "TIME", NULL,
        "start of the period", TOPIC_DEMAND},
    [OPT_TO] = {"to", 0, TRIPS, "TIME", NULL,
        "its end, not included", TOPIC_DEMAND},
    [OPT_DAYS] = {"days", 0, TRIPS, "DAYS", NULL,
        "keep only these: mon-fri", TOPIC_DEMAND},
    [OPT_WARMUP] = {"warmup", 0, FLEETS, "DURATION", "auto",
        "leave the start out of the figures", TOPIC_DEMAND},
    [OPT_COLUMN] = {"column", 0, TRIPS, "ROLE=NAME", NULL,
        "name a column, or give its position", TOPIC_READING},
    [OPT_UNIT] = {"unit", 0, TRIPS, "ROLE=UNIT", NULL,
        "such as duration=min or place=km", TOPIC_READING},
    [OPT_TIME_FORMAT] = {"time-format", 0, TRIPS, "FORMAT", NULL,
        "as in strptime(3)", TOPIC_READING},
    [OPT_TIMEZONE] = {"timezone", 0, TRIPS, "NAME", NULL,
        "such as Europe/Lisbon", TOPIC_READING},
    [OPT_DATE_ORDER] = {"date-order", 0, TRIPS, "mdy|dmy", NULL,
        "if the file cannot tell", TOPIC_READING},
    [OPT_DECIMAL] = {"decimal", 0, TRIPS, "point|comma", NULL,
        "if its numbers read two ways", TOPIC_READING},
    [OPT_MAX_RIDE] = {"max-ride", 0, TRIPS, "DURATION", "3h",
        "set longer rides aside", TOPIC_READING},
    [OPT_NO_REPAIR] = {"no-repair", 0, TRIPS, NULL, NULL,
        "set aside rows with an unknown place", TOPIC_READING},
    [OPT_NO_SPREAD] = {"no-spread", 0, TRIPS, NULL, NULL,
        "keep rounded times as they are", TOPIC_READING},
    [OPT_CITY] = {"city", 0, CITIES, "centre|uniform|airports", "centre",
        "the built-in city's shape", TOPIC_CITY},
    [OPT_CITY_SIZE] = {"city-size", 0, CITIES, "DISTANCE", "10km",
        "the built-in city's side", TOPIC_CITY},
    [OPT_RATE] = {"rate", 0, CITIES, "N", "600",
        "its mean requests an hour", TOPIC_CITY},
    [OPT_LENGTH] = {"length", 0, CITIES, "DURATION", "24h",
        "how long its demand lasts", TOPIC_CITY},

    [OPT_SEED] = {"seed", 's', CITIES, "N", "1",
        "what is drawn at random", TOPIC_RUNNING},
    [OPT_REPLICATIONS] = {"replications", 0, FLEETS, "N", NULL,
        "independent repeats [run: 1; else up to 10]", TOPIC_RUNNING},
    [OPT_JOBS] = {"jobs", 'j', FLEETS, "N", NULL,
        "threads [all cores]", TOPIC_RUNNING},
    [OPT_SHARD] = {"shard", 0, SWEEP, "I/N", NULL,
        "write part I of N, for merge", TOPIC_RUNNING},
    [OPT_FORMAT] = {"format", 0, TRIPS | MERGE, "text|json|csv", "text",
        "how to write the results", TOPIC_OUTPUT},
    [OPT_OUTPUT] = {"output", 'o', ALL, "FILE", NULL,
        "write here, not to standard output", TOPIC_OUTPUT},
    [OPT_REPORT] = {"report", 0, ALL & ~GENERATE, "FILE", NULL,
        "write an HTML report", TOPIC_OUTPUT},
    [OPT_RIDERS] = {"riders", 0, RUN | SIZE | SHIFTS, "FILE", NULL,
        "write a row for each request", TOPIC_OUTPUT},
    [OPT_EVENTS] = {"events", 0, RUN | SIZE | SHIFTS, "FILE", NULL,
        "write each change of a taxi's state", TOPIC_OUTPUT},
    [OPT_VEHICLES] = {"vehicles", 0, RUN | SIZE | SHIFTS, "FILE", NULL,
        "write a row for each taxi", TOPIC_OUTPUT},
    [OPT_SKIPPED] = {"skipped", 0, TRIPS, "FILE", NULL,
        "list rows repaired or set aside", TOPIC_OUTPUT},
    [OPT_WRITE_FLEET] = {"write-fleet", 0, SHIFTS, "FILE", NULL,
        "write the plan as a file for --fleet", TOPIC_OUTPUT},
    [OPT_HELP] = {"help", 'h', ALL, NULL, NULL,
        "show this help", TOPIC_HELP},
    [OPT_HELP_ALL] = {"help-all", 0, TRIPS, NULL, NULL,
        "explain every option", TOPIC_HELP},
    [OPT_VERSION] = {"version", 0, ALL, NULL, NULL,
        "show the version", TOPIC_HELP},
};
/* clang-format on */

struct option_kind option_kind(enum option_id id)
{
    static const unsigned commands[] = {[FOR_ALL] = FLEETS,
                                        [FOR_GIVEN_FLEETS] = RUN | SWEEP,
                                        [FOR_SIZING] = SIZE | SHIFTS,
                                        [FOR_FLEET_FILES] = 0};

    if (option_kinds[id].name)
        return option_kinds[id];

    const struct setting_kind *kind = &setting_kinds[id - OPT_FIRST_SETTING];
    return (struct option_kind){
        kind->option,
        kind->letter,
        commands[kind->scope] | (kind->shapes_bound ? BOUND : 0U),
        kind->domain.quantity == RULE_CHOICE ? "RULE" : kind->argument,
        kind->fallback,
        kind->help,
        kind->topic};
}

struct words option_argument(enum option_id id)
{
    const enum setting setting = (enum setting)(id - OPT_FIRST_SETTING);
    const char *argument = option_kind(id).argument;

    if (option_kinds[id].name || !rule_for(setting, 0))
        return say("%s", argument ? argument : "");

    struct words names = say("%s", rule_for(setting, 0)->name);
    for (size_t i = 1;
         rule_for(setting, i) && rule_for(setting, i) != &program_rule; i++)
        names = say("%s|%s", names.text, rule_for(setting, i)->name);
    return names;
}
