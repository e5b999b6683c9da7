#include "config.h"

#include "input/spelled.h"

#include "base/calendar.h"
#include "base/memory.h"

#include <limits.h>
#include <stdio.h>
#include <strings.h>
#include <time.h>

/* One of a date's three parts. A month's name has no digits. */
struct part {
    int value, digits;
};

static inline struct part take_digits(struct cursor *cursor, int most)
{
    struct part part = {0};

    for (; part.digits < most && at_digit(cursor); part.digits++)
        part.value = 10 * part.value + (*cursor->at++ - '0');
    return part;
}

/* The position from 1 of a name, whole or cut to three letters or more. */
static int take_word(struct cursor *cursor, const char *const names[],
                     size_t count)
{
    struct cursor ahead = *cursor;
    const struct cell word = take_letters(&ahead);

    for (size_t i = 0; i < count && word.length > 0; i++)
        if (word.length < 3
                ? cell_is(word, names[i])
                : strncasecmp(word.text, names[i], word.length) == 0) {
            *cursor = ahead;
            return (int)i + 1;
        }
    return 0;
}

static struct part take_date_part(struct cursor *cursor)
{
    static const char *const months[] = {
        "january", "february", "march",     "april",   "may",      "june",
        "july",    "august",   "september", "october", "november", "december"};
    /* Ordinals; then year, month and day in Chinese, Japanese and Korean. */
    static const char *const suffixes[] = {
        "st",     "nd",     "rd",     "th",     "\u5e74",
        "\u6708", "\u65e5", "\ub144", "\uc6d4", "\uc77c"};

    skip(cursor, " ,-/.");

    const struct part part = take_digits(cursor, 8);
    if (part.digits == 0)
        return (struct part){take_word(cursor, months, COUNT_OF(months)), 0};
    if (!next_is(cursor, "/-. T"))
        take_any(cursor, suffixes, COUNT_OF(suffixes));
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

/* With dots the day is first, unless the user has said otherwise. */
static void read_as_dotted(struct moment *date, struct dialect *dialect)
{
    dialect->contradicted |= isnan(date->if_day_first) && !isnan(date->seconds);
    date->seconds = date->if_day_first;
}

static struct moment year_first(int year, int month, int day)
{
    const double seconds = date_to_seconds(year, month, day);

    return (struct moment){.seconds = seconds,
                           .if_day_first = seconds,
                           .kind = CALENDAR_TIME,
                           .layout = YEAR_FIRST};
}

static struct moment take_date(struct cursor *cursor, struct dialect *dialect)
{
    static const char *const weekdays[] = {"monday",   "tuesday", "wednesday",
                                           "thursday", "friday",  "saturday",
                                           "sunday"};

    take_word(cursor, weekdays, COUNT_OF(weekdays));

    const struct part a = take_date_part(cursor);
    if (a.digits == 8)
        return year_first(a.value / 10000, a.value / 100 % 100, a.value % 100);

    const bool dotted = next_is(cursor, ".");
    const struct part b = take_date_part(cursor);
    const struct part c = take_date_part(cursor);
    if (a.digits == 4)
        return year_first(a.value, b.value, c.value);

    struct moment date = {
        .seconds = date_to_seconds(full_year(c), a.value, b.value),
        .if_day_first = date_to_seconds(full_year(c), b.value, a.value),
        .kind = CALENDAR_TIME,
        .layout = (a.digits && b.digits ? YEAR_LAST : MONTH_BY_NAME) |
                  (c.digits == 2 ? SHORT_YEAR : 0),
    };
    if (a.digits == 0)
        date.if_day_first = date.seconds;
    else if (b.digits == 0)
        date.seconds = date.if_day_first;
    else if (dotted && !dialect->order_is_given)
        read_as_dotted(&date, dialect);
    else
        choose_order(&date, dialect);
    return date;
}

double take_fraction(struct cursor *cursor)
{
    const struct part fraction = take_digits(cursor, 4);
    int parts = fraction.value;

    for (int i = fraction.digits; i < 4; i++)
        parts *= 10;
    while (at_digit(cursor))
        cursor->at++;

    const int milliseconds = (parts + 5) / 10;
    return milliseconds / 1000.0;
}

enum half_day { WHOLE_DAY, MORNING, AFTERNOON };

static enum half_day take_half_day(struct cursor *cursor)
{
    /* Pairs: Korean, Chinese, Japanese, Greek, Arabic, Vietnamese, German. */
    static const char *const marks[] = {"\uc624\uc804",
                                        "\uc624\ud6c4",
                                        "\u4e0a\u5348",
                                        "\u4e0b\u5348",
                                        "\u5348\u524d",
                                        "\u5348\u5f8c",
                                        "\u03c0.\u03bc.",
                                        "\u03bc.\u03bc.",
                                        "\u0635",
                                        "\u0645",
                                        "SA",
                                        "CH",
                                        "vorm.",
                                        "nachm."};
    struct cursor ahead = *cursor;
    size_t mark = 0;

