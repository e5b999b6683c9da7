#include "config.h"

#include "output/column_notes.h"

#include "base/memory.h"
#include "base/words.h"
#include "output/escape.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_UNUSED_SHOWN = 6 };

static const struct {
    const char *label, *key;
} tables[] = {
    [TRIP_TABLE] = {"Columns", "columns"},
    [FLEET_TABLE] = {"Fleet file", "fleet_columns"},
    [SITE_TABLE] = {"Site file", "chargers_columns"},
    [ZONE_TABLE] = {"Zone file", "zones_columns"},
    [LINK_TABLE] = {"Links", "travel_times_columns"},
};

/* Adds "LEAD name + name (unit)", if any of the roles was served. */
static void add_phrase(char **text, const struct file_reading *file,
                       const char *lead, const int roles[], size_t count)
{
    const char *last = NULL;
    const char *unit = NULL;

    for (size_t i = 0; i < count; i++) {
        const char *name = file->names[roles[i]];

        if (!name ||
            (last && strcmp(name, last) == 0)) /* a point is two roles */
            continue;
        if (last)
            append_text(text, " + %s", name);
        else
            append_text(text, "%s%s %s", *text ? "; " : "", lead, name);
        last = name;
        unit = file->units[roles[i]] ? file->units[roles[i]] : unit;
    }
    if (unit)
        append_text(text, " (%s)", unit);
}

#define ADD_PHRASE(text, file, lead, ...)                                      \
    add_phrase(text, file, lead, (const int[]){__VA_ARGS__},                   \
               COUNT_OF(((const int[]){__VA_ARGS__})))

static void add_place(char **text, const struct file_reading *file,
                      const char *lead, int end)
{
    ADD_PHRASE(text, file, lead, end + PART_ZONE, end + PART_LAT,
               end + PART_LON, end + PART_X, end + PART_Y);
}

/* A unit that both ends have is told once, to save a line of the screen. */
static void add_places(char **text, const struct file_reading *file)
{
    struct file_reading brief = *file;

    for (int part = 0; part < PLACE_PARTS; part++) {
        const char *origin = file->units[ROLE_ORIGIN + part];
        const char *dest = file->units[ROLE_DEST + part];

        if (origin && dest && strcmp(origin, dest) == 0)
            brief.units[ROLE_ORIGIN + part] = NULL;
    }
    add_place(text, &brief, "from", ROLE_ORIGIN);
    add_place(text, &brief, "to", ROLE_DEST);
}

static void describe_trips(char **text, const struct file_reading *file)
{
    int start = ROLE_REQUEST_TIME;

    if (!file->names[start])
        start = file->names[ROLE_EARLIEST_PICKUP] ? ROLE_EARLIEST_PICKUP
                                                  : ROLE_PICKUP_TIME;
    ADD_PHRASE(text, file,
               start == ROLE_EARLIEST_PICKUP ? "booked for" : "time", ROLE_DATE,
               ROLE_YEAR, ROLE_MONTH, ROLE_DAY, ROLE_HOUR, ROLE_MINUTE,
               ROLE_SECOND, start);
    ADD_PHRASE(text, file, "booked on", ROLE_BOOKING_DATE);
    if (start == ROLE_REQUEST_TIME && file->names[ROLE_EARLIEST_PICKUP])
        ADD_PHRASE(text, file, "booked for", ROLE_PICKUP_DATE,
                   ROLE_EARLIEST_PICKUP);
    ADD_PHRASE(text, file, "taxi came", ROLE_ON_SCENE_TIME);
    if (start != ROLE_PICKUP_TIME && file->names[ROLE_PICKUP_TIME])
        ADD_PHRASE(text, file, "pickup", ROLE_PICKUP_DATE, ROLE_PICKUP_TIME);
    ADD_PHRASE(text, file, "ride", ROLE_DURATION);
    if (!file->names[ROLE_DURATION])
        ADD_PHRASE(text, file, "ride until", ROLE_DROPOFF_DATE,
                   ROLE_DROPOFF_TIME);
    add_places(text, file);
    if (file->units[ROLE_DISTANCE])
        ADD_PHRASE(text, file, "length", ROLE_DISTANCE);
    ADD_PHRASE(text, file, "party", ROLE_PASSENGERS);
    ADD_PHRASE(text, file, "party 1 +", ROLE_ESCORTS);
    ADD_PHRASE(text, file, "wheelchair", ROLE_WHEELCHAIR, ROLE_SPACE_TYPE);
    ADD_PHRASE(text, file, "status", ROLE_STATUS, ROLE_CANCELLED, ROLE_NO_SHOW,
               ROLE_REASON);
}

