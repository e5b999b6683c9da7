#include "config.h"

#include "output/words.h"

#include "base/memory.h"
#include "output/digits.h"

#include <ctype.h>
#include <stdlib.h>

static const char *const months[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                     "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};

static const char *const weekday_names[] = {"Sun", "Mon", "Tue", "Wed",
                                            "Thu", "Fri", "Sat"};

struct words say_month(const struct demand *demand, double time)
{
    const struct date date = seconds_to_date(demand->epoch + time);

    return say("%s %d", months[date.month - 1], date.year);
}

struct words say_date(const struct demand *demand, double time)
{
    if (demand->clock != CALENDAR_TIME)
        return say("day %.0f", floor((demand->epoch + time) / DAY) + 1);

    const struct date date = seconds_to_date(demand->epoch + time);
    return say("%d %s", date.day, months[date.month - 1]);
}

struct words say_day(const struct demand *demand, double time)
{
    if (demand->clock != CALENDAR_TIME)
        return say_date(demand, time);

    const struct date date = seconds_to_date(demand->epoch + time);
    return say("%s %s %d", weekday_names[date.weekday],
               say_date(demand, time).text, date.year);
}

struct words say_weekdays(unsigned weekdays)
{
    const size_t count = COUNT_OF(weekday_names);
    struct words words = {""};

    /* From Monday, so that Sunday comes last. */
    for (size_t day = 1; day <= count; day++) {
        const size_t first = day;

        if (!(weekdays >> day % count & 1))
            continue;
        while (day < count && weekdays >> (day + 1) % count & 1)
            day++;
        words = say("%s%s%s", words.text, *words.text ? " " : "",
                    weekday_names[first % count]);
        if (day > first)
            words = say("%s-%s", words.text, weekday_names[day % count]);
    }
    return words;
}

struct words say_span(double seconds)
{
    return seconds >= DAY && fmod(seconds, DAY) == 0
               ? say_many(seconds / DAY, "day")
               : say_duration(seconds);
}

struct words say_between(double low, double high)
{
    return low == high
               ? say_count(low)
               : say("%s to %s", say_count(low).text, say_count(high).text);
}

const char *when_bookings_count(const struct demand *demand)
{
    return demand->longest_notice > 0
               ? " A booking counts at its earliest pickup."
               : "";
}

struct words say_clock(double time)
{
    const int minutes = (int)((time - midnight_before(time)) / MINUTE);

    return say("%02d:%02d", minutes / 60, minutes % 60);
}

struct words say_moment(const struct demand *demand, double time)
{
    return say("%s %s", say_day(demand, time).text, say_clock(time).text);
}

char *write_moment(char *out, const struct demand *demand, double time)
{
    if (demand->clock != CALENDAR_TIME)
        return write_seconds(out, demand->epoch + time);

    const double rounded = demand->epoch + time + 0.0005;
    const struct date date = seconds_to_date(rounded);
    const int milliseconds = (int)((rounded - midnight_before(rounded)) * 1000);
    const int parts[] = {date.month,
                         date.day,
                         milliseconds / (1000 * HOUR),
                         milliseconds / (1000 * MINUTE) % 60,
                         milliseconds / 1000 % 60,
                         milliseconds % 1000};

    out = write_integer(out, date.year, 4);
    for (int i = 0; i < 6; i++) {
        *out++ = "-- ::."[i];
        out = write_integer(out, parts[i], i < 5 ? 2 : 3);
    }
    return out;
}

/* A square's middle, in the units of the trips. */
static struct point position_of(const struct demand *demand,
                                const struct area *area)
{
    return demand->place_kind == METRES
               ? area->point
               : unproject(&demand->projection, area->point);
}

const char *name_of_area(const struct demand *demand, const struct area *area)
{
    const uint32_t index =
        area->zone == NO_INDEX
            ? zones_find_at(&demand->zones, position_of(demand, area))
            : area->zone;

    if (index == NO_INDEX)
        return NULL;

    const struct zone *zone = &demand->zones.items[index];
    if (zone->label)
        return zone->label;
    return zone->name[strspn(zone->name, "0123456789")] ? zone->name : NULL;
}

struct words say_square(const struct demand *demand, const struct area *area)
{
    const struct point at = position_of(demand, area);

    return demand->place_kind == METRES ? say("(%.0f, %.0f)", at.x, at.y)
                                        : say("(%.3f, %.3f)", at.y, at.x);
}

/* As that, but in the unit that --unit gave, and with the unit's name. */
static struct words say_position(const struct demand *demand,
                                 const struct area *area)
{
    const struct file_unit *unit = demand->options.table.place_unit;
    const double size = size_of_unit(unit);
    const int decimals = size > 1 ? 2 : 0;

    if (demand->place_kind != METRES)
        return say_square(demand, area);
    return say("(%.*f, %.*f) %s", decimals, area->point.x / size, decimals,
               area->point.y / size, unit ? unit->symbol : "m");
}

struct words say_area(const struct demand *demand, const struct area *area)
{
    if (area->zone == NO_INDEX) {
        const char *name = name_of_area(demand, area);

        return name ? say("%.80s %s", name, say_position(demand, area).text)
                    : say_position(demand, area);
    }

    const struct zone *zone = &demand->zones.items[area->zone];
    if (zone->label)
        return say("%s (%s)", zone->label, zone->name);
    return say("%s%s", is_digit(zone->name[0]) ? "zone " : "", zone->name);
}

struct words say_level(struct words name, const struct service *service)
{
    return say("%.60s: %s, %s on time", name.text,
               say_many(service->requests, "request").text,
               say_percent(level_of_service(service)).text);
}

void add_clause(char **text, char *clause)
{
    if (clause)
        append_text(text, "; %s", clause);
    free(clause);
}

void add_sentence(char **text, char *clause)
{
    if (clause)
        append_text(text, "%s%c%s.", *text ? " " : "",
                    toupper((unsigned char)*clause), clause + 1);
    free(clause);
}

const char *without_folders(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? slash + 1 : path;
}

const char *place_columns(const struct demand *demand)
{
    static const char *const columns[] = {
        [LAT_LON] = "lat,lon", [METRES] = "x,y", [ZONE_IDS] = "zone"};

    return columns[demand->place_kind];
}
