/* Times as programs write them: ISO 8601 and numbers. */
#include "config.h"

#include "input/values.h"

#include "base/calendar.h"
#include "base/memory.h"
#include "input/spelled.h"
#include "input/word.h"

enum { ISO_LENGTH = sizeof "2013-03-01 08:37:51" - 1 };

/* In 1979 and in 5138. */
#define FIRST_EPOCH_TIME 3e8
#define LAST_EPOCH_TIME 1e11

/* NaN unless it is "2013-03-01". */
static double parse_iso_date(const char *text)
{
    static const unsigned char starts[] = {0, 2, 5, 8};
    int pairs[COUNT_OF(starts)];
    bool good = text[7] == '-';

    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        const char *pair = text + starts[i];

        good &= is_digit(pair[0]) && is_digit(pair[1]);
        pairs[i] = 10 * (pair[0] - '0') + pair[1] - '0';
    }
    return good ? date_to_seconds(100 * pairs[0] + pairs[1], pairs[2], pairs[3])
                : NAN;
}

/* NaN unless it is "08:37:51". All eight bytes are checked at once. */
static inline double parse_iso_time(const char *text)
{
    /* What takes each byte's largest value to 127. */
    const uint64_t headroom = load_word("\x7d\x76\x7f\x7a\x76\x7f\x7a\x76");
    const uint64_t digits = load_word(text) ^ load_word("00:00:00");
    const uint64_t pairs = 10 * digits + (digits >> 8);
    const int hour = (int)(pairs & 255);

    if (((digits + headroom) | digits) & EACH_BYTE(128) || hour > 23)
        return NAN;
    return hour * HOUR + (int)(pairs >> 24 & 255) * MINUTE +
           (int)(pairs >> 48 & 255);
}

/* "2013-03-01 08:37:51", as in most files; mostly on the last one's date. */
static inline double parse_iso(const char *text, struct dialect *dialect)
{
    if (memcmp(text, dialect->last_date, sizeof dialect->last_date) != 0) {
        memcpy(dialect->last_date, text, sizeof dialect->last_date);
        dialect->last_midnight = parse_iso_date(text);
    }
    if (text[10] != ' ' && text[10] != 'T')
        return NAN;
    return dialect->last_midnight + parse_iso_time(text + 11);
}

struct moment moment_of(double seconds)
{
    const bool since_1970 = seconds >= FIRST_EPOCH_TIME;

    if (!(fabs(seconds) < LAST_EPOCH_TIME))
        return NO_MOMENT;
    return (struct moment){.seconds = seconds,
                           .if_day_first = seconds,
                           .kind = since_1970 ? CALENDAR_TIME : PLAIN_SECONDS,
                           .layout = WITH_TIME | WITH_SECONDS |
                                     (since_1970 ? SINCE_1970 : 0)};
}

/* The size of a time since 1970 gives away its unit. */
static struct moment from_number(double number)
{
    if (number < LAST_EPOCH_TIME)
        return moment_of(number);
    for (int i = 0; i < 3 && number >= LAST_EPOCH_TIME; i++)
        number /= 1000;
    return number < FIRST_EPOCH_TIME ? NO_MOMENT : moment_of(number);
}

/* 202405160900 or 20240516090000 */
static bool is_compact(struct cell cell, double number)
{
    return (cell.length == 12 && number >= 1.9e11 && number < 2.2e11) ||
           (cell.length == 14 && number >= 1.9e13 && number < 2.2e13);
}

/* Programs put a bare time on a day from 30 December 1899 to 1 January. */
static struct moment from_iso(double seconds)
{
    const double day_zero = -25569.0 * DAY;
    struct moment moment = {.seconds = seconds,
                            .kind = CALENDAR_TIME,
                            .layout = YEAR_FIRST | WITH_TIME | WITH_SECONDS};

    if (seconds < day_zero + 3 * DAY && seconds >= day_zero) {
        moment.seconds -= midnight_before(seconds);
        moment.kind = TIME_OF_DAY;
    }
    moment.if_day_first = moment.seconds;
    return moment;
}

struct moment parse_moment(struct cell cell, struct dialect *dialect)
{
    if (cell.length >= ISO_LENGTH && cell.text[4] == '-') {
        struct cursor rest = {cell.text + ISO_LENGTH, cell.text + cell.length};
        double seconds = parse_iso(cell.text, dialect);

        if (!at_end(&rest) && take(&rest, "."))
            seconds += take_fraction(&rest);
        if (!isnan(seconds) && at_end(&rest))
            return from_iso(seconds);
    }
    if (cell.length == 0)
        return NO_MOMENT;

    const double number =
        cell.length > 14 && memchr(cell.text, ':', cell.length)
            ? NAN
            : parse_number(cell, dialect);
    return isnan(number) || is_compact(cell, number)
               ? parse_spelled(cell, dialect)
               : from_number(number);
}

struct moment parse_date(struct cell cell, struct dialect *dialect)
{
    return cell.length == strlen("20240516") ? parse_spelled(cell, dialect)
                                             : parse_moment(cell, dialect);
}
