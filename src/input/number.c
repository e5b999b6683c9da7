/* Numbers and durations. */
#include "config.h"

#include "input/values.h"

#include "base/calendar.h"
#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>

enum { LONGEST_NUMBER = 64, EXACT_DIGITS = 15 };

/* "-12.5" and the like, which is nearly every cell, with a single division. */
static inline bool parse_simple(struct cell cell, bool may_group,
                                struct dialect *dialect, double *value)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,
                                    1e7,  1e8,  1e9,  1e10, 1e11, 1e12, 1e13,
                                    1e14, 1e15, 1e16, 1e17, 1e18};
    const char *end = cell.text + cell.length;
    const bool negative = *cell.text == '-';
    const char *const first = cell.text + negative;
    const char *at = first;
    uint64_t digits = 0;

    for (; at < end && is_digit(*at); at++)
        digits = 10 * digits + (uint64_t)(*at - '0');

    const ptrdiff_t whole = at - first;
    ptrdiff_t decimals = 0;
    if (at < end && (*at == '.' || *at == ',')) {
        const char mark = *at++;

        for (; at < end && is_digit(*at); at++, decimals++)
            digits = 10 * digits + (uint64_t)(*at - '0');
        if (mark != dialect->decimal_mark) {
            if (at < end || (may_group && decimals == 3 && whole >= 1 &&
                             whole <= 3 && *first != '0'))
                return false;
            if (!dialect->decimal_mark && decimals > 0)
                dialect->decimal_mark = mark;
        }
    }
    /* Degrees are kept to seven decimals, so a last-bit error cannot show. */
    if (at < end || whole + decimals == 0 ||
        whole + decimals > (may_group ? EXACT_DIGITS : 18))
        return false;
    *value = (negative ? -1 : 1) * (double)(int64_t)digits / powers[decimals];
    return true;
}

/* A currency sign or a space, in any encoding. */
static bool is_decoration(char c)
{
    return c == '$' || c == ' ' || c == '\'' || (unsigned char)c > 127;
}

static bool starts_with_any(const char *at, const char *end,
                            const char *triples)
{
    for (; *triples && end - at >= 3; triples += 3)
        if (memcmp(at, triples, 3) == 0)
            return true;
    return false;
}

/* Drops currency signs and codes and grouping spaces; "(5)" becomes "-5". */
static bool undecorate(struct cell cell, char out[LONGEST_NUMBER])
{
    const char *end = cell.text + cell.length;
    char *next = out;

    if (cell.length >= LONGEST_NUMBER)
        return false;
    for (const char *at = cell.text; at < end; at++) {
        const bool typeset_minus = starts_with_any(at, end, "\u2212\u2013") ||
                                   (*at == '\x96' && at == cell.text);
        const bool full_width = end - at >= 2 && memcmp(at, "\xef\xbc", 2) == 0;

        if (starts_with_any(at, end, "USDUS$EURGBPCHFCADAUD"))
            at += 2;
        else if (typeset_minus || *at == '(')
            *next++ = '-';
        else if (is_digit(*at) || (*at && strchr("+-.,eE", *at)))
            *next++ = *at;
        else if (full_width ||
                 (!is_decoration(*at) && !(*at == ')' && at + 1 == end)))
            return false;
    }
    if (next > out + 1 &&
        next[-1] == '-') { /* as accounting programs write it */
        memmove(out + 1, out, (size_t)(next - out - 1));
        *out = '-';
    }
    *next = '\0';
    return next > out;
}

/* Which of '.' and ',' is the decimal mark in this number. */
static char find_decimal_mark(const char *text, bool may_group,
                              struct dialect *dialect)
{
    const char *first = strpbrk(text, ".,");
    const char *last = first;

    if (!first)
        return '.';
    while (strpbrk(last + 1, ".,"))
        last = strpbrk(last + 1, ".,");

    const char *digits = text + strspn(text, "+-");
    char mark = *last;
    if (first != last && *first == *last) {
        mark = *last == '.' ? ',' : '.';
    } else if (may_group && first == last && strlen(last) == 4 &&
               !strpbrk(last, "eE") && last - digits >= 1 &&
               last - digits <= 3 && *digits != '0') {
        if (dialect->decimal_mark)
            return dialect->decimal_mark;
        dialect->unsure_of_number = true;
        return mark;
    }
    if (!dialect->decimal_mark)
        dialect->decimal_mark = mark;
    return mark;
}

static double parse_decorated(struct cell cell, bool may_group,
                              struct dialect *dialect)
{
    char text[LONGEST_NUMBER];
    struct dialect learned = *dialect;

    if (!undecorate(cell, text))
        return NAN;

    const char mark = find_decimal_mark(text, may_group, &learned);
    char *next = text;
    for (const char *at = text; *at; at++) {
        if (*at == mark)
            *next++ = '.';
        else if (*at != '.' && *at != ',')
            *next++ = *at;
        else if (!may_group || strspn(at + 1, "0123456789") != 3)
            return NAN;
    }
    *next = '\0';

    const double value =
        strtod(text, &next); /* the program stays in the C locale */
    if (*next || next == text || !isfinite(value))
        return NAN;
    *dialect = learned;
    return value;
}

static inline double parse(struct cell cell, bool may_group,
                           struct dialect *dialect)
{
    double value = NAN;

    if (cell.length == 0 || parse_simple(cell, may_group, dialect, &value))
        return value;
    return parse_decorated(cell, may_group, dialect);
}

double parse_number(struct cell cell, struct dialect *dialect)
{
    return parse(cell, true, dialect);
}

double parse_degrees(struct cell cell, struct dialect *dialect)
{
    return parse(cell, false, dialect);
}

static double unit_named(struct cell word)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {
        {"s", 1},           {"sec", 1},
        {"secs", 1},        {"second", 1},
        {"seconds", 1},     {"m", MINUTE},
        {"min", MINUTE},    {"mins", MINUTE},
        {"minute", MINUTE}, {"minutes", MINUTE},
        {"h", HOUR},        {"hr", HOUR},
        {"hour", HOUR},     {"hours", HOUR},
        {"d", DAY},         {"day", DAY},
        {"days", DAY},
    };

    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (cell_is(word, units[i].name))
            return units[i].seconds;
    return NAN;
}

double parse_duration(struct cell cell, double unit, struct dialect *dialect)
{
    double total = parse_number(cell, dialect) * unit;
    const char *end = cell.text + cell.length;
    int colons = 0;

    if (!isnan(total) || cell.length == 0)
        return total;
    total = 0;
    for (const char *at = cell.text; at < end;) {
        const char *number = at;

        while (at < end && !is_letter(*at) && *at != ':')
            at++;

        const char *word = at;
        while (at < end && is_letter(*at))
            at++;

        const double amount = parse_degrees(
            cell_trim((struct cell){number, (size_t)(word - number)}), dialect);
        if (at > word)
            total +=
                amount * unit_named((struct cell){word, (size_t)(at - word)});
        else if (at == end)
            return colons == 2 ? total + amount
                               : NAN; /* "12:30" reads two ways */
        else
            total += amount * (colons++ ? MINUTE : HOUR), at++;
    }
    return colons ? NAN : total;
}
