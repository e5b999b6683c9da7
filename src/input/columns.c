#include "config.h"

#include "input/columns.h"

#include "base/memory.h"
#include "input/names.h"

#include <stdlib.h>

const char *const role_names[ROLE_COUNT] = {"id",
                                            "request_time",
                                            "earliest_pickup",
                                            "on_scene_time",
                                            "pickup_time",
                                            "dropoff_time",
                                            "date",
                                            "pickup_date",
                                            "duration",
                                            "distance",
                                            "fare",
                                            "passengers",
                                            "escorts",
                                            "wheelchair",
                                            "status",
                                            "origin_lat",
                                            "origin_lon",
                                            "origin_x",
                                            "origin_y",
                                            "origin_zone",
                                            "dest_lat",
                                            "dest_lon",
                                            "dest_x",
                                            "dest_y",
                                            "dest_zone",
                                            "shift_start",
                                            "shift_end",
                                            "days",
                                            "count",
                                            "seats",
                                            "wheelchairs",
                                            "battery_kwh",
                                            "charge",
                                            "plugs",
                                            "kw",
                                            "zone_id",
                                            "zone_name",
                                            "travel_time",
                                            "booking_date",
                                            "dropoff_date",
                                            "year",
                                            "month",
                                            "day",
                                            "hour",
                                            "minute",
                                            "second",
                                            "other_day",
                                            "other_date",
                                            "space_type",
                                            "cancelled",
                                            "no_show",
                                            "cancellation_reason",
                                            "payment_type",
                                            "origin_tract",
                                            "dest_tract",
                                            "outline",
                                            "site",
                                            "charging_units",
                                            "plug_type"};

enum dimension dimension_of(int role)
{
    switch (role) {
    case ROLE_REQUEST_TIME:
    case ROLE_EARLIEST_PICKUP:
    case ROLE_ON_SCENE_TIME:
    case ROLE_PICKUP_TIME:
    case ROLE_DROPOFF_TIME:
    case ROLE_DURATION:
    case ROLE_SHIFT_START:
    case ROLE_SHIFT_END:
    case ROLE_TRAVEL_TIME:
        return OF_TIME;
    case ROLE_DISTANCE:
    case ROLE_ORIGIN + PART_X:
    case ROLE_ORIGIN + PART_Y:
    case ROLE_DEST + PART_X:
    case ROLE_DEST + PART_Y:
        return OF_LENGTH;
    default:
        return DIMENSIONS;
    }
}

bool is_taken(const struct columns *columns, int position)
{
    for (int role = 0; role < ROLE_COUNT; role++)
        if (columns->position[role] == position)
            return true;
    return false;
}

int option_role(enum table_kind kind, int role)
{
    if (kind == ZONE_TABLE && role == ROLE_ORIGIN + PART_ZONE)
        return ROLE_ZONE_ID;
    if (kind == LINK_TABLE && role == ROLE_DURATION)
        return ROLE_TRAVEL_TIME;
    return role;
}

const char *choice_for(enum table_kind kind,
                       const char *const choices[NAMED_ROLES], int role)
{
    const bool is_no_date = role == ROLE_DATE && choices[role] &&
                            strcmp(choices[role], "none") == 0;
    const bool applies[] = {
        [TRIP_TABLE] = role < TRIP_ROLES,
        [FLEET_TABLE] = is_fleet_role(role) || is_no_date,
        [SITE_TABLE] = is_site_role(role),
        [ZONE_TABLE] = role == ROLE_ORIGIN + PART_ZONE || role == ROLE_NAME,
        [LINK_TABLE] = role == ROLE_DURATION,
    };

    return applies[kind] ? choices[option_role(kind, role)] : NULL;
}

/* A choice of digits alone is a position. */
static int find_chosen(const char *choice, const struct cell header[],
                       const struct column_name names[], size_t count)
{
    const struct column_name wanted = reduce_name(cell_of(choice));
    char *end = NULL;
    const unsigned long position = strtoul(choice, &end, 10);

    if (!*end)
        return position >= 1 && position <= count ? (int)position - 1 : ABSENT;
    for (size_t i = 0; i < count; i++)
        if (cell_is(cell_trim(header[i]), choice))
            return (int)i;
    for (size_t i = 0; i < count && wanted.text[0]; i++)
        if (strcmp(names[i].text, wanted.text) == 0)
            return (int)i;
    return ABSENT;
}

static bool name_has(const struct columns *columns,
                     const struct column_name names[], int role,
                     const char *part)
{
    return has_role(columns, role) &&
           strstr(names[columns->position[role]].text, part);
}

