#include "config.h"

#include "input/timezone.h"

#include "base/calendar.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

/* tzset(3) takes a name that it does not know for UTC, and says nothing. */
static bool is_installed(const char *name)
{
    const char *folder = getenv("TZDIR");
    char *path = format_text(
        "%s/%s", folder && *folder ? folder : "/usr/share/zoneinfo", name);
    struct stat status;
    const bool found = *name != '/' && !strchr(name, '.') &&
                       stat(path, &status) == 0 && S_ISREG(status.st_mode);

    free(path);
    return found;
}

bool timezone_use(const char *name)
{
    if (strcmp(name, "UTC") != 0 && !is_installed(name))
        return false;
    setenv("TZ", name, 1);
    tzset();
    return true;
}

int timezone_offset(double instant)
{
    const time_t whole = (time_t)instant;
    struct tm local;

    if (!localtime_r(&whole, &local))
        return 0;

    const double wall =
        date_to_seconds(local.tm_year + 1900, local.tm_mon + 1, local.tm_mday) +
        (local.tm_hour * HOUR + local.tm_min * MINUTE + local.tm_sec);
    return isnan(wall) ? 0 : (int)(wall - (double)whole);
}

static struct day_offsets study_day(int64_t day)
{
    int64_t low = (day - 2) * DAY;
    int64_t high = (day + 3) * DAY;
    const int before = timezone_offset((double)low);
    const int after = timezone_offset((double)high);

    while (before != after && high - low > 1) {
        const int64_t middle = low + (high - low) / 2;

        if (timezone_offset((double)middle) == before)
            low = middle;
        else
            high = middle;
    }
    return (struct day_offsets){day, true, before, after, (double)high};
}

static inline const struct day_offsets *
offsets_around(struct offset_cache *cache, double time)
{
    const int64_t day = (int64_t)(time * (1.0 / DAY));
    struct day_offsets *entry =
        &cache->days[(uint64_t)day % COUNT_OF(cache->days)];

    if (entry->day != day || !entry->known)
        *entry = study_day(day);
    return entry;
}

double timezone_wall(struct offset_cache *cache, double instant)
{
    const struct day_offsets *near = offsets_around(cache, instant);

    return instant + (instant < near->change ? near->before : near->after);
}

/* The two instants that a reading can mean, which are mostly the same. */
static void find_instants(const struct day_offsets *near, double wall,
                          double instants[2])
{
    const bool fits_before = wall - near->before < near->change;
    const bool fits_after = wall - near->after >= near->change;

    instants[0] =
        wall - (fits_after && !fits_before ? near->after : near->before);
    instants[1] =
        wall - (fits_before && !fits_after ? near->before : near->after);
}

double timezone_elapsed(struct offset_cache *cache, double start, double end)
{
    const struct day_offsets *near = offsets_around(cache, start);
    double starts[2];
    double ends[2];

    if (near->before == near->after || start == end)
        return end - start;
    find_instants(near, start, starts);
    find_instants(near, end, ends);

    double best = ends[0] - starts[0];
    for (int i = 1; i < 4; i++) {
        const double length = ends[i % 2] - starts[i / 2];

        if (length > 0 && (best <= 0 || length < best))
            best = length;
    }
    return best;
}
