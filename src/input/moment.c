/* Dates and times of day. */
#include "config.h"

#include "input/values.h"

#include "base/calendar.h"
#include "base/memory.h"

enum { ISO_LENGTH = sizeof "2013-03-01 08:37:51" - 1 };

struct cursor {
    const char *at, *end;
};

/* One of a date's three parts. A month's name has no digits. */
struct part {
    int value, digits;
};

static const struct moment unreadable = {.seconds = NAN, .if_day_first = NAN};

static inline bool next_is(const struct cursor *cursor, const char *choices)
{
    bool found = false;

    for (; *choices && cursor->at < cursor->end; choices++)
        found |= *cursor->at == *choices;
    return found;
}

static inline bool take(struct cursor *cursor, const char *choices)
{
    const bool found = next_is(cursor, choices);

    cursor->at += found;
    return found;
}

/* Bytes past ASCII here are no-break spaces. */
static inline void skip(struct cursor *cursor, const char *choices)
{
    while (cursor->at < cursor->end && !is_digit(*cursor->at) &&
           (next_is(cursor, choices) || (unsigned char)*cursor->at > 127))
        cursor->at++;
}

static inline struct part take_digits(struct cursor *cursor, int most)
{
    struct part part = {0};

    for (; part.digits < most && cursor->at < cursor->end &&
           is_digit(*cursor->at);
         part.digits++)
        part.value = 10 * part.value + (*cursor->at++ - '0');
    return part;
}

/* The position in `names`, from 1, of a word with those first letters; or 0. */
static int take_word(struct cursor *cursor, const char *const names[],
                     size_t count)
{
    if (cursor->at == cursor->end || !is_letter(*cursor->at))
        return 0;
    for (size_t i = 0; i < count; i++) {
        if (to_lower(*cursor->at) != names[i][0])
            continue;

        const struct cell start = {cursor->at, strlen(names[i])};

        if (start.length > (size_t)(cursor->end - cursor->at) ||
            !cell_is(start, names[i]))
            continue;
        cursor->at += start.length;
        while (cursor->at < cursor->end && is_letter(*cursor->at))
            cursor->at++;
        return (int)i + 1;
    }
    return 0;
}

static struct part take_date_part(struct cursor *cursor)
{
    static const char *const months[] = {"jan", "feb", "mar", "apr",
                                         "may", "jun", "jul", "aug",
                                         "sep", "oct", "nov", "dec"};
    static const char *const ordinals[] = {"st", "nd", "rd", "th"};

    skip(cursor, " ,-/.");

    const struct part part = take_digits(cursor, 8);
    if (part.digits == 0)
        return (struct part){take_word(cursor, months, COUNT_OF(months)), 0};
    if (!next_is(cursor, "T"))
        take_word(cursor, ordinals, COUNT_OF(ordinals));
    return part;
}

static int full_year(struct part year)
{
    if (year.digits == 2)
        return year.value + (year.value < 69 ? 2000 : 1900);
    return year.digits == 4 ? year.value : 0;
}

static void choose_order(struct moment *date, struct dialect *dialect)
{
    const enum date_order shown =
        isnan(date->seconds) ? DAY_FIRST : MONTH_FIRST;

    if (isnan(date->seconds) != isnan(date->if_day_first)) {
        dialect->contradicted |=
            dialect->date_order && dialect->date_order != shown;
        if (!dialect->date_order)
            dialect->date_order = shown;
    }
    if (dialect->date_order == DAY_FIRST)
        date->seconds = date->if_day_first;
    else if (dialect->date_order == MONTH_FIRST)
        date->if_day_first = date->seconds;
    else if (!isnan(date->seconds) && date->seconds != date->if_day_first)
        dialect->unsure_of_date = true;
}

static struct moment take_date(struct cursor *cursor, struct dialect *dialect)
{
    static const char *const weekdays[] = {"mon", "tue", "wed", "thu",
                                           "fri", "sat", "sun"};
    struct moment date = {.kind = CALENDAR_TIME};

    take_word(cursor, weekdays, COUNT_OF(weekdays));

    const struct part a = take_date_part(cursor);
    if (a.digits == 8) {
        date.seconds = date.if_day_first = date_to_seconds(
            a.value / 10000, a.value / 100 % 100, a.value % 100);
        return date;
    }

    const bool dotted = next_is(cursor, ".");
    const struct part b = take_date_part(cursor);
    const struct part c = take_date_part(cursor);
    date.seconds = date_to_seconds(full_year(c), a.value, b.value);
    date.if_day_first = date_to_seconds(full_year(c), b.value, a.value);
    if (a.digits == 4)
        date.seconds = date.if_day_first =
            date_to_seconds(a.value, b.value, c.value);
    else if (a.digits == 0)
        date.if_day_first = date.seconds;
    else if (b.digits == 0 ||
             (dotted && !dialect->date_order && !isnan(date.if_day_first)))
        date.seconds = date.if_day_first;
    else
        choose_order(&date, dialect);
    return date;
}

static double take_fraction(struct cursor *cursor)
{
    const struct part fraction = take_digits(cursor, 9);
    double scale = 1;

    for (int i = 0; i < fraction.digits; i++)
        scale *= 10;
    take_digits(cursor, 9); /* finer than a double can hold */
    return fraction.value / scale;
}

