#include "config.h"

#include "input/names.h"

#include "base/memory.h"

#include <limits.h>

/*
 * A name is reduced to its lower-case letters and digits. It then matches a
 * word from one list and a word from another, in either order, after an
 * optional prefix and before an optional unit. Earlier words are preferred;
 * "~" is no word at all.
 */
#define PREFIXES "~ tpep lpep trip ride"
#define ORIGIN "origin pickup pu start from orig o source src begintrip"
#define DEST "dest destination dropoff do end to drop d target dst"
#define REQUEST "request requested rq req departure booking order call ofcall"
#define CALL "request requested rq req booking order call booked reservation"
#define RIDE                                                                   \
    "from trip travel service ride journey departure job scheduled "           \
    "scheduledpickup earliestpickup requestedpickup appointment appt oftrip "  \
    "oftravel ofservice"
#define PICKUP "pickup pu start started pickedup begintrip"
#define DROPOFF "dropoff do end ended droppedoff drop"
#define ARRIVAL "arrival arrive arrived"
#define TIME "datetime timestamp time dateandtime ts at dt"
#define LAT "lat latitude centroidlatitude centroidlat"
#define LON "lon longitude lng long centroidlongitude centroidlon"
#define ZONE                                                                   \
    "zone zoneid locationid communityarea taz area censustract zonename "      \
    "stopid stop stopname stationid station node nodeid nodeindex place "      \
    "location point geom "                                                     \
    "geometry wkt id"
#define SECONDS "~ s sec secs seconds"
#define DURATION                                                               \
    "duration traveltime triptime ridetime journeyduration "                   \
    "invehicletraveltime invehicletime"
#define FLAG "~ flag is was"
#define OF_START "~ request pickup start"

enum {
    TRIPS = 1 << TRIP_TABLE,
    FLEETS = 1 << FLEET_TABLE,
    SITES = 1 << SITE_TABLE,
    ZONES = 1 << ZONE_TABLE,
    LINKS = 1 << LINK_TABLE
};

