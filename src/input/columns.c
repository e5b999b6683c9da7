#include "config.h"

#include "input/columns.h"

#include "base/calendar.h"
#include "base/memory.h"

#include <limits.h>
#include <stdlib.h>

const char *const role_names[TRIP_ROLES + 1] = {
    "id",       "request_time", "pickup_time", "dropoff_time", "date",
    "duration", "fare",         "origin_lat",  "origin_lon",   "origin_x",
    "origin_y", "origin_zone",  "dest_lat",    "dest_lon",     "dest_x",
    "dest_y",   "dest_zone",    NULL};

/*
 * A name is reduced to its lower-case letters and digits. It then matches a
 * word from one list and a word from another, in either order, after an
 * optional prefix. Earlier words are preferred; "~" is no word at all.
 */
#define PREFIXES "~ tpep lpep trip ride"
#define ORIGIN "origin pickup pu start from orig o source src"
#define DEST "dest destination dropoff do end to drop d target dst"
#define TIME "datetime timestamp time dateandtime ts at dt"
#define LAT "lat latitude centroidlatitude centroidlat"
#define LON "lon longitude lng long centroidlongitude centroidlon"
#define ZONE                                                                   \
    "zone zoneid locationid communityarea taz area censustract zonename "      \
    "stationid station node nodeid place location id"
#define SECONDS "~ s sec secs seconds insecs inseconds"
#define MINUTES "min mins minutes inminutes inmins"
#define DURATION "duration traveltime triptime ridetime"

enum {
    TRIPS = 1 << TRIP_TABLE,
    FLEETS = 1 << FLEET_TABLE,
    ZONES = 1 << ZONE_TABLE,
    LINKS = 1 << LINK_TABLE
};

#define PLACE_SPELLINGS(tables, end, words)                                    \
    {tables, (end) + PART_LAT, words, LAT},                                    \
        {tables, (end) + PART_LON, words, LON},                                \
        {tables, (end) + PART_X, words, "x xm"},                               \
        {tables, (end) + PART_Y, words, "y ym"},                               \
    {                                                                          \
        tables, (end) + PART_ZONE, words, ZONE                                 \
    }

/* Earlier entries are preferred, and a column takes one role. */
static const struct spelling {
    unsigned tables;
    int role;
    const char *subjects, *attributes;
} spellings[] = {
    {TRIPS, ROLE_ID, "~ request rq", "id"},
    {TRIPS, ROLE_REQUEST_TIME,
     "request requested rq req departure booking order", TIME " t times"},
    {TRIPS, ROLE_PICKUP_TIME, "pickup pu start started pickedup", TIME},
    {TRIPS, ROLE_DROPOFF_TIME, "dropoff do end ended droppedoff drop", TIME},
    {TRIPS | LINKS, ROLE_DURATION, DURATION, SECONDS " " MINUTES},
    {TRIPS | LINKS, ROLE_DURATION, "~ time ride",
     "seconds secs insecs minutes"},
    {LINKS, ROLE_DURATION, "time cost", SECONDS " " MINUTES},
    {TRIPS, ROLE_FARE, "fare basepassengerfare price", "~ amount amt usd eur"},
    PLACE_SPELLINGS(TRIPS | LINKS, ROLE_ORIGIN, ORIGIN),
    PLACE_SPELLINGS(TRIPS | LINKS, ROLE_DEST, DEST),
    {ZONES, ROLE_ORIGIN + PART_ZONE, "~", "locationid zoneid id"},
    PLACE_SPELLINGS(FLEETS | ZONES, ROLE_ORIGIN, "~ start centre center"),
    {ZONES, ROLE_NAME, "zone ~", "name ~"},
    {FLEETS, ROLE_SHIFT_START, "shiftstart start", "~ " TIME},
    {FLEETS, ROLE_SHIFT_END, "shiftend end", "~ " TIME},
    /* Bare words can be times or places. They fill what is still wanted. */
    {TRIPS | LINKS, ROLE_ORIGIN + PART_ZONE, "origin from source o", "~"},
    {TRIPS | LINKS, ROLE_DEST + PART_ZONE, "destination dest to target d", "~"},
    {TRIPS, ROLE_DATE, "~ request pickup start service", "date day"},
    {TRIPS, ROLE_PICKUP_TIME, "pickup start", "~"},
    {TRIPS, ROLE_DROPOFF_TIME, "dropoff end", "~ date"},
    {TRIPS, ROLE_PICKUP_TIME, "~", "datetime timestamp time t"},
};

enum { LONGEST_NAME = 64, NO_MATCH = INT_MAX };

struct name {
    char text[LONGEST_NAME];
};

static struct name reduce(struct cell cell)
{
    struct name name = {0};
    size_t length = 0;

    for (size_t i = 0; i < cell.length && length + 1 < LONGEST_NAME; i++)
        if (is_letter(cell.text[i]) || is_digit(cell.text[i]))
            name.text[length++] = to_lower(cell.text[i]);
    return name;
}

/* Spells `text` with a word from each list; earlier words score lower. */
static int match(const char *text, const char *const lists[])
{
    int best = NO_MATCH;

    if (!*lists)
        return *text ? NO_MATCH : 0;
    for (const char *word = *lists; *word; word += *word == ' ') {
        const int position = (int)(word - *lists);
        const char *rest = text;

        for (word += *word == '~'; *word && *word == *rest; word++)
            rest++;
        if (*word == ' ' || !*word) {
            const int further = match(rest, lists + 1);

            if (further != NO_MATCH && further + position < best)
                best = further + position;
        }
        while (*word && *word != ' ')
            word++;
    }
    return best;
}

