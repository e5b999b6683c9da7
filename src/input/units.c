#include "config.h"

#include "input/units.h"

#include "base/calendar.h"
#include "base/memory.h"

static const struct file_unit units[] = {
    {"s", OF_TIME, 1, {"seconds", "second", "secs", "sec"}},
    {"min", OF_TIME, MINUTE, {"minutes", "minute", "mins"}},
    {"h", OF_TIME, HOUR, {"hours", "hour", "hrs", "hr"}},
    {"ms", OF_TIME, 1e-3, {"milliseconds", "millis", "msec"}},
    {"us", OF_TIME, 1e-6, {"microseconds"}},
    {"ns", OF_TIME, 1e-9, {"nanoseconds"}},
    {"m", OF_LENGTH, 1, {"metres", "meters"}},
    {"km", OF_LENGTH, 1000, {"kilometres", "kilometers", "kms"}},
    {"mi", OF_LENGTH, 1609.344, {"miles"}},
    {"ft", OF_LENGTH, 0.3048, {"feet"}},
};

static bool is_called(const struct file_unit *unit, struct cell name)
{
    for (const char *const *word = unit->words; *word; word++)
        if (cell_is(name, *word))
            return true;
    return cell_is(name, unit->symbol);
}

const struct file_unit *find_unit(struct cell name, enum dimension dimension)
{
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (units[i].dimension == dimension && is_called(&units[i], name))
            return &units[i];
    return NULL;
}

const struct file_unit *nearest_unit(double size, enum dimension dimension)
{
    const struct file_unit *best = NULL;

    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (units[i].dimension == dimension &&
            (!best ||
             fabs(log(units[i].size / size)) < fabs(log(best->size / size))))
            best = &units[i];
    return best;
}