#define PLACE_SPELLINGS(tables, end, words)                                    \
    {tables, (end) + PART_LAT, words, LAT},                                    \
        {tables, (end) + PART_LON, words, LON},                                \
        {tables, (end) + PART_X, words, "x xm easting eastings"},              \
        {tables, (end) + PART_Y, words, "y ym northing northings"},            \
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
    {TRIPS, ROLE_REQUEST_TIME, REQUEST, TIME " t times"},
    {TRIPS, ROLE_REQUEST_TIME, "booked", "at"},
    {TRIPS, ROLE_REQUEST_TIME, "requestcreation requestcreated", TIME},
    {TRIPS, ROLE_EARLIEST_PICKUP,
     "earliestpickup earliest scheduledpickup requestedpickup desiredpickup "
     "bookedfor",
     "~ " TIME},
    {TRIPS, ROLE_EARLIEST_PICKUP,
     "schedpickup promisedpickup bookedpickup pickupdue scheduled promised",
     TIME},
    {TRIPS, ROLE_ON_SCENE_TIME, "onscene", TIME},
    {TRIPS, ROLE_PICKUP_TIME, PICKUP " actualpickup pob onboard", TIME},
    {TRIPS, ROLE_DROPOFF_TIME, DROPOFF " actualdropoff", TIME},
    {TRIPS, ROLE_DROPOFF_TIME,
     "completed completion complete finished finish cleared clear", TIME},
    {TRIPS, ROLE_DROPOFF_TIME, ARRIVAL, TIME},
    {TRIPS | LINKS, ROLE_DURATION, DURATION, SECONDS},
    {TRIPS | LINKS, ROLE_DURATION, "~ time ride journey",
     "seconds secs insecs minutes"},
    {TRIPS, ROLE_DURATION, "~ ride journey", "mins"},
    {LINKS, ROLE_DURATION, "time cost", SECONDS},
    {TRIPS, ROLE_DISTANCE, "distance dist miles km kilometers kilometres", "~"},
    {TRIPS, ROLE_FARE, "fare basepassengerfare price",
     "~ amount amt usd eur gbp total"},
    {TRIPS, ROLE_PASSENGERS,
     "passengers passenger party pax riders people persons",
     "~ count size num number numberof noof numof of"},
    {TRIPS, ROLE_WHEELCHAIR, "wheelchair wheelchairs wavrequest",
     "~ flag needed needs required"},
    {TRIPS, ROLE_SPACE_TYPE, "space mobility mobilityaid", "type ~ code"},
    {TRIPS, ROLE_ESCORTS, "escorts companions attendants", "~ num numberof"},
    {TRIPS, ROLE_ESCORTS, "escort companion attendant", "count"},
    {TRIPS, ROLE_STATUS, "~ booking job order request reservation final sched",
     "status outcome disposition statusname statuscode state"},
    {TRIPS, ROLE_REASON, "cancellation cancel cancelled canceled", "reason"},
    {TRIPS, ROLE_CANCELLED, "cancelled canceled cancel voided void", FLAG},
    {TRIPS, ROLE_NO_SHOW, "noshow", FLAG},
    PLACE_SPELLINGS(TRIPS | LINKS, ROLE_ORIGIN, ORIGIN),
    PLACE_SPELLINGS(TRIPS | LINKS, ROLE_DEST, DEST),
    {ZONES, ROLE_OUTLINE, "geometry geom thegeom wkt outline polygon shape",
     "~ wkt"},
    {ZONES, ROLE_ORIGIN + PART_ZONE, "~",
     "locationid zoneid areanumbe areanum1 areanumber geoid id"},
    {SITES, ROLE_SITE_NAME, "~ site station chargingstation", "name id ~"},
    PLACE_SPELLINGS(FLEETS | SITES | ZONES, ROLE_ORIGIN,
                    "~ start centre center pos stop"),
    {ZONES, ROLE_NAME, "zone ~ stop", "name ~ community"},
    {ZONES, ROLE_NAME, "taz", "~ id"},
    {LINKS, ROLE_HOUR, "hour hod hourofday period timeperiod timeofday", "~"},
    {FLEETS, ROLE_SHIFT_START, "shiftstart start", "~ " TIME},
    {FLEETS, ROLE_SHIFT_END, "shiftend end", "~ " TIME},
    {FLEETS, ROLE_DAYS, "~ shift work working",
     "days weekdays weekday dayofweek daysofweek day"},
    {FLEETS, ROLE_DATE, "~ shift service", "date"},
    {FLEETS, ROLE_SEATS, "seats capacity", "~"},
    {FLEETS, ROLE_WHEELCHAIRS, "wheelchairs wheelchair wc wav",
     "~ places spaces positions capacity seats"},
    {FLEETS, ROLE_WHEELCHAIRS,
     "wheelchairaccessible wheelchairaccess wcaccessible wav accessible "
     "accessibility wheelchairramp wheelchairlift ramp lift",
     "~ flag is has vehicle equipped"},
    {FLEETS, ROLE_TAXIS, "~ vehicle taxi car", "count quantity qty"},
    {FLEETS, ROLE_TAXIS, "vehicles taxis cars cabs vans",
     "~ count num numberof noof"},
    {FLEETS, ROLE_BATTERY, "battery batterycapacity batterysize", "kwh ~"},
    {FLEETS, ROLE_CHARGE, "~ initial start starting", "charge soc"},
    {SITES, ROLE_PLUGS,
     "plugs chargers ports sockets connectors outlets stalls",
     "~ count num number numberof"},
    {SITES, ROLE_PLUGS, "plug charger port socket connector", "count"},
    {SITES, ROLE_KW,
     "~ power plugpower chargerpower chargingpower ratedpower powerrating "
     "maxpower maximumpower outputpower poweroutput",
     "kw ~ kilowatts kwperplug kwpercharger kwperport kweach perplug "
     "perplugkw"},
    {SITES, ROLE_KW, "plug charger charging port rated rating output max",
     "kw"},
    {SITES, ROLE_PLUGS_BY_POWER, "charging", "units"},
    {SITES, ROLE_PLUG_TYPE, "charger", "type id"},
    {TRIPS, ROLE_ORIGIN_TRACT, "pickup", "censustract"},
    {TRIPS, ROLE_DEST_TRACT, "dropoff", "censustract"},
    {TRIPS, ROLE_PAYMENT, "payment", "type"},
    {TRIPS, ROLE_PICKUP_DATE, PICKUP " " RIDE, "date"},
    {TRIPS, ROLE_DROPOFF_DATE, DROPOFF " " ARRIVAL " to", "date day"},
    {TRIPS, ROLE_BOOKING_DATE, CALL " ofcall ofbooking", "date day"},
    {TRIPS, ROLE_PICKUP_DATE, PICKUP " " RIDE, "day"},
    {TRIPS, ROLE_DATE, "~", "date day"},
    {TRIPS, ROLE_YEAR, OF_START, "year"},
    {TRIPS, ROLE_MONTH, OF_START, "month"},
    {TRIPS, ROLE_HOUR, OF_START, "hour"},
    {TRIPS, ROLE_MINUTE, OF_START, "minute"},
    {TRIPS, ROLE_SECOND, OF_START, "second"},
    /* Bare words can be times or places. They fill what is still wanted. */
    {TRIPS | LINKS, ROLE_ORIGIN + PART_ZONE, "origin from source o", "~"},
    {TRIPS | LINKS, ROLE_DEST + PART_ZONE, "destination dest to target d", "~"},
    {TRIPS, ROLE_PICKUP_TIME, "pickup start departure pickedup", "~"},
    {TRIPS, ROLE_DROPOFF_TIME, "dropoff end droppedoff arrival", "~"},
    {TRIPS, ROLE_PICKUP_TIME, "~", "datetime timestamp time t"},
};