static int rank_of(const char *name, const struct spelling *spelling)
{
    const int forward =
        match(name, (const char *const[]){PREFIXES, spelling->subjects,
                                          spelling->attributes, NULL});
    const int backward =
        match(name, (const char *const[]){PREFIXES, spelling->attributes,
                                          spelling->subjects, NULL});

    return forward < backward ? forward : backward;
}

static bool is_taken(const struct columns *columns, int position)
{
    for (int role = 0; role < ROLE_COUNT; role++)
        if (columns->position[role] == position)
            return true;
    return false;
}

static void apply(struct columns *columns, const struct spelling *spelling,
                  const struct name names[], size_t count)
{
    int best = NO_MATCH;
    int found = ABSENT;

    for (size_t i = 0; i < count; i++) {
        const int rank = is_letter(names[i].text[0])
                             ? rank_of(names[i].text, spelling)
                             : NO_MATCH;

        if (rank < best && !is_taken(columns, (int)i))
            best = rank, found = (int)i;
    }
    columns->position[spelling->role] = found;
}

/* A choice of digits alone is a position. */
static int find_chosen(const char *choice, const struct cell header[],
                       const struct name names[], size_t count)
{
    const struct name wanted = reduce(cell_of(choice));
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

static bool name_has(const struct columns *columns, const struct name names[],
                     int role, const char *part)
{
    return has_role(columns, role) &&
           strstr(names[columns->position[role]].text, part);
}

static void move_role(struct columns *columns, int from, int to)
{
    columns->position[to] = columns->position[from];
    columns->position[from] = ABSENT;
}

static void settle_bare_words(struct columns *columns,
                              const struct name names[])
{
    const struct spelling bare = {0, 0, "pickup start", "~"};

    if (has_role(columns, ROLE_REQUEST_TIME) &&
        has_role(columns, ROLE_PICKUP_TIME) &&
        rank_of(names[columns->position[ROLE_PICKUP_TIME]].text, &bare) !=
            NO_MATCH &&
        !has_places(columns, PART_LAT) && !has_places(columns, PART_X) &&
        !has_places(columns, PART_ZONE)) {
        move_role(columns, ROLE_PICKUP_TIME, ROLE_ORIGIN + PART_ZONE);
        move_role(columns, ROLE_DROPOFF_TIME, ROLE_DEST + PART_ZONE);
    }
    if (!has_role(columns, ROLE_REQUEST_TIME) &&
        !has_role(columns, ROLE_PICKUP_TIME))
        move_role(columns, ROLE_DATE, ROLE_PICKUP_TIME);
}

struct columns recognise_columns(enum table_kind kind,
                                 const struct cell header[], size_t count,
                                 const char *const chosen[])
{
    struct columns columns = {0};
    struct name *names = allocate(count, sizeof *names);

    for (size_t i = 0; i < count; i++)
        names[i] = reduce(header[i]);
    for (int role = 0; role < ROLE_COUNT; role++)
        columns.position[role] = ABSENT;
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (spellings[i].tables & 1U << kind &&
            !has_role(&columns, spellings[i].role))
            apply(&columns, &spellings[i], names, count);
    settle_bare_words(&columns, names);

    for (int role = 0; chosen && role < TRIP_ROLES; role++) {
        if (!chosen[role])
            continue;

        const int position = find_chosen(chosen[role], header, names, count);
        for (int other = 0; other < TRIP_ROLES; other++)
            if (!chosen[other] && columns.position[other] == position)
                columns.position[other] = ABSENT;
        columns.position[role] = position;
    }

    columns.duration_unit =
        name_has(&columns, names, ROLE_DURATION, "min") ? MINUTE : 1;
    columns.centroids =
        name_has(&columns, names, ROLE_ORIGIN + PART_LAT, "centroid");
    columns.tlc_zones =
        name_has(&columns, names, ROLE_ORIGIN + PART_ZONE, "locationid");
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
        if (present > most)
            most = present, gap = first_gap;
    }
    return gap;
}

enum role missing_role(enum table_kind kind, const struct columns *columns,
                       const char *const chosen[])
{
    const int zone = ROLE_ORIGIN + PART_ZONE;

    for (int role = 0; chosen && role < TRIP_ROLES; role++)
        if (chosen[role] && !has_role(columns, role))
            return (enum role)role;
    switch (kind) {
    case TRIP_TABLE:
        if (!has_role(columns, ROLE_REQUEST_TIME) &&
            !has_role(columns, ROLE_PICKUP_TIME))
            return ROLE_REQUEST_TIME;
        return (enum role)missing_place(columns, 2);
    case FLEET_TABLE:
        return (enum role)missing_place(columns, 1);
    case ZONE_TABLE:
        return (has_role(columns, zone) || has_role(columns, ROLE_NAME)) &&
                       (has_place(columns, ROLE_ORIGIN, PART_LAT) ||
                        has_place(columns, ROLE_ORIGIN, PART_X))
                   ? ROLE_COUNT
                   : ROLE_ORIGIN;
    default:
        return has_places(columns, PART_ZONE) &&
                       has_role(columns, ROLE_DURATION)
                   ? ROLE_COUNT
                   : ROLE_DURATION;
    }
}