/* `compact` allows 083751 as well as 8:37:51. */
static double take_time_of_day(struct cursor *cursor, bool compact)
{
    static const char *const halves[] = {"am", "pm", "a.m.", "p.m."};
    struct part hour = take_digits(cursor, 2);
    const bool colon = take(cursor, ":.");
    const struct part minute = take_digits(cursor, 2);

    take(cursor, ":.");

    const struct part second = take_digits(cursor, 2);
    const double fraction = take(cursor, ".,") ? take_fraction(cursor) : 0;
    skip(cursor, " ");

    const int half = take_word(cursor, halves, COUNT_OF(halves));
    if (hour.digits == 0 || (half && hour.value > 12) ||
        (!half && minute.digits == 0) ||
        (!colon && !compact && minute.digits) || minute.value > 59 ||
        second.value > 60)
        return NAN;
    if (half)
        hour.value = hour.value % 12 + (half % 2 ? 0 : 12);
    return hour.value * HOUR + minute.value * MINUTE + second.value + fraction;
}

static void take_zone(struct cursor *cursor, struct moment *moment)
{
    static const char *const names[] = {"utc", "gmt", "z",   "est", "edt",
                                        "cst", "cdt", "mst", "mdt", "pst",
                                        "pdt", "cet", "cest"};
    static const int hours[] = {0, 0, 0, -5, -4, -6, -5, -7, -6, -8, -7, 1, 2};

    skip(cursor, " ");

    const int name = take_word(cursor, names, COUNT_OF(names));
    const int sign = next_is(cursor, "-") ? -1 : 1;
    moment->zoned = name > 0;
    moment->offset = name ? hours[name - 1] * HOUR : 0;
    if (!take(cursor, "+-"))
        return;
    moment->zoned = true;
    moment->offset = sign * HOUR * take_digits(cursor, 2).value;
    take(cursor, ":");
    moment->offset += sign * MINUTE * take_digits(cursor, 2).value;
}

static struct moment parse_spelled(struct cell cell, struct dialect *dialect)
{
    struct cursor cursor = {cell.text, cell.text + cell.length};
    struct cursor ahead = cursor;
    struct dialect learned = *dialect;
    struct moment moment = {.kind = TIME_OF_DAY};

    if (take_digits(&ahead, 2).digits == 0 || !next_is(&ahead, ":apAP"))
        moment = take_date(&cursor, &learned);
    skip(&cursor, " ,Tt_:");
    if (cursor.at < cursor.end) {
        const double time =
            take_time_of_day(&cursor, moment.kind == CALENDAR_TIME);

        if (moment.kind == CALENDAR_TIME && time > DAY)
            return unreadable;
        moment.seconds += time;
        moment.if_day_first += time;
        take_zone(&cursor, &moment);
    }
    if (cursor.at < cursor.end ||
        (isnan(moment.seconds) && !learned.contradicted))
        return unreadable;
    *dialect = learned;
    return moment;
}

/* "2013-03-01 08:37:51", which is most files, at fixed positions. */
static inline double parse_iso(const char *text)
{
    static const unsigned char starts[] = {0, 2, 5, 8, 11, 14, 17};
    int pairs[COUNT_OF(starts)];
    bool good = text[7] == '-' && (text[10] == ' ' || text[10] == 'T') &&
                text[13] == ':' && text[16] == ':';

#pragma GCC unroll 7
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        const char *pair = text + starts[i];

        good &= is_digit(pair[0]) && is_digit(pair[1]);
        pairs[i] = 10 * (pair[0] - '0') + pair[1] - '0';
    }
    if (!good || pairs[4] > 23 || pairs[5] > 59 || pairs[6] > 59)
        return NAN;
    return date_to_seconds(100 * pairs[0] + pairs[1], pairs[2], pairs[3]) +
           (pairs[4] * HOUR + pairs[5] * MINUTE + pairs[6]);
}

/* Past 1979, a number is an epoch time, and its size gives away its unit. */
static struct moment from_number(double seconds)
{
    const enum moment_kind kind =
        seconds >= 3e8 ? CALENDAR_TIME : PLAIN_SECONDS;

    for (int i = 0; i < 3 && seconds >= 1e11; i++)
        seconds /= 1000;
    if (fabs(seconds) >= 1e11)
        return unreadable;
    return (struct moment){
        .seconds = seconds, .if_day_first = seconds, .kind = kind};
}

struct moment parse_moment(struct cell cell, struct dialect *dialect)
{
    if (cell.length == 0)
        return unreadable;
    if (cell.length >= ISO_LENGTH && cell.text[4] == '-') {
        struct cursor rest = {cell.text + ISO_LENGTH, cell.text + cell.length};
        const double seconds = parse_iso(cell.text) +
                               (take(&rest, ".") ? take_fraction(&rest) : 0);

        if (!isnan(seconds) && rest.at == rest.end)
            return (struct moment){.seconds = seconds,
                                   .if_day_first = seconds,
                                   .kind = CALENDAR_TIME};
    }

    const double number =
        cell.length > 14 && memchr(cell.text, ':', cell.length)
            ? NAN
            : parse_number(cell, dialect);
    const bool compact_date =
        cell.length == 14 && number >= 1.9e13 && number < 2.2e13;
    return isnan(number) || compact_date ? parse_spelled(cell, dialect)
                                         : from_number(number);
}
