#include "config.h"

#include "output/words.h"

#include "output/digits.h"

static const char *const months[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                     "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};

struct words say_date(const struct demand *demand, double time)
{
    if (demand->clock != CALENDAR_TIME)
        return say("day %.0f", floor((demand->epoch + time) / DAY) + 1);

    const struct date date = seconds_to_date(demand->epoch + time);
    return say("%d %s", date.day, months[date.month - 1]);
}

struct words say_day(const struct demand *demand, double time)
{
    static const char *const weekdays[] = {"Sun", "Mon", "Tue", "Wed",
                                           "Thu", "Fri", "Sat"};

    if (demand->clock != CALENDAR_TIME)
        return say_date(demand, time);

    const struct date date = seconds_to_date(demand->epoch + time);
    return say("%s %s %d", weekdays[date.weekday], say_date(demand, time).text,
               date.year);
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

struct words say_area(const struct demand *demand, const struct area *area)
{
    if (area->zone == NO_INDEX) {
        const char *name = name_of_area(demand, area);

        return name ? say("%.80s %s", name, say_square(demand, area).text)
                    : say_square(demand, area);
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
