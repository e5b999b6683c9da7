#include "config.h"

#include "input/weekdays.h"

#include "base/memory.h"

#include <strings.h>

enum { SHORTEST_NAME = 2 };

/* Any start of a day's name will do. DAYS_A_WEEK if there is none. */
static unsigned day_named(struct cell word)
{
    static const char *const names[DAYS_A_WEEK] = {
        "sunday",   "monday", "tuesday", "wednesday",
        "thursday", "friday", "saturday"};
    unsigned day = 0;

    while (day < DAYS_A_WEEK &&
           (word.length < SHORTEST_NAME ||
            strncasecmp(word.text, names[day], word.length) != 0))
        day++;
    return day;
}

static unsigned set_named(struct cell word)
{
    static const struct {
        const char *name;
        unsigned days;
    } sets[] = {{"daily", EVERY_WEEKDAY},
                {"all", EVERY_WEEKDAY},
                {"weekdays", 0x3e},
                {"weekends", 0x41},
                {"weekend", 0x41}};

    for (size_t i = 0; i < COUNT_OF(sets); i++)
        if (cell_is(word, sets[i].name))
            return sets[i].days;
    return 0;
}

static struct cell take_word(const char **at, const char *end)
{
    const char *start = *at;

    while (*at < end && is_letter(**at))
        ++*at;
    return (struct cell){start, (size_t)(*at - start)};
}

/* True if what it passes joins two days in a range. */
static bool take_gap(const char **at, const char *end)
{
    static const char en_dash[] = "\u2013";
    bool is_range = false;

    for (; *at < end && **at &&
           (strchr(" ,;/+&-", **at) || strchr(en_dash, **at));
         ++*at)
        is_range |= **at == '-' || **at == *en_dash;
    return is_range;
}

unsigned parse_weekdays(struct cell cell)
{
    const char *end = cell.text + cell.length;
    unsigned days = 0;
    unsigned last = DAYS_A_WEEK;
    bool is_range = false;

    for (const char *at = cell.text; at < end; is_range = take_gap(&at, end)) {
        const struct cell word = take_word(&at, end);
        const unsigned day = day_named(word);

        if (is_range ? day == DAYS_A_WEEK || last == DAYS_A_WEEK
                     : day == DAYS_A_WEEK && !set_named(word))
            return 0;
        for (; is_range && last != day; last = (last + 1) % DAYS_A_WEEK)
            days |= 1U << last;
        days |= day < DAYS_A_WEEK ? 1U << day : set_named(word);
        last = day;
    }
    return is_range ? 0 : days;
}
