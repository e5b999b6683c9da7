/* What each column of a table means. */
#ifndef INPUT_COLUMNS_H
#define INPUT_COLUMNS_H

#include "input/units.h"

/* A place's roles are its end's first role plus one of the parts below. */
enum place_part { PART_LAT, PART_LON, PART_X, PART_Y, PART_ZONE, PLACE_PARTS };

enum role {
    ROLE_ID,
    ROLE_REQUEST_TIME,
    ROLE_EARLIEST_PICKUP,
    ROLE_ON_SCENE_TIME,
    ROLE_PICKUP_TIME,
    ROLE_DROPOFF_TIME,
    ROLE_DATE,
    ROLE_PICKUP_DATE,
    ROLE_DURATION,
    ROLE_DISTANCE,
    ROLE_FARE,
    ROLE_PASSENGERS,
    ROLE_ESCORTS,
    ROLE_WHEELCHAIR,
    ROLE_STATUS,
    ROLE_ORIGIN,
    ROLE_DEST = ROLE_ORIGIN + PLACE_PARTS,
    TRIP_ROLES = ROLE_DEST + PLACE_PARTS,

    ROLE_SHIFT_START = TRIP_ROLES,
    ROLE_SHIFT_END,
    ROLE_DAYS,
    ROLE_TAXIS, /* how many alike a row stands for */
    ROLE_SEATS,
    ROLE_WHEELCHAIRS,
    ROLE_BATTERY,
    ROLE_CHARGE,
    ROLE_PLUGS,
    ROLE_KW,
    ROLE_ZONE_ID, /* the option's name for a zone file's zone */
    ROLE_NAME,
    ROLE_TRAVEL_TIME, /* likewise for a link's duration */
    NAMED_ROLES,      /* those that --column takes */

    ROLE_BOOKING_DATE = NAMED_ROLES,
    ROLE_DROPOFF_DATE,
    ROLE_YEAR,
    ROLE_MONTH,
    ROLE_DAY,
    ROLE_HOUR,
    ROLE_MINUTE,
    ROLE_SECOND,
    ROLE_OTHER_DAY,  /* may tell days apart, in a way that is not understood */
    ROLE_OTHER_DATE, /* may be the ride's, though its name does not say so */
    ROLE_SPACE_TYPE, /* paratransit's "WC" and "AMB" */
    ROLE_CANCELLED,
    ROLE_NO_SHOW,
    ROLE_REASON, /* for a cancellation */
    ROLE_PAYMENT,
    ROLE_ORIGIN_TRACT,
    ROLE_DEST_TRACT,
    ROLE_OUTLINE,
    ROLE_SITE_NAME,
    ROLE_PLUGS_BY_POWER, /* FleetPy's "7.5:2;15:1" */
    ROLE_PLUG_TYPE,      /* HIVE's "DCFC" */
    ROLE_COUNT
};

/* As --column, `generate` and JSON results spell them. */
extern const char *const role_names[ROLE_COUNT];

enum table_kind { TRIP_TABLE, FLEET_TABLE, SITE_TABLE, ZONE_TABLE, LINK_TABLE };

/* Where a row has one place, that takes the origin's roles. */
static inline bool has_one_place(enum table_kind kind)
{
    return kind != TRIP_TABLE && kind != LINK_TABLE;
}

/* Whose layout a trip file has, and so whose conventions hold. */
enum publisher { ANYONE, NEW_YORK_TLC, CHICAGO };

enum { ABSENT = -1 };

struct columns {
    int position[ROLE_COUNT];
    bool chosen[ROLE_COUNT];                  /* by the user, even as "none" */
    const struct file_unit *unit[ROLE_COUNT]; /* null if nothing says */
    enum publisher publisher;
    bool centroids;       /* the coordinates are those of zones' centres */
    bool community_areas; /* the zones are Chicago's */
};

/* A header's name in lower-case letters and digits, and the unit at its end. */
struct column_name {
    char text[64];
    const struct file_unit *unit;
    size_t stem; /* the length without the unit */
};

struct column_name reduce_name(struct cell cell);
/* Whether the text, once reduced, holds any of some words set off by spaces. */
bool mentions(struct cell text, const char *words);

/* The user's choice for a role in this kind of table, or null. */
const char *choice_for(enum table_kind kind,
                       const char *const choices[NAMED_ROLES], int role);
/* The role under which the options know a role of this kind of table. */
int option_role(enum table_kind kind, int role);

/* By the names alone. A choice is a name, a position from 1, or "none". */
struct columns recognise_columns(enum table_kind kind,
                                 const struct cell header[], size_t count,
                                 const char *const choices[NAMED_ROLES]);
/* A role that the table needs and lacks, or ROLE_COUNT. */
enum role missing_role(enum table_kind kind, const struct columns *columns,
                       const char *const choices[NAMED_ROLES]);
/* Whether a column has a role. */
bool is_taken(const struct columns *columns, int position);
/* What a role's numbers measure; DIMENSIONS if they have no unit. */
enum dimension dimension_of(int role);

static inline bool is_fleet_role(int role)
{
    return role >= ROLE_SHIFT_START && role <= ROLE_CHARGE;
}

static inline bool is_site_role(int role)
{
    return role == ROLE_PLUGS || role == ROLE_KW;
}

static inline bool has_role(const struct columns *columns, int role)
{
    return columns->position[role] != ABSENT;
}

static inline void move_role(struct columns *columns, int from, int to)
{
    columns->position[to] = columns->position[from];
    columns->chosen[to] = columns->chosen[from];
    columns->position[from] = ABSENT;
}

static inline bool share_a_column(const struct columns *columns, int a, int b)
{
    return has_role(columns, a) && columns->position[a] == columns->position[b];
}

/* The role that gives a request's time, unless that is in parts. */
static inline int start_role(const struct columns *columns)
{
    if (has_role(columns, ROLE_REQUEST_TIME))
        return ROLE_REQUEST_TIME;
    if (has_role(columns, ROLE_EARLIEST_PICKUP) &&
        !has_role(columns, ROLE_PICKUP_TIME))
        return ROLE_EARLIEST_PICKUP;
    return ROLE_PICKUP_TIME;
}

/* Whether the table has `part` (PART_LAT, PART_X or PART_ZONE) at one end. */
static inline bool has_place(const struct columns *columns, int end, int part)
{
    return has_role(columns, end + part) &&
           (part == PART_ZONE || has_role(columns, end + part + 1));
}

static inline bool has_places(const struct columns *columns, int part)
{
    return has_place(columns, ROLE_ORIGIN, part) &&
           has_place(columns, ROLE_DEST, part);
}

#endif
