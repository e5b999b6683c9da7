#include "config.h"

#include "cli/convert.h"

#include "base/memory.h"
#include "cli/complain.h"
#include "cli/guess.h"

#include <errno.h>
#include <stdlib.h>

static const char spaces[] = " \t\n\r\f\v";

static const struct suffix {
    enum quantity quantity;
    const char *text;
    double times, over;
} suffixes[] = {
    {NUMBER, "", 1, 1},
    {NUMBER, "%", 1, 100},
    {SHARE, "", 1, 1},
    {SHARE, "%", 1, 100},
    {SPEED, "km/h", 1000, HOUR},
    {SPEED, "kmh", 1000, HOUR},
    {SPEED, "kph", 1000, HOUR},
    {SPEED, "mph", 1609.344, HOUR},
    {SPEED, "m/s", 1, 1},
    {DISTANCE, "km", 1000, 1},
    {DISTANCE, "m", 1, 1},
    {DISTANCE, "mi", 1609.344, 1},
    {ENERGY, "kWh", 1, 1},
    {ENERGY, "", 1, 1},
    {POWER, "kW", 1, 1},
    {POWER, "", 1, 1},
    {CONSUMPTION, "kWh/100km", 1, 1},
    {CONSUMPTION, "kWh/km", 100, 1},
    {CONSUMPTION, "Wh/km", 1, 10},
    {CONSUMPTION, "kWh/100mi", 1, 1.609344},
    {CONSUMPTION, "kWh/mi", 100, 1.609344},
    {CONSUMPTION, "Wh/mi", 1, 16.09344},
};

/* For messages. The unit is that of a domain's limits. */
static const struct {
    const char *unit, *description;
} quantities[] = {
    [WHOLE] = {"", "a whole number"},
    [NUMBER] = {"", "a number"},
    [DURATION] = {"s", "a duration such as 90s, 5m or 1h30m"},
    [SPEED] = {"m/s", "a speed with its unit, such as 20km/h, 12mph or 5m/s"},
    [DISTANCE] = {"m", "a distance with its unit, such as 8km or 500m"},
    [SHARE] = {"", "a share such as 90% or 0.9"},
    [ENERGY] = {"kWh", "an energy such as 60kWh"},
    [POWER] = {"kW", "a power such as 50kW"},
    [CONSUMPTION] = {"kWh/100km", "a rate with its unit, such as 18kWh/100km, "
                                  "180Wh/km or 0.3kWh/mi"},
    [ALLOWANCE] = {"", "a duration such as 10m, or a share such as 40%"},
};

bool is_python_integer(const char *text)
{
    text += strspn(text, spaces);
    text += *text == '+' || *text == '-';
    if (!is_digit(*text))
        return false;
    while (is_digit(*text) || (*text == '_' && is_digit(text[1])))
        text++;
    return text[strspn(text, spaces)] == '\0';
}

static bool is_percentage(const char *text)
{
    return strchr(text, '%') != NULL;
}

/* Each of these gives NaN for text that is no such thing. */
static double read_whole(const char *text)
{
    double value = 0;

    if (!is_python_integer(text))
        return NAN;
    for (const char *at = text; *at; at++)
        if (is_digit(*at))
            value = 10 * value + (*at - '0');
    return strchr(text, '-') ? 0 - value : value;
}

static double read_quantity(const char *text, enum quantity quantity)
{
    char *end = NULL;

    if (quantity == ALLOWANCE)
        return read_quantity(text, is_percentage(text) ? NUMBER : DURATION);
    if (quantity == DURATION)
        return cell_is(cell_of(text), "inf")
                   ? INFINITY
                   : parse_duration(cell_of(text), 1,
                                    &(struct dialect){.decimal_mark = '.'});
    if (quantity == WHOLE)
        return read_whole(text);

    const double value = strtod(text, &end);
    for (size_t i = 0; i < COUNT_OF(suffixes) && end > text; i++)
        if (suffixes[i].quantity == quantity &&
            cell_is(cell_trim(cell_of(end)), suffixes[i].text))
            return value * suffixes[i].times / suffixes[i].over;
    return NAN;
}

size_t to_choice(const struct arguments *arguments, enum option_id id,
                 const char *text, const char *const choices[])
{
    const char *guess = nearest_word(text, choices);
    char *listed = NULL;

    for (size_t i = 0; choices[i]; i++)
        if (cell_is(cell_of(text), choices[i]))
            return i;
    for (size_t i = 0; choices[i]; i++)
        append_text(&listed, "%s%s",
                    i == 0           ? ""
                    : choices[i + 1] ? ", "
                                     : " or ",
                    choices[i]);
    die_of_usage(arguments, "--%s takes %s, not '%s'%s", option_kind(id).name,
                 listed, text,
                 guess ? say("; did you mean '%s'?", guess).text : "");
}