    if (at_digit(cursor) || at_end(cursor))
        return WHOLE_DAY;
    if (take(&ahead, "aApP")) { /* "AM", "p.m." or "p. m." */
        mark = to_lower(*cursor->at) == 'a' ? 1 : 2;
        skip(&ahead, ". ");
        if (!take(&ahead, "mM"))
            return WHOLE_DAY;
        take(&ahead, ".");
    } else {
        mark = take_any(&ahead, marks, COUNT_OF(marks));
    }
    if (mark == 0 || at_letter(&ahead))
        return WHOLE_DAY;
    skip(&ahead, " ");
    *cursor = ahead;
    return mark % 2 ? MORNING : AFTERNOON;
}

/* After a date, 083751 will do as well as 8:37:51. */
static double take_time_of_day(struct cursor *cursor, struct moment *moment)
{
    enum half_day half = take_half_day(cursor);
    struct part hour = take_digits(cursor, 2);
    /* The marks must agree: "39:42.0" is minutes and seconds. */
    const char *mark = next_is(cursor, ".") ? "." : ":";
    const bool marked = take(cursor, mark);
    const struct part minute = take_digits(cursor, 2);

    take(cursor, mark);

    const struct part second = take_digits(cursor, 2);
    const double fraction =
        second.digits && take(cursor, ".,") ? take_fraction(cursor) : 0;
    skip(cursor, " ");
    if (!half)
        half = take_half_day(cursor);
    if (hour.digits == 0 || (!half && minute.digits == 0) ||
        (half && hour.value > (half == MORNING ? 12 : 23)) ||
        (!marked && minute.digits &&
         (moment->kind != CALENDAR_TIME || minute.digits + second.digits == 1 ||
          second.digits == 1)) ||
        minute.value > 59 || second.value > 60)
        return NAN;
    if (half)
        hour.value = hour.value % 12 + (half == AFTERNOON ? 12 : 0);
    moment->layout |= WITH_TIME | (second.digits ? WITH_SECONDS : 0);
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
    if (!at_digit(cursor))
        *moment = NO_MOMENT;
    moment->zoned = true;
    moment->offset = sign * HOUR * take_digits(cursor, 2).value;
    take(cursor, ":");
    moment->offset += sign * MINUTE * take_digits(cursor, 2).value;
}

static bool starts_with_time(struct cursor cursor)
{
    if (take_half_day(&cursor))
        return true;
    if (take_digits(&cursor, 2).digits == 0)
        return false;
    skip(&cursor, " ");
    return next_is(&cursor, ":") || take_half_day(&cursor);
}

struct moment parse_spelled(struct cell cell, struct dialect *dialect)
{
    struct cursor cursor = cursor_on(cell);
    struct dialect learned = *dialect;
    struct moment moment = {.kind = TIME_OF_DAY};

    skip(&cursor, " ");
    if (!starts_with_time(cursor))
        moment = take_date(&cursor, &learned);
    skip(&cursor, " ,.Tt_:");
    if (!at_end(&cursor)) {
        const double time = take_time_of_day(&cursor, &moment);

        if (moment.kind == CALENDAR_TIME && time > DAY)
            return NO_MOMENT;
        moment.seconds += time;
        moment.if_day_first += time;
        take_zone(&cursor, &moment);
    }
    if (!at_end(&cursor) || (isnan(moment.seconds) && !learned.contradicted))
        return NO_MOMENT;
    *dialect = learned;
    return moment;
}

/* Spreadsheets drop the zero of 0930, and strptime would take 130 for 13:00. */
static int missing_zeros(struct cell cell, const char *format)
{
    const bool packed =
        strcmp(format, "%H%M") == 0 || strcmp(format, "%H%M%S") == 0;

    return packed && cell.length < strlen(format)
               ? (int)(strlen(format) - cell.length)
               : 0;
}

struct format {
    char text[100];
};

/* A final fraction and offset are not left to strptime, which lacks %f. */
static struct format before_fraction(const char *whole)
{
    static const char *const endings[] = {"%z", "%Z", " ", ".%f", ",%f"};
    struct format format;

    snprintf(format.text, sizeof format.text, "%s", whole);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const size_t length = strlen(format.text);
        const size_t cut = strlen(endings[i]);

        if (length >= cut &&
            strcmp(format.text + length - cut, endings[i]) == 0)
            format.text[length - cut] = '\0';
    }
    return format;
}

struct moment parse_formatted(struct cell cell, const char *format)
{
    struct tm parts = {.tm_year = INT_MIN};
    struct moment moment = {.kind = TIME_OF_DAY};
    char text[100];

    if (cell.length == 0 || cell.length >= sizeof text)
        return NO_MOMENT;

    const int length =
        snprintf(text, sizeof text, "%.*s%.*s", missing_zeros(cell, format),
                 "000000", (int)cell.length, cell.text);
    struct cursor rest = {strptime(text, before_fraction(format).text, &parts),
                          text + length};
    if (!rest.at || (parts.tm_mday > 0 && parts.tm_year == INT_MIN))
        return NO_MOMENT;
    if (parts.tm_year != INT_MIN)
        moment =
            year_first(parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday);
    moment.seconds +=
        parts.tm_hour * HOUR + parts.tm_min * MINUTE + parts.tm_sec;
    if (strpbrk(format, "STXcrs") && take(&rest, ".,"))
        moment.seconds += take_fraction(&rest);
    moment.if_day_first = moment.seconds;
    moment.layout |= WITH_TIME | WITH_SECONDS;
    take_zone(&rest, &moment);
    return at_end(&rest) ? moment : NO_MOMENT;
}
