#include "config.h"

#include "cli/convert.h"

#include "base/memory.h"
#include "cli/complain.h"
#include "output/words.h"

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

static const char *const descriptions[] = {
    [WHOLE] = "a whole number",
    [NUMBER] = "a number",
    [DURATION] = "a duration such as 90s, 5m or 1h30m",
    [SPEED] = "a speed with its unit, such as 20km/h, 12mph or 5m/s",
    [DISTANCE] = "a distance with its unit, such as 8km or 500m",
    [SHARE] = "a share such as 90% or 0.9",
    [ENERGY] = "an energy such as 60kWh",
    [POWER] = "a power such as 50kW",
    [CONSUMPTION] =
        "a rate with its unit, such as 18kWh/100km, 180Wh/km or 0.3kWh/mi",
    [ALLOWANCE] = "a duration such as 10m, or a share such as 40%",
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

static double read_quantity(const char *text, enum quantity quantity)
{
    char *end = NULL;
    double value = 0;

    if (quantity == ALLOWANCE)
        return read_quantity(text, strchr(text, '%') ? NUMBER : DURATION);
    if (quantity == DURATION)
        return cell_is(cell_of(text), "inf")
                   ? INFINITY
                   : parse_duration(cell_of(text), 1,
                                    &(struct dialect){.decimal_mark = '.'});
    if (quantity == WHOLE) {
        for (const char *at = text; *at; at++)
            value = is_digit(*at) ? 10 * value + (*at - '0') : value;
        return !is_python_integer(text) ? NAN
               : strchr(text, '-')      ? 0 - value
                                        : value;
    }
    value = strtod(text, &end);
    for (size_t i = 0; i < COUNT_OF(suffixes) && end > text; i++)
        if (suffixes[i].quantity == quantity &&
            cell_is(cell_trim(cell_of(end)), suffixes[i].text))
            return value * suffixes[i].times / suffixes[i].over;
    return NAN;
}

double to_choice(const struct arguments *arguments, enum option_id id,
                 const char *text, const char *const choices[])
{
    const char *guess = nearest_word(text, choices);
    char *listed = NULL;

    for (int i = 0; choices[i]; i++)
        if (cell_is(cell_of(text), choices[i]))
            return i;
    for (int i = 0; choices[i]; i++)
        append_text(&listed, "%s%s",
                    i == 0           ? ""
                    : choices[i + 1] ? ", "
                                     : " or ",
                    choices[i]);
    die_of_usage(arguments, "--%s takes %s, not '%s'%s", option_kind(id).name,
                 listed, text,
                 guess ? say("; did you mean '%s'?", guess).text : "");
}

static double choose(const struct arguments *arguments, enum option_id id,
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
    static const char *const units[] = {
        [WHOLE] = "",     [NUMBER] = "",    [DURATION] = "s",
        [SPEED] = "m/s",  [DISTANCE] = "m", [SHARE] = "",
        [ENERGY] = "kWh", [POWER] = "kW",   [CONSUMPTION] = "kWh/100km",
        [ALLOWANCE] = ""};
    const char *name = option_kind(id).name;

    if (domain.quantity >= CHOICE)
        return choose(arguments, id, text);

    const double value = read_quantity(text, domain.quantity);
    if (isnan(value))
        die_of_usage(arguments, "--%s takes %s, not '%s'", name,
                     descriptions[domain.quantity], text);
    if (domain.quantity == SHARE && value > 1 && value <= 100 &&
        !strchr(text, '%'))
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
                     units[domain.quantity], text);
    return value;
}

double option_value(const struct arguments *arguments, enum option_id id,
                    struct domain domain)
{
    return convert(arguments, id, option_text(arguments, id), domain);
}

static void add_item(const struct arguments *arguments, enum option_id id,
                     char *item, struct domain domain,
                     struct setting_list *list)
{
    char *last_text = strchr(item, ':');
    char *step_text = last_text ? strchr(last_text + 1, ':') : NULL;

    if (last_text && (!step_text || domain.quantity >= CHOICE))
        die_of_usage(arguments,
                     "--%s: a range is FROM:TO:STEP of numbers, not '%s'",
                     option_kind(id).name, item);
    if (step_text) {
        *last_text++ = '\0';
        *step_text++ = '\0';
    }

    const size_t start = list->count;
    const double first = convert(arguments, id, item, domain);
    const double last =
        step_text ? convert(arguments, id, last_text, domain) : first;
    const double step =
        step_text ? convert(arguments, id, step_text,
                            (struct domain){domain.quantity, ABOVE_ZERO, 1e15})
                  : 1;
    const double steps = first == last ? 0 : ceil((last - first) / step - 1e-9);
    if (domain.quantity == ALLOWANCE && step_text &&
        (!strchr(item, '%') != !strchr(last_text, '%') ||
         !strchr(item, '%') != !strchr(step_text, '%')))
        die_of_usage(arguments, "--%s: a range is all durations or all shares",
                     option_kind(id).name);
    if (last < first)
        die_of_usage(arguments, "--%s: the range ends before it starts",
                     option_kind(id).name);
    if (steps + (double)list->count >= MOST_RUNS)
        die_of_usage(arguments, "--%s has more than the limit of %d values",
                     option_kind(id).name, MOST_RUNS);

    list->values = reallocate(list->values, list->count + (size_t)steps + 1,
                              sizeof *list->values);
    /* Printed and read back, 0.1 * 3 is the 0.3 that the user means. */
    for (int i = 0; i < steps; i++)
        list->values[list->count++] =
            i ? strtod(say("%.14g", first + i * step).text, NULL) : first;
    list->values[list->count++] = last;
    for (size_t i = start;
         domain.quantity == ALLOWANCE && strchr(item, '%') && i < list->count;
         i++)
        list->values[i] = -list->values[i];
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