enum { NO_MATCH = INT_MAX };

/* The length of the longest word for a unit that `name` ends in, or 0. */
static size_t find_suffix(struct column_name *name, size_t last_word)
{
    const size_t length = strlen(name->text);

    /* A word as short as "m" must stand apart. */
    for (size_t start = 0; start < length; start++) {
        const struct cell suffix = cell_of(name->text + start);

        if ((suffix.length < 3 && start != last_word) ||
            cell_is(suffix, "hour") || cell_is(suffix, "minute"))
            continue;
        name->unit = find_unit(suffix, OF_TIME);
        if (!name->unit)
            name->unit = find_unit(suffix, OF_LENGTH);
        if (name->unit)
            return suffix.length;
    }
    return 0;
}

bool starts_word(struct cell cell, size_t at)
{
    const char *here = cell.text + at;

    return at == 0 || !is_letter(here[-1]) ||
           (*here != to_lower(*here) && here[-1] == to_lower(here[-1]));
}

struct column_name reduce_name(struct cell cell)
{
    struct column_name name = {0};
    size_t length = 0;
    size_t last_word = 0;

    for (size_t i = 0; i < cell.length && length + 1 < sizeof name.text; i++) {
        const char c = cell.text[i];

        if (!is_letter(c) && !is_digit(c))
            continue;
        if (starts_word(cell, i))
            last_word = length;
        name.text[length++] = to_lower(c);
    }
    if (is_letter(name.text[0]))
        name.stem = length - find_suffix(&name, last_word);
    if (name.unit && name.stem > 2 &&
        memcmp(name.text + name.stem - 2, "in", 2) == 0)
        name.stem -= 2;
    return name;
}

bool mentions(struct cell text, const char *words)
{
    const struct column_name name = reduce_name(text);

    for (struct cell rest = cell_of(words); rest.length > 0;) {
        const struct cell word = next_part(&rest, ' ');

        for (const char *at = name.text; *at; at++)
            if (strncmp(at, word.text, word.length) == 0)
                return true;
    }
    return false;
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

/* With its unit or without: "pickup_time_ms", but not "pickup_minutes". */
static int rank_with_unit(const struct column_name *name,
                          const struct spelling *spelling)
{
    const int whole = rank_of(name->text, spelling);
    struct column_name stem = *name;

    if (whole != NO_MATCH || !name->unit || name->stem == 0 ||
        name->unit->dimension != dimension_of(spelling->role) ||
        (spelling->role != ROLE_DISTANCE &&
         strcmp(spelling->attributes, "~") == 0))
        return whole;
    stem.text[stem.stem] = '\0';
    return rank_of(stem.text, spelling);
}

static void apply(struct columns *columns, const struct spelling *spelling,
                  const struct column_name names[], size_t count)
{
    int best = NO_MATCH;

    for (size_t i = 0; i < count; i++) {
        const int rank = is_letter(names[i].text[0])
                             ? rank_with_unit(&names[i], spelling)
                             : NO_MATCH;

        if (rank < best && !is_taken(columns, (int)i)) {
            best = rank;
            columns->position[spelling->role] = (int)i;
        }
    }
}

void match_names(struct columns *columns, enum table_kind kind,
                 const struct column_name names[], size_t count)
{
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (spellings[i].tables & 1U << kind &&
            !has_role(columns, spellings[i].role) &&
            !columns->chosen[spellings[i].role])
            apply(columns, &spellings[i], names, count);
}

bool spells_role(struct cell name, int role)
{
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (spellings[i].role == role &&
            rank_of(reduce_name(name).text, &spellings[i]) != NO_MATCH)
            return true;
    return false;
}

enum publisher find_publisher(const struct column_name names[], size_t count)
{
    static const struct {
        const char *name;
        enum publisher publisher;
    } signs[] = {
        {"pulocationid", NEW_YORK_TLC},
        {"tpeppickupdatetime", NEW_YORK_TLC},
        {"lpeppickupdatetime", NEW_YORK_TLC},
        {"storeandfwdflag", NEW_YORK_TLC},
        {"storeandforward", NEW_YORK_TLC},
        {"hvfhslicensenum", NEW_YORK_TLC},
        {"dispatchingbasenum", NEW_YORK_TLC},
        {"pickupcommunityarea", CHICAGO},
    };

    for (size_t i = 0; i < count; i++)
        for (size_t sign = 0; sign < COUNT_OF(signs); sign++)
            if (strcmp(names[i].text, signs[sign].name) == 0)
                return signs[sign].publisher;
    return ANYONE;
}
