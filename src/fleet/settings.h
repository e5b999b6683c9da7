/* The settings of a run: everything that a study can take a list of. */
#ifndef FLEET_SETTINGS_H
#define FLEET_SETTINGS_H

#include "base/order.h"
#include "base/quantity.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

enum setting {
#define SETTING(id, ...) id,
#include "fleet/settings.def"
#undef SETTING
    SETTING_COUNT
};

struct settings {
    double values[SETTING_COUNT]; /* NaN if not given, and with no default */
    uint64_t seed;
};

/* The user's own rule, which is the same in every run of a study. */
struct dispatch_program {
    const char *path; /* or null */
    double timeout;   /* for each decision, in real seconds */
    uint64_t fingerprint;
};

enum { RIDES_RECORDED, RIDES_MODELLED }; /* SETTING_RIDES */
enum { MOST_ABOARD = 100 };

/* The longest that a rider may wait. */
static inline double patience_of(const struct settings *settings)
{
    return smaller(settings->values[SETTING_PATIENCE],
                   settings->values[SETTING_MAX_DELAY]);
}

static inline bool has_costs(const struct settings *settings)
{
    return settings->values[SETTING_COST_PER_HOUR] >= 0 ||
           settings->values[SETTING_COST_PER_KM] >= 0;
}

static inline bool is_electric(const struct settings *settings)
{
    return settings->values[SETTING_PLUGS] > 0;
}

/* A charge, by how far it is from --charge-at up to --charge-to. */
static inline double charge_along(const struct settings *settings, double along)
{
    const double least = settings->values[SETTING_CHARGE_AT];

    return least + along * (settings->values[SETTING_CHARGE_TO] - least);
}

/*
 * Taxis that charge at a threshold end up spread evenly between the limits.
 * They start over this much of that span, so as to have no head start.
 */
#define STARTING_SPAN 0.9

/* The fleet's mean charge as a run starts. A night leaves it charged. */
static inline double start_charge_of(const struct settings *settings)
{
    if (!isnan(settings->values[SETTING_START_CHARGE]))
        return settings->values[SETTING_START_CHARGE];
    return charge_along(settings, settings->values[SETTING_CLOSED_FOR] > 0
                                      ? 1
                                      : STARTING_SPAN / 2);
}

enum { MOST_FLEETS = 1000 };

/* Of commands. The last is no option, but follows from the files named. */
enum setting_scope { FOR_ALL, FOR_GIVEN_FLEETS, FOR_SIZING, FOR_FLEET_FILES };

/* The headings of --help, in order. */
enum topic {
    TOPIC_TARGET,
    TOPIC_FLEET,
    TOPIC_SHARING,
    TOPIC_ELECTRIC,
    TOPIC_TRAVEL,
    TOPIC_MONEY,
    TOPIC_DEMAND,
    TOPIC_READING,
    TOPIC_CITY,
    TOPIC_RUNNING,
    TOPIC_OUTPUT,
    TOPIC_HELP,
    TOPIC_COUNT
};

/* When the summary lists a setting among its assumptions. */
enum mention {
    MENTION_NEVER,
    MENTION_ALWAYS,
    MENTION_UNLESS_NEUTRAL,
    MENTION_IF_A_RULE_USES_IT
};

struct setting_kind {
    /*
     * On the command line. A CHOICE's `argument` lists its words, as "a|b". A
     * RULE_CHOICE is among the rules that name the setting.
     */
    const char *option, *argument, *fallback, *help;
    struct domain domain;
    enum topic topic;
    enum setting_scope scope;
    char letter;
    bool shapes_bound; /* it changes the rides, and not how they are served */
    bool is_electric;  /* it means nothing to a fleet with no batteries */

    /* In results. */
    bool label_follows; /* "9 taxis", and not "scale 2" */
    enum mention mention;
    const char *key;            /* in JSON and CSV */
    const char *label;          /* in tables and charts */
    double neutral;             /* the value that changes nothing */
    const char *before, *after; /* the words round the value, if any */
};

extern const struct setting_kind setting_kinds[SETTING_COUNT];

#endif