static size_t choose(const struct arguments *arguments, enum option_id id,
                     const char *text)
{
    struct words listed = option_argument(id);
    const char *choices[sizeof listed.text / 2 + 1];
    char *rest = NULL;

    choices[0] = strtok_r(listed.text, "|", &rest);
    for (size_t i = 0; choices[i]; i++)
        choices[i + 1] = strtok_r(NULL, "|", &rest);
    return to_choice(arguments, id, text, choices);
}

int option_choice(const struct arguments *arguments, enum option_id id)
{
    return (int)choose(arguments, id, option_text(arguments, id));
}

static double convert(const struct arguments *arguments, enum option_id id,
                      const char *text, struct domain domain)
{
    const char *name = option_kind(id).name;

    if (domain.quantity >= CHOICE)
        return (double)choose(arguments, id, text);

    const double value = read_quantity(text, domain.quantity);
    if (isnan(value))
        die_of_usage(arguments, "--%s takes %s, not '%s'", name,
                     quantities[domain.quantity].description, text);
    if (domain.quantity == SHARE && value > 1 && value <= 100 &&
        !is_percentage(text))
        die_of_usage(arguments,
                     "--%s is at most 1 or 100%%; did you mean '%s%%'?", name,
                     text);
    if (value < domain.least && domain.least == ABOVE_ZERO)
        die_of_usage(arguments, "--%s must be more than 0, not '%s'", name,
                     text);
    if (value < domain.least || value > domain.most)
        die_of_usage(arguments, "--%s must be at %s %.15g%s, not '%s'", name,
                     value < domain.least ? "least" : "most",
                     value < domain.least ? domain.least : domain.most,
                     quantities[domain.quantity].unit, text);
    return value;
}

double option_value(const struct arguments *arguments, enum option_id id,
                    struct domain domain)
{
    return convert(arguments, id, option_text(arguments, id), domain);
}

struct range {
    double first, last, step;
};

/* FROM:TO:STEP, or a lone value. */
static struct range read_range(const struct arguments *arguments,
                               enum option_id id, char *text,
                               struct domain domain)
{
    const char *name = option_kind(id).name;
    char *last = strchr(text, ':');
    char *step = last ? strchr(last + 1, ':') : NULL;
    struct range range = {.step = 1};

    if (!last) {
        range.first = range.last = convert(arguments, id, text, domain);
        return range;
    }
    if (!step || domain.quantity >= CHOICE)
        die_of_usage(arguments,
                     "--%s: a range is FROM:TO:STEP of numbers, not '%s'", name,
                     text);
    *last++ = '\0';
    *step++ = '\0';
    range.first = convert(arguments, id, text, domain);
    range.last = convert(arguments, id, last, domain);
    range.step = convert(arguments, id, step,
                         (struct domain){domain.quantity, ABOVE_ZERO, 1e15});
    if (domain.quantity == ALLOWANCE &&
        (is_percentage(last) != is_percentage(text) ||
         is_percentage(step) != is_percentage(text)))
        die_of_usage(arguments, "--%s: a range is all durations or all shares",
                     name);
    if (range.last < range.first)
        die_of_usage(arguments, "--%s: the range ends before it starts", name);
    return range;
}

static void add_item(const struct arguments *arguments, enum option_id id,
                     char *item, struct domain domain,
                     struct setting_list *list)
{
    const struct range range = read_range(arguments, id, item, domain);
    const double steps =
        range.first == range.last
            ? 0
            : ceil((range.last - range.first) / range.step - 1e-9);
    /* An allowance holds a share as its negative. */
    const double sign =
        domain.quantity == ALLOWANCE && is_percentage(item) ? -1 : 1;

    if (steps + (double)list->count >= MOST_RUNS)
        die_of_usage(arguments, "--%s has more than the limit of %d values",
                     option_kind(id).name, MOST_RUNS);
    list->values = reallocate(list->values, list->count + (size_t)steps + 1,
                              sizeof *list->values);
    for (int i = 0; i < steps; i++) {
        /* Printed and read back, 0.1 * 3 is the 0.3 that the user means. */
        const struct words value = say("%.14g", range.first + i * range.step);

        list->values[list->count++] =
            sign * (i ? strtod(value.text, NULL) : range.first);
    }
    list->values[list->count++] = sign * range.last;
}

struct setting_list option_list(const struct arguments *arguments,
                                enum option_id id, struct domain domain)
{
    char *text = format_text("%s", option_text(arguments, id));
    struct setting_list list = {0};

    for (char *item = text, *next = NULL; item; item = next) {
        next = strchr(item, ',');
        if (next)
            *next++ = '\0';
        add_item(arguments, id, item + strspn(item, " "), domain, &list);
    }
    free(text);
    return list;
}

uint64_t option_seed(const struct arguments *arguments)
{
    const char *text = option_text(arguments, OPT_SEED);
    char *end = NULL;

    errno = 0;
    const uint64_t seed = strtoull(text, &end, 10);
    if (!is_digit(*text) || *end || errno)
        die_of_usage(arguments,
                     "--seed takes a whole number from 0 to 2^64 - 1, not '%s'",
                     text);
    return seed;
}
