#include "config.h"

#include "cli/options.h"

#include "policy/rules.h"

enum {
    FLEETS = RUN | SIZE | SWEEP | SHIFTS, /* those that simulate */
    TRIPS = FLEETS | BOUND,
    CITIES = TRIPS | GENERATE,
    ALL = CLASSIC | CITIES | MERGE
};

/* clang-format off */
static const struct option_kind option_kinds[OPTION_COUNT] = {
    [OPT_END_TIME] = {"end-time", 'e', CLASSIC, "N", NULL,
        "stop at this minute [80; uniform: never]"},
    [OPT_CLASSIC_TAXIS] = {"taxis", 't', CLASSIC, "N", "3", "number of taxis"},
    [OPT_CLASSIC_SEED] = {"seed", 's', CLASSIC, "N", NULL,
        "any integer [fresh entropy]"},
    [OPT_MODEL] = {"model", 0, CLASSIC, "exponential|uniform", "exponential",
        "how delays are drawn"},
    [OPT_TRACE_FORMAT] = {"format", 0, CLASSIC, "text|ko|csv|jsonl", "text",
        "the trace's layout"},
    [OPT_DEPARTURE_INTERVAL] = {"departure-interval", 0, CLASSIC, "N", "5",
        "minutes between departures"},
    [OPT_MEAN_SEARCH] = {"mean-search", 0, CLASSIC, "X", NULL,
        "scale of a search [4; uniform: 10]"},
    [OPT_MEAN_TRIP] = {"mean-trip", 0, CLASSIC, "X", NULL,
        "scale of a trip [10; uniform: 20]"},
    [OPT_MAX_TRIPS] = {"max-trips", 0, CLASSIC, "N", NULL,
        "most trips a taxi makes [uniform: 5]"},

    [OPT_EVERY_HOUR] = {"every-hour", 0, SIZE, NULL, NULL,
        "meet the target in each hour of the day"},
    [OPT_EVERY_DAY] = {"every-day", 0, SIZE | SHIFTS, NULL, NULL,
        "and on each day"},
    [OPT_EVERY_ZONE] = {"every-zone", 0, SIZE | SHIFTS, NULL, NULL,
        "and in each zone"},
    [OPT_SHIFT_LENGTH] = {"shift-length", 0, SHIFTS, "DURATION", "8h",
        "or a list of the lengths allowed"},
    [OPT_DISPATCH_PROGRAM] = {"dispatch-program", 0, FLEETS, "FILE", NULL,
        "a dispatch rule of your own"},
    [OPT_DISPATCH_TIMEOUT] = {"dispatch-timeout", 0, FLEETS, "DURATION", "60s",
        "the longest it may take to decide"},
    [OPT_FLEET] = {"fleet", 0, RUN | SWEEP, "FILE", NULL,
        "one taxi a row: a place and a shift"},
    [OPT_CHARGERS] = {"chargers", 0, FLEETS, "FILE", NULL,
        "one site a row: a place, plugs and kw"},
    [OPT_ROADS] = {"roads", 0, TRIPS, "FILE", NULL,
        "an OpenStreetMap extract to drive on"},
    [OPT_TRAVEL_TIMES] = {"travel-times", 0, TRIPS, "FILE", NULL,
        "rows of origin,destination,seconds"},
    [OPT_ZONES] = {"zones", 0, TRIPS, "FILE", NULL, "rows of zone,lat,lon"},

    [OPT_FROM] = {"from", 0, TRIPS, "TIME", NULL, "start of the period"},
    [OPT_TO] = {"to", 0, TRIPS, "TIME", NULL, "its end, not included"},
    [OPT_DAYS] = {"days", 0, TRIPS, "DAYS", NULL, "keep only these: mon-fri"},
    [OPT_WARMUP] = {"warmup", 0, FLEETS, "DURATION", "auto",
        "leave the start out of the figures"},
    [OPT_COLUMN] = {"column", 0, TRIPS, "ROLE=NAME", NULL,
        "name a column, or give its position"},
    [OPT_UNIT] = {"unit", 0, TRIPS, "ROLE=UNIT", NULL,
        "such as duration=min or place=km"},
    [OPT_TIME_FORMAT] = {"time-format", 0, TRIPS, "FORMAT", NULL,
        "as in strptime(3)"},
    [OPT_TIMEZONE] = {"timezone", 0, TRIPS, "NAME", NULL,
        "such as Europe/Lisbon"},
    [OPT_DATE_ORDER] = {"date-order", 0, TRIPS, "mdy|dmy", NULL,
        "if the file cannot tell"},
    [OPT_DECIMAL] = {"decimal", 0, TRIPS, "point|comma", NULL, "likewise"},
    [OPT_MAX_RIDE] = {"max-ride", 0, TRIPS, "DURATION", "3h",
        "set longer rides aside"},
    [OPT_NO_REPAIR] = {"no-repair", 0, TRIPS, NULL, NULL,
        "set aside rows with an unknown place"},
    [OPT_NO_SPREAD] = {"no-spread", 0, TRIPS, NULL, NULL,
        "keep rounded times as they are"},
    [OPT_CITY] = {"city", 0, CITIES, "centre|uniform|airports", "centre",
        "the built-in city's shape"},
    [OPT_CITY_SIZE] = {"city-size", 0, CITIES, "DISTANCE", "10km",
        "the built-in city's side"},
    [OPT_RATE] = {"rate", 0, CITIES, "N", "600", "its mean requests an hour"},
    [OPT_LENGTH] = {"length", 0, CITIES, "DURATION", "24h",
        "how long its demand lasts"},

    [OPT_SEED] = {"seed", 's', CITIES, "N", "1", "what is drawn at random"},
    [OPT_REPLICATIONS] = {"replications", 0, FLEETS, "N", NULL,
        "independent repeats [run: 1; else 10]"},
    [OPT_JOBS] = {"jobs", 'j', FLEETS, "N", NULL, "threads [all cores]"},
    [OPT_SHARD] = {"shard", 0, SWEEP, "I/N", NULL,
        "write part I of N, for merge"},
    [OPT_FORMAT] = {"format", 0, TRIPS | MERGE, "text|json|csv", "text",
        "how to write the results"},
    [OPT_OUTPUT] = {"output", 'o', ALL, "FILE", NULL,
        "write here, not to standard output"},
    [OPT_REPORT] = {"report", 0, ALL & ~GENERATE, "FILE", NULL,
        "write an HTML report"},
    [OPT_RIDERS] = {"riders", 0, RUN | SIZE | SHIFTS, "FILE", NULL,
        "write a row for each request"},
    [OPT_EVENTS] = {"events", 0, RUN | SIZE | SHIFTS, "FILE", NULL,
        "write each change of a taxi's state"},
    [OPT_VEHICLES] = {"vehicles", 0, RUN | SIZE | SHIFTS, "FILE", NULL,
        "write a row for each taxi"},
    [OPT_SKIPPED] = {"skipped", 0, TRIPS, "FILE", NULL,
        "list rows repaired or set aside"},
    [OPT_WRITE_FLEET] = {"write-fleet", 0, SHIFTS, "FILE", NULL,
        "write the plan as a file for --fleet"},
    [OPT_HELP] = {"help", 'h', ALL, NULL, NULL, "show this help"},
    [OPT_VERSION] = {"version", 0, ALL, NULL, NULL, "show the version"},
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
        kind->help};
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
