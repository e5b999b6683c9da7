/* The demand: trips in time order, and what was done to get them. */
#ifndef INPUT_DEMAND_H
#define INPUT_DEMAND_H

#include "base/calendar.h"
#include "input/box.h"
#include "input/table.h"
#include "input/zones.h"

enum place_kind { LAT_LON, METRES, ZONE_IDS };

/*
 * Fixed-point coordinates, to keep a trip small. Or a zone's index in `x`, and
 * in `y` 1 + the index of its census tract, or 0.
 */
struct place {
    int32_t x, y;
};

#define NOWHERE INT32_MIN /* the `x` of an unknown place */

/* The demand's clock starts a day early, to leave room for a warm-up. */
#define FIRST_MIDNIGHT ((double)DAY)

struct trip {
    double time; /* from the demand's epoch; a booking's earliest pickup */
    double ride; /* NaN if not recorded */
    struct place origin, dest;
    float fare;   /* NaN if not recorded */
    uint32_t row; /* from 0, through all the files */
};

/* Why a row was repaired or set aside. */
enum flaw {
    REPAIRED_PLACE,
    NO_TIME,
    RIDE_NOT_POSITIVE,
    RIDE_TOO_LONG,
    NO_PLACE_OR_RIDE,
    STRAY_DATE,
    UNKNOWN_PLACE, /* under --no-repair */
    VOIDED,
    REVERSAL,
    REPEAT,
    FLAW_COUNT
};

extern const char *const flaw_names[FLAW_COUNT];

struct flawed_row {
    uint32_t row;
    enum flaw flaw;
};

/* From `row` on, rows lie on consecutive lines of one file. */
struct row_origin {
    uint32_t row;
    const char *file;
    uint64_t line;
};

/* A number for each row, which takes no memory unless some row has one. */
struct row_values {
    float *values;
    size_t count, capacity;
};

void row_values_set(struct row_values *values, uint32_t row, double value);

static inline double row_value(const struct row_values *values, uint32_t row)
{
    return row < values->count ? values->values[row] : NAN;
}

struct trip_options {
    struct table_options table;
    const char *timezone; /* null, or the one that timezone_use has set */
    bool keep_ids, has_network, no_repair;
};

struct demand {
    struct trip *trips;
    size_t count, capacity;

    enum place_kind place_kind;
    double steps_per_unit; /* of a place, to a degree or a metre */
    struct projection projection;
    struct zones zones;
    struct point middle; /* of the places, in metres */
    double radius;       /* beyond which a place is unknown */
    size_t left_city;    /* trips to a zone outside it */

    enum moment_kind clock;
    double epoch; /* the time, as the file gives it, of this clock's 0 */
    const char *timezone; /* of the local clock, or null */
    bool timezone_is_given;
    bool zoned;          /* times came with offsets, or as seconds since 1970 */
    int utc_offset;      /* the least of them */
    bool offset_changes; /* by an hour, and each time keeps its own */
    enum date_order date_order;
    double tick;           /* what the publisher rounded times to, or 0 */
    bool tick_is_centred;  /* to the nearest, and not down */
    bool lacks_afternoons; /* its hours look like a 12-hour clock's */

    double odd_speed; /* of the usual ride, if no taxi has it; else 0 */

    /* Each of these is empty if no row has one. */
    struct row_values parties, wheelchairs, notices;
    double longest_notice;
    bool assumes_notice; /* of a day, for bookings with no time of call */
    struct row_values waits, boardings, distances;
    double distance_unit; /* in metres; 0 while it is not known */

    /* What the reader leaves for demand_clean. */
    struct trip_options options;
    enum publisher publisher;
    bool short_years;
    uint64_t *row_hashes; /* of a row's text; 0 if it can be no repeat */
    size_t row_hash_capacity;

    struct readings readings; /* of the trip files, then of any others */
    size_t rows;
    size_t flaw_counts[FLAW_COUNT];
    struct flawed_row *flawed; /* by row */
    size_t flawed_count, flawed_capacity;
    struct row_origin *origins;
    size_t origin_count, origin_capacity;

    char *id_text;
    size_t id_size, id_capacity;
    size_t *id_offsets; /* by row; 0 for none */
    size_t id_rows, id_row_capacity;
};

/* trips.c: appends every row of the files, flawed or not. */
bool demand_read(struct demand *demand, const char *const paths[], size_t count,
                 const struct trip_options *options, struct failure *failure);
/* clean.c: sorts the trips, deals with flawed ones, and sets the clock. */
bool demand_clean(struct demand *demand, double longest_ride,
                  struct failure *failure);
/* physics.c: gives a bare `distance` its unit, once places can be measured. */
void demand_fit_distances(struct demand *demand);
/* swaps.c: refuses trips that lie on a map in degrees only if turned over. */
bool demand_check_map(const struct demand *demand, struct box map,
                      const char *name, struct failure *failure);
/* physics.c: refuses zones whose x and y, from that file, make rides tiny. */
bool demand_check_centres(const struct demand *demand, const char *file,
                          struct failure *failure);

void demand_free(struct demand *demand);
/* The file and line of a row. */
struct row_origin demand_locate(const struct demand *demand, uint32_t row);
/* The file's own id for a row, or null. */
const char *demand_id(const struct demand *demand, uint32_t row);
bool demand_repaired(const struct demand *demand, uint32_t row);
/* At least 1. */
unsigned demand_passengers(const struct demand *demand, uint32_t row);
unsigned demand_wheelchairs(const struct demand *demand, uint32_t row);
/* How long before its trip's time a booking was requested; 0 for a hail. */
double demand_notice(const struct demand *demand, uint32_t row);

static inline bool is_booking(const struct demand *demand, size_t trip)
{
    return demand_notice(demand, demand->trips[trip].row) > 0;
}

/* What the file records of a row, or NaN. A booking has no recorded wait. */
double demand_recorded_wait(const struct demand *demand, uint32_t row);
double demand_recorded_boarding(const struct demand *demand, uint32_t row);
double demand_recorded_metres(const struct demand *demand, uint32_t row);
/* The index of the first trip at or after a time. */
size_t demand_find(const struct demand *demand, double time);
/* A time on the demand's clock. A time of day is on the first day. */
double demand_time(const struct demand *demand, struct moment moment);
/* Unknown if a coordinate is NaN or out of range. */
struct place demand_place(const struct demand *demand, struct point point);

static inline bool is_known(struct place place)
{
    return place.x != NOWHERE;
}

/*
 * Whether a time must be moved to the local clock. Seconds since 1970 are often
 * a wall clock's already, and a file's own offset outranks an implied zone.
 */
static inline bool is_instant(const struct demand *demand,
                              const struct moment *moment)
{
    if (demand->timezone_is_given)
        return moment->zoned || moment->layout & SINCE_1970;
    return moment->zoned && (!demand->timezone || moment->offset == 0);
}

/* A place with coordinates, in metres. */
static inline struct point demand_point(const struct demand *demand,
                                        struct place place)
{
    const struct point point = {place.x / demand->steps_per_unit,
                                place.y / demand->steps_per_unit};

    return demand->place_kind == LAT_LON ? project(&demand->projection, point)
                                         : point;
}

#endif