static void describe_unused(char **text, const struct file_reading *file)
{
    size_t count = 0;

    for (size_t i = 0; i < file->unused_count; i++)
        if (file->unused[i].may_matter && count++ < MOST_UNUSED_SHOWN)
            append_text(text, count == 1 ? "; not used: %s" : ", %s",
                        file->unused[i].name);
    if (count > MOST_UNUSED_SHOWN)
        append_text(text, " and %zu more", count - MOST_UNUSED_SHOWN);
    if (file->names[ROLE_DISTANCE] && !file->units[ROLE_DISTANCE])
        append_text(text, "; %s needs --unit distance=UNIT",
                    file->names[ROLE_DISTANCE]);
    for (int role = 0; role < ROLE_COUNT; role++)
        if (file->unread[role] > 0)
            append_text(
                text, "; %s in %s, first at line %" PRIu64,
                say_many((double)file->unread[role], "unreadable cell").text,
                file->names[role], file->first_unread[role]);
    if (file->other_sheets > 0)
        append_text(text, "; %s left out, with other columns",
                    say_many((double)file->other_sheets, "sheet").text);
}

static char *describe(const struct file_reading *file)
{
    char *text = NULL;

    switch (file->kind) {
    case TRIP_TABLE:
        describe_trips(&text, file);
        break;
    case FLEET_TABLE:
        add_place(&text, file, "place", ROLE_ORIGIN);
        ADD_PHRASE(&text, file, "from", ROLE_SHIFT_START);
        ADD_PHRASE(&text, file, "until", ROLE_SHIFT_END);
        ADD_PHRASE(&text, file, "on", ROLE_DAYS, ROLE_DATE);
        if (!file->names[ROLE_SHIFT_START] && !file->names[ROLE_SHIFT_END] &&
            !file->names[ROLE_DAYS] && !file->names[ROLE_DATE])
            append_text(&text, "; no shifts");
        ADD_PHRASE(&text, file, "taxis", ROLE_TAXIS);
        ADD_PHRASE(&text, file, "room for", ROLE_SEATS, ROLE_WHEELCHAIRS);
        ADD_PHRASE(&text, file, "battery", ROLE_BATTERY, ROLE_CHARGE);
        break;
    case SITE_TABLE:
        add_place(&text, file, "place", ROLE_ORIGIN);
        ADD_PHRASE(&text, file, "plugs", ROLE_PLUGS, ROLE_PLUGS_BY_POWER);
        ADD_PHRASE(&text, file, "power", ROLE_KW, ROLE_PLUG_TYPE);
        break;
    case ZONE_TABLE:
        ADD_PHRASE(&text, file, "zone", ROLE_ORIGIN + PART_ZONE);
        ADD_PHRASE(&text, file, "name", ROLE_NAME);
        ADD_PHRASE(&text, file, "outline", ROLE_OUTLINE);
        ADD_PHRASE(&text, file, "centre", ROLE_ORIGIN + PART_LAT,
                   ROLE_ORIGIN + PART_LON, ROLE_ORIGIN + PART_X,
                   ROLE_ORIGIN + PART_Y);
        break;
    case LINK_TABLE:
        add_places(&text, file);
        ADD_PHRASE(&text, file, "time", ROLE_DURATION);
        break;
    }
    describe_unused(&text, file);
    return text;
}

static const char *key_of(const struct file_reading *file, int role)
{
    const int named = option_role(file->kind, role);

    if (has_one_place(file->kind) && named >= ROLE_ORIGIN && named < ROLE_DEST)
        return role_names[named] + strlen("origin_");
    return role_names[named];
}

static void put_used(FILE *out, const struct file_reading *file)
{
    const char *separator = "";

    putc('{', out);
    for (int role = 0; role < ROLE_COUNT; role++) {
        struct record column = {0};

        if (!file->names[role])
            continue;
        record_text(&column, "name", file->names[role]);
        record_text(&column, "unit", file->units[role]);
        fprintf(out, "%s\"%s\": {", separator, key_of(file, role));
        record_put_json(out, &column, ", ");
        putc('}', out);
        record_clear(&column);
        separator = ", ";
    }
    putc('}', out);
}

static void put_unused(FILE *out, const struct file_reading *file)
{
    putc('[', out);
    for (size_t i = 0; i < file->unused_count; i++) {
        fputs(i ? ", " : "", out);
        put_json(out, file->unused[i].name);
    }
    putc(']', out);
}

static void record_json(struct record *facts, const char *key,
                        const struct file_reading *file,
                        void (*put)(FILE *, const struct file_reading *))
{
    char *json = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&json, &size);

    if (!out)
        out_of_memory();
    put(out, file);
    if (fclose(out) != 0)
        out_of_memory();
    record_add(facts, key, json, false);
    free(json);
}

/* Of several trip files, JSON has the first; people see all that differ. */
void note_columns(struct record *notes, struct record *facts,
                  const struct demand *demand)
{
    record_add(facts, "columns", "{}", false);
    record_add(facts, "columns_unused", "[]", false);
    for (size_t i = 0; i < demand->readings.count; i++) {
        const struct file_reading *file = &demand->readings.files[i];
        const char *key = tables[file->kind].key;
        const char *told = record_find(notes, tables[file->kind].label);
        char *text = describe(file);

        if (!told) {
            record_json(facts, key, file, put_used);
            record_json(facts, say("%s_unused", key).text, file, put_unused);
        }
        if (!told || !strstr(told, text))
            record_clause(notes, tables[file->kind].label, "%s%s",
                          told ? "in another file, " : "", text);
        free(text);
    }
}
