/* What a column means, judged from its name. */
#ifndef INPUT_COLUMNS_H
#define INPUT_COLUMNS_H

#include "input/cell.h"

/* A place's roles are its end's first role plus one of the parts below. */
enum place_part { PART_LAT, PART_LON, PART_X, PART_Y, PART_ZONE, PLACE_PARTS };

enum role {
    ROLE_ID,
    ROLE_REQUEST_TIME,
    ROLE_PICKUP_TIME,
    ROLE_DROPOFF_TIME,
    ROLE_DATE,
    ROLE_DURATION,
    ROLE_FARE,
    ROLE_ORIGIN,
    ROLE_DEST = ROLE_ORIGIN + PLACE_PARTS,
    TRIP_ROLES = ROLE_DEST + PLACE_PARTS,
    ROLE_SHIFT_START = TRIP_ROLES,
    ROLE_SHIFT_END,
    ROLE_NAME,
    ROLE_COUNT
};

/* A fleet or zone file has one place a row, which takes the origin's roles. */
enum table_kind { TRIP_TABLE, FLEET_TABLE, ZONE_TABLE, LINK_TABLE };

enum { ABSENT = -1 };

struct columns {
    int position[ROLE_COUNT];
    double duration_unit;
    bool centroids; /* the coordinates are those of zones' centres */
    bool tlc_zones;
};

/* The names of the trip roles, as --column and `generate` spell them. */
extern const char *const role_names[TRIP_ROLES + 1];

/* `chosen` gives a name or a position from 1 for any trip role, or null. */
struct columns recognise_columns(enum table_kind kind,
                                 const struct cell header[], size_t count,
                                 const char *const chosen[]);
/* A role that the table needs and lacks, or ROLE_COUNT. */
enum role missing_role(enum table_kind kind, const struct columns *columns,
                       const char *const chosen[]);

static inline bool has_role(const struct columns *columns, int role)
{
    return columns->position[role] != ABSENT;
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
