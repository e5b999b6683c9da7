#include "config.h"

#include "base/words.h"

#include "base/calendar.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct words say(const char *format, ...)
{
    struct words words;
    va_list arguments;

    va_start(arguments, format);
    const int length =
        vsnprintf(words.text, sizeof words.text, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof words.text)
        memcpy(words.text + sizeof words.text - sizeof "...", "...",
               sizeof "...");
    return words;
}

struct words say_count(double count)
{
    const double whole = round(count);

    if (!isfinite(count))
        return say("-");
    if (fabs(count) < 10 && fabs(count - whole) >= 0.05)
        return say("%.1f", count);
    if (fabs(whole) < 1000)
        return say("%.0f", whole + 0.0);
    return say("%s,%03.0f", say_count(trunc(whole / 1000)).text,
               fmod(fabs(whole), 1000));
}

struct words say_many(double count, const char *noun)
{
    return say("%s %s%s", say_count(count).text, noun, count == 1 ? "" : "s");
}

struct words say_percent(double share)
{
    if (isnan(share))
        return say("-");
    if (share > 0 && share < 0.0005)
        return say("<0.1%%");
    if (share >= 0.9995 && share < 1)
        return say(">99.9%%");
    return say(share == 0 || share == 1 ? "%.0f%%" : "%.1f%%", 100 * share);
}

static struct words say_parts(double large, const char *large_unit,
                              double small, const char *small_unit)
{
    if (small == 0)
        return say("%.0f %s", large, large_unit);
    return say("%.0f %s %.0f %s", large, large_unit, small, small_unit);
}

struct words say_duration(double seconds)
{
    const double whole = round(seconds);
    const double minutes = round(seconds / MINUTE);

    if (!isfinite(seconds))
        return say(isnan(seconds) ? "-" : "unlimited");
    if (whole < MINUTE)
        return say("%.2g s", seconds < 0.005 ? 0 : seconds);
    if (whole < HOUR)
        return say_parts(floor(whole / MINUTE), "min", fmod(whole, MINUTE),
                         "s");
    return say_parts(floor(minutes / 60), "h", fmod(minutes, 60), "min");
}

struct words say_speed(double speed)
{
    return say("%.*g km/h", speed * 3.6 < 999 ? 3 : 9, speed * 3.6);
}
