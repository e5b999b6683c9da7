/* The demand: trips in time order, and what was done to get them. */
#ifndef INPUT_DEMAND_H
#define INPUT_DEMAND_H

#include "base/geo.h"
#include "input/table.h"
#include "input/zones.h"

enum place_kind { LAT_LON, METRES, ZONE_IDS };

/* Fixed-point coordinates, to keep a trip small; or a zone's index in `x`. */
struct place {
    int32_t x, y;
};

#define NOWHERE INT32_MIN /* the `x` of an unknown place */

struct trip {
    double time; /* seconds from the demand's epoch */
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

struct demand {
    struct trip *trips;
    size_t count, capacity;

    enum place_kind place_kind;
    double steps_per_unit; /* of a place, to a degree or a metre */
    struct projection projection;
    struct zones zones;
    bool tlc_zones;

    enum moment_kind clock;
    double epoch; /* the time, as the file gives it, of this clock's 0 */
    bool zoned;   /* times were given with offsets, and are shown in one: */
    int utc_offset;
    enum date_order date_order;
    double tick; /* what the publisher rounded times to, or 0 */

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

struct trip_options {
    struct table_options table;
    bool keep_ids, has_network;
};

/* trips.c: appends every row of the files, flawed or not. */
bool demand_read(struct demand *demand, const char *const paths[], size_t count,
                 const struct trip_options *options, struct failure *failure);
/* clean.c: sorts the trips, deals with flawed ones, and sets the clock. */
bool demand_clean(struct demand *demand, double longest_ride,
                  struct failure *failure);
/* sort.c: by time, then row. In place, since trips are most of the memory. */
void sort_trips(struct trip trips[], size_t count);
/* repair.c: gives each unknown place that of a similar trip. */
void borrow_places(struct demand *demand);

void demand_free(struct demand *demand);
/* The file and line of a row. */
struct row_origin demand_locate(const struct demand *demand, uint32_t row);
/* The file's own id for a row, or null. */
const char *demand_id(const struct demand *demand, uint32_t row);
bool demand_repaired(const struct demand *demand, uint32_t row);
int compare_flawed_rows(const void *left, const void *right);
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
