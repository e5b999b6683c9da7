#include "config.h"

#include "input/osm_tags.h"

#include "base/memory.h"

#include <assert.h>
#include <math.h>

#define KM_A_MILE 1.609344

/* Speeds, in km/h, are where learning starts if no limit is signed. */
static const struct road_class {
    const char *highway;
    double speed;
    bool stopping;
} classes[] = {
    {"service", 15, true},        {"living_street", 10, true},
    {"residential", 30, true},    {"unclassified", 35, true},
    {"road", 30, true},           {"tertiary", 40, true},
    {"tertiary_link", 30, true},  {"secondary", 45, true},
    {"secondary_link", 35, true}, {"primary", 50, true},
    {"primary_link", 40, true},   {"trunk", 70, false},
    {"trunk_link", 45, false},    {"motorway", 90, false},
    {"motorway_link", 50, false},
};
static_assert(COUNT_OF(classes) == ROAD_CLASSES, "the header counts them");

/* These are roads, of the first class, only where taxis are let in by name. */
static const char *const taxi_lanes[] = {"busway", "pedestrian", "track", NULL};

/* The most specific first. */
static const char *const access_keys[] = {
    "taxi", "psv", "motorcar", "motor_vehicle", "vehicle", "access", NULL};
static const char *const taxi_keys[] = {"taxi", "psv", NULL};
static const char *const oneway_keys[] = {
    "oneway:taxi",          "oneway:psv", "oneway:motorcar",
    "oneway:motor_vehicle", "oneway",     NULL};

static const char *const open_access[] = {
    "yes",         "designated", "permissive", "destination",
    "customers",   "delivery",   "public",     "unknown",
    "discouraged", "psv",        "taxi",       NULL};
static const char *const open_barriers[] = {"no",
                                            "toll_booth",
                                            "border_control",
                                            "gate",
                                            "lift_gate",
                                            "swing_gate",
                                            "sliding_gate",
                                            "entrance",
                                            "cattle_grid",
                                            "height_restrictor",
                                            "sally_port",
                                            "arch",
                                            "kerb",
                                            NULL};

/* Empty if there is no such tag. */
static struct cell tag(struct cell tags, const char *key)
{
    while (tags.length > 0) {
        struct cell value = next_part(&tags, ',');

        if (cell_is(next_part(&value, '='), key))
            return value;
    }
    return tags;
}

static struct cell first_tag(struct cell tags, const char *const keys[])
{
    struct cell value = {0};

    while (*keys && value.length == 0)
        value = tag(tags, *keys++);
    return value;
}

/* A tag may hold several values, as in "delivery;taxi". */
static bool is_any(struct cell values, const char *const words[])
{
    while (values.length > 0) {
        const struct cell value = next_part(&values, ';');

        for (const char *const *word = words; *word; word++)
            if (cell_is(value, *word))
                return true;
    }
    return false;
}

#define IS_ANY(values, ...)                                                    \
    is_any(values, (const char *const[]){__VA_ARGS__, NULL})

bool node_blocks(struct cell tags)
{
    const struct cell barrier = tag(tags, "barrier");

    if (barrier.length == 0)
        return false;

    const struct cell access = first_tag(tags, access_keys);
    return access.length > 0 ? !is_any(access, open_access)
                             : !is_any(barrier, open_barriers);
}

/* In km/h, or 0 for such as "signals", "none" and "DE:urban". */
static double speed_limit(struct cell tags)
{
    struct cell values = tag(tags, "maxspeed");
    const struct cell value = next_part(&values, ';');
    double limit = 0;

    for (size_t i = 0; i < value.length && is_digit(value.text[i]); i++)
        limit = 10 * limit + (value.text[i] - '0');
    if (value.length > 3 &&
        cell_is((struct cell){value.text + value.length - 3, 3}, "mph"))
        limit *= KM_A_MILE;
    return limit >= 5 && limit <= 200 ? limit : 0;
}

/* ROAD_CLASSES if it has none. */
static unsigned char class_of(struct cell tags)
{
    const struct cell highway = tag(tags, "highway");
    unsigned char class = 0;

    if (is_any(highway, taxi_lanes) &&
        is_any(first_tag(tags, taxi_keys), open_access))
        return 0;
    while (class < ROAD_CLASSES && !cell_is(highway, classes[class].highway))
        class += 1;
    return class;
}

static void set_directions(struct way_rules *rules, struct cell tags)
{
    const struct cell oneway = first_tag(tags, oneway_keys);
    const bool implied =
        cell_is(tag(tags, "highway"), "motorway") ||
        IS_ANY(tag(tags, "junction"), "roundabout", "circular");

    /* No one direction of a reversible lane can be counted on. */
    rules->forward = !IS_ANY(oneway, "-1", "reverse", "reversible");
    rules->backward = oneway.length > 0
                          ? !IS_ANY(oneway, "yes", "true", "1", "reversible")
                          : !implied;
}

bool way_rules_of(struct cell tags, struct way_rules *rules)
{
    const unsigned char class = class_of(tags);

    if (class == ROAD_CLASSES)
        return false;

    const struct cell access = first_tag(tags, access_keys);
    if ((access.length > 0 && !is_any(access, open_access)) ||
        cell_is(tag(tags, "area"), "yes") ||
        cell_is(tag(tags, "service"), "emergency_access"))
        return false;

    /* A lane signed like the main road is still slower than it. */
    const double usual = classes[class].speed;
    const double limit = speed_limit(tags);
    const double speed = limit > 0 ? fmin(limit, sqrt(limit * usual)) : usual;
    *rules =
        (struct way_rules){.stopping = classes[class].stopping &&
                                       !cell_is(tag(tags, "tunnel"), "yes"),
                           .class = class,
                           .speed = (float)(speed / 3.6)};
    set_directions(rules, tags);
    return rules->forward || rules->backward;
}