static bool is_bare(const struct columns *columns,
                    const struct column_name names[], int role)
{
    return has_role(columns, role) && !columns->chosen[role] &&
           !name_has(columns, names, role, "time") &&
           !name_has(columns, names, role, "date");
}

/* With a request time and no other places, "start" and "end" are zones. */
static void settle_bare_words(struct columns *columns,
                              const struct column_name names[])
{
    if (has_role(columns, ROLE_REQUEST_TIME) &&
        is_bare(columns, names, ROLE_PICKUP_TIME) &&
        is_bare(columns, names, ROLE_DROPOFF_TIME) &&
        !has_role(columns, ROLE_ORIGIN + PART_ZONE) &&
        !has_role(columns, ROLE_ORIGIN + PART_LAT) &&
        !has_role(columns, ROLE_ORIGIN + PART_X)) {
        move_role(columns, ROLE_PICKUP_TIME, ROLE_ORIGIN + PART_ZONE);
        move_role(columns, ROLE_DROPOFF_TIME, ROLE_DEST + PART_ZONE);
    }
}

struct columns recognise_columns(enum table_kind kind,
                                 const struct cell header[], size_t count,
                                 const char *const choices[NAMED_ROLES])
{
    struct columns columns = {0};
    struct column_name *names = allocate(count, sizeof *names);

    for (size_t i = 0; i < count; i++)
        names[i] = reduce_name(header[i]);
    for (int role = 0; role < ROLE_COUNT; role++) {
        const char *choice = choice_for(kind, choices, role);

        columns.chosen[role] = choice != NULL;
        columns.position[role] =
            choice ? find_chosen(choice, header, names, count) : ABSENT;
    }
    match_names(&columns, kind, names, count);
    settle_bare_words(&columns, names);
    columns.publisher =
        kind == TRIP_TABLE ? find_publisher(names, count) : ANYONE;
    columns.centroids =
        name_has(&columns, names, ROLE_ORIGIN + PART_LAT, "centroid");
    columns.community_areas =
        name_has(&columns, names, ROLE_DEST + PART_ZONE, "communityarea");
    free(names);
    return columns;
}

/* The first gap in whichever way of giving places is nearest to complete. */
static int missing_place(const struct columns *columns, int ends)
{
    int gap = ROLE_ORIGIN + PART_LAT;
    int most = 0;

    for (int part = PART_LAT; part <= PART_ZONE; part += 2) {
        const int width = part == PART_ZONE ? 1 : 2;
        int first_gap = ROLE_COUNT;
        int present = 0;

        for (int i = ends * width; i-- > 0;) {
            const int role =
                ROLE_ORIGIN + i / width * PLACE_PARTS + part + i % width;

            if (has_role(columns, role))
                present++;
            else
                first_gap = role;
        }
        if (first_gap == ROLE_COUNT)
            return ROLE_COUNT;
        if (present > most) {
            most = present;
            gap = first_gap;
        }
    }
    return gap;
}

static bool has_time(const struct columns *columns)
{
    return has_role(columns, start_role(columns)) ||
           has_role(columns, ROLE_DATE) ||
           has_role(columns, ROLE_PICKUP_DATE) ||
           has_role(columns, ROLE_BOOKING_DATE);
}

enum role missing_role(enum table_kind kind, const struct columns *columns,
                       const char *const choices[NAMED_ROLES])
{
    const int zone = ROLE_ORIGIN + PART_ZONE;

    for (int role = 0; role < NAMED_ROLES; role++) {
        const char *choice = choice_for(kind, choices, role);

        if (choice && !has_role(columns, role) && strcmp(choice, "none") != 0)
            return (enum role)role;
    }
    switch (kind) {
    case TRIP_TABLE:
        return has_time(columns) ? (enum role)missing_place(columns, 2)
                                 : ROLE_REQUEST_TIME;
    case FLEET_TABLE:
        return (enum role)missing_place(columns, 1);
    case SITE_TABLE:
        return has_role(columns, ROLE_PLUGS) ||
                       has_role(columns, ROLE_PLUGS_BY_POWER)
                   ? (enum role)missing_place(columns, 1)
                   : ROLE_PLUGS;
    case ZONE_TABLE:
        if (!has_role(columns, zone) && !has_role(columns, ROLE_NAME))
            return (enum role)zone;
        return has_place(columns, ROLE_ORIGIN, PART_LAT) ||
                       has_place(columns, ROLE_ORIGIN, PART_X) ||
                       has_role(columns, ROLE_OUTLINE)
                   ? ROLE_COUNT
                   : ROLE_ORIGIN;
    default:
        if (!has_places(columns, PART_ZONE))
            return (enum role)zone;
        return has_role(columns, ROLE_DURATION) ? ROLE_COUNT : ROLE_DURATION;
    }
}
