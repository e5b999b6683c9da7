/* Numbers and durations. */
#include "config.h"

#include "input/values.h"

#include "base/calendar.h"
#include "base/memory.h"
#include "input/cursor.h"
#include "input/units.h"
#include "input/word.h"

#include <stdint.h>
#include <stdlib.h>

enum { LONGEST_NUMBER = 64, EXACT_DIGITS = 15 };

bool is_missing(struct cell cell)
{
    static const char *const words[] = {"",    "na",  "n/a",    "#n/a",
                                        "nan", "nat", "null",   "none",
                                        "\\n", "-",   "unknown"};

    if (cell.length > 0 && is_digit(*cell.text))
        return false;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (cell_is(cell, words[i]))
            return true;
    return false;
}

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
        const char *const fraction = at;

        if (end - at >= WORD && eight_digits(at) >= 0) {
            digits = 100000000 * digits + (uint64_t)eight_digits(at);
            at += WORD;
        }
        for (; at < end && is_digit(*at); at++)
            digits = 10 * digits + (uint64_t)(*at - '0');
        decimals = at - fraction;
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

/* A currency's sign or code, or a degree sign, in UTF-8 or Windows-1252. */
static bool take_symbol(struct cursor *cursor)
{
    static const char *const symbols[] = {
        "$",      "US$",    "R$",     "USD",    "EUR",    "GBP",
        "CHF",    "CAD",    "AUD",    "\u00a3", "\u00a5", "\u00b0",
        "\u5143", "\u5186", "\uc6d0", "\uffe5", "\u0e3f", "\x80",
        "\xa3",   "\xa4",   "\xa5",   "\xb0"};

    /* U+2080 to U+20BF, where Unicode keeps most currency signs. */
    if (cursor->end - cursor->at >= 3 && take_text(cursor, "\xe2\x82")) {
        cursor->at++;
        return true;
    }
    return take_any(cursor, symbols, COUNT_OF(symbols)) > 0;
}

/* Passes what may stand before or after a number. Counts minus signs. */
static int take_affixes(struct cursor *cursor, const char *bracket)
{
    static const char *const minuses[] = {"-", "\u2212", "\u2013", "\x96"};
    int count = 0;

    while (!at_end(cursor) && !at_digit(cursor)) {
        if (take_any(cursor, minuses, COUNT_OF(minuses)))
            count++;
        else if (take(cursor, bracket))
            count += *bracket == '('; /* as accountants write a debit */
        else if (!take(cursor, " +'") && !take_odd_space(cursor) &&
                 !take_symbol(cursor))
            break;
    }
    return count;
}

/* A space or an apostrophe, if three digits follow it. */
static bool take_group_mark(struct cursor *cursor)
{
    struct cursor ahead = *cursor;

    if (!take(&ahead, " '") && !take_odd_space(&ahead) &&
        !take_text(&ahead, "\u2019"))
        return false;

    const char *group = ahead.at;
    while (at_digit(&ahead))
        ahead.at++;
    if (ahead.at - group != 3)
        return false;
    cursor->at = group;
    return true;
}

/* Leaves a sign, digits, marks and an exponent; false if more is there. */
static bool undecorate(struct cell cell, char out[LONGEST_NUMBER + 1])
{
    struct cursor cursor = cursor_on(cell);
    char *next = out + 1;

    if (cell.length >= LONGEST_NUMBER)
        return false;

    int minuses = take_affixes(&cursor, "(");
    while (at_digit(&cursor) || next_is(&cursor, ".,") ||
           take_group_mark(&cursor))
        *next++ = *cursor.at++;

    struct cursor exponent = cursor;
    if (take(&exponent, "eE")) {
        take(&exponent, "+-");
        for (; at_digit(&exponent); exponent.at++)
            while (cursor.at <= exponent.at)
                *next++ = *cursor.at++;
    }
    minuses += take_affixes(&cursor, ")");
    *out = minuses ? '-' : '+';
    *next = '\0';
    return at_end(&cursor) && minuses <= 1;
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
    char text[LONGEST_NUMBER + 1];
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

    /* The program stays in the C locale. */
    const double value = strtod(text, &next);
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

static double seconds_in(struct cell word)
{
    const struct file_unit *unit = find_unit(word, OF_TIME);

    if (unit)
        return unit->size;
    if (cell_is(word, "d") || cell_is(word, "day") || cell_is(word, "days"))
        return DAY;
    return cell_is(word, "m") ? MINUTE : NAN;
}

static double take_amount(struct cursor *cursor, struct dialect *dialect)
{
    const char *start = cursor->at;

    while (!at_end(cursor) && !at_letter(cursor) && !next_is(cursor, ":"))
        cursor->at++;
    return parse_degrees(
        cell_trim((struct cell){start, (size_t)(cursor->at - start)}), dialect);
}

/* What follows the P of ISO 8601. Before its T, an M would be months. */
static double take_iso_duration(struct cursor *cursor)
{
    double total = 0;
    bool past_days = false;

    do {
        past_days |= take(cursor, "Tt");

        const double amount = take_amount(cursor, &(struct dialect){0});
        if (!next_is(cursor, past_days ? "HMShms" : "Dd"))
            return NAN;
        total += amount * seconds_in((struct cell){cursor->at++, 1});
    } while (!at_end(cursor));
    return total;
}

double parse_duration(struct cell cell, double unit, struct dialect *dialect)
{
    const double number = parse_number(cell, dialect);
    struct cursor cursor = cursor_on(cell);
    double total = 0;
    int colons = 0;

    if (!isnan(number) || cell.length == 0)
        return number * unit;
    if (take(&cursor, "Pp"))
        return take_iso_duration(&cursor);
    while (!at_end(&cursor)) {
        const double amount = take_amount(&cursor, dialect);

        if (at_end(&cursor) && colons == 1 && unit >= MINUTE) {
            const double first_part = total / HOUR;

            return first_part * unit + amount * (unit / 60);
        }
        if (at_end(&cursor)) /* with no unit, "12:30" reads two ways */
            return colons == 2 ? total + amount : NAN;
        if (take(&cursor, ":"))
            total += amount * (colons++ ? MINUTE : HOUR);
        else
            total += amount * seconds_in(take_letters(&cursor));
    }
    return colons ? NAN : total;
}
