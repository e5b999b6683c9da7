/* Joins a time of day to its date, which other columns of the row give. */
#include "config.h"

#include "input/trip_reader.h"

#include "base/order.h"
#include "input/placeholders.h"

static int whole_part(struct table *table, int role)
{
    const double value = table_number(table, role);

    return fabs(value) < 1e4 && value == floor(value) ? (int)value : -1;
}

static struct moment date_in_parts(struct table *table)
{
    const struct cell month = table->cells[ROLE_MONTH];
    char text[64];

    /* The month may be a number or a name. */
    if (month.length > 0 && is_letter(*month.text))
        snprintf(text, sizeof text, "%d-%.*s-%d", whole_part(table, ROLE_YEAR),
                 SHOW_CELL(month), whole_part(table, ROLE_DAY));
    else
        snprintf(text, sizeof text, "%d-%d-%d", whole_part(table, ROLE_YEAR),
                 whole_part(table, ROLE_MONTH), whole_part(table, ROLE_DAY));

    const struct moment date =
        parse_moment(cell_of(text), &(struct dialect){0});
    return date.layout & YEAR_FIRST && !strstr(text, "--") ? date : NO_MOMENT;
}

struct moment time_in_parts(struct table *table)
{
    static const double sizes[] = {HOUR, MINUTE, 1};
    static const double limits[] = {24, 60, 61};
    struct moment time = {.kind = TIME_OF_DAY};

    if (memchr(table->cells[ROLE_HOUR].text, ':',
               table->cells[ROLE_HOUR].length))
        return table_moment(table, ROLE_HOUR);
    for (int part = 0; part < 3; part++) {
        if (!has_role(&table->columns, ROLE_HOUR + part))
            continue;

        const double value = table_number(table, ROLE_HOUR + part);
        time.seconds +=
            value >= 0 && value < limits[part] ? value * sizes[part] : NAN;
    }
    time.if_day_first = time.seconds;
    return time;
}

/* Of a date column: a calendar's date or, counted from 1, a day's number. */
static struct moment read_date(struct table *table, int role)
{
    struct moment date = table_date(table, role);

    if (date.kind == PLAIN_SECONDS && date.seconds < 1e4 &&
        date.seconds == floor(date.seconds))
        date.seconds = date.if_day_first = (date.seconds - 1) * DAY;
    else if (date.kind != CALENDAR_TIME)
        return NO_MOMENT;
    return date;
}

static struct moment on_date(struct moment time, struct moment date)
{
    time.if_day_first = time.seconds + midnight_before(date.if_day_first);
    time.seconds += midnight_before(date.seconds);
    time.kind = date.kind == CALENDAR_TIME ? CALENDAR_TIME : TIME_OF_DAY;
    return time;
}

static void note_undated(struct time_evidence *evidence, double seconds)
{
    const int64_t whole = (int64_t)seconds;

    evidence->undated++;
    evidence->earliest = smaller(evidence->earliest, seconds);
    evidence->latest = larger(evidence->latest, seconds);
    evidence->fractions += seconds != (double)whole;
    evidence->unlike_digits += seconds != (double)whole || whole % 100 >= 60 ||
                               whole / 100 % 100 >= 60;
    evidence->round_numbers += whole % 50 == 0;
}

static bool has_two_decimals(struct cell cell)
{
    return cell.length > 3 && !is_digit(cell.text[cell.length - 3]);
}

/* Whether a number of up to 24 can be hours and minutes, as 06.42 can. */
static void note_dotted(struct time_evidence *evidence, struct cell cell,
                        double number)
{
    const double minutes = 100 * (number - floor(number));
    const bool is_whole = fabs(minutes - round(minutes)) < 1e-6;

    evidence->unlike_dotted += !is_whole || round(minutes) >= 60;
    evidence->short_dotted += !has_two_decimals(cell);
}

static bool has_date(const struct table *table)
{
    return has_role(&table->columns, ROLE_DATE) ||
           has_role(&table->columns, ROLE_DAY);
}

struct moment date_start(struct trip_reader *reader, int role,
                         struct moment time)
{
    struct table *table = &reader->table;
    struct time_evidence *evidence = &reader->evidence;

    if (has_role(&table->columns, ROLE_OTHER_DAY) &&
        !is_missing(table->cells[ROLE_OTHER_DAY])) {
        const struct cell day = table->cells[ROLE_OTHER_DAY];
        const uint64_t hash = hash_bytes(1, day.text, day.length);

        if (!evidence->first_other_day)
            evidence->first_other_day = hash;
        evidence->other_day_varies |= hash != evidence->first_other_day;
    }
    note_undated(evidence, time.seconds);
    if (time.kind == PLAIN_SECONDS && time.seconds <= HOURS_A_DAY)
        note_dotted(evidence, table->cells[role], time.seconds);
    if (role != ROLE_REQUEST_TIME &&
        has_role(&table->columns, ROLE_PICKUP_DATE))
        return on_date(time, read_date(table, ROLE_PICKUP_DATE));
    if (!has_date(table))
        return time;
    return on_date(time, has_role(&table->columns, ROLE_DAY)
                             ? date_in_parts(table)
                             : read_date(table, ROLE_DATE));
}

static struct moment days_later(struct moment time, double days)
{
    time.seconds += days * DAY;
    time.if_day_first += days * DAY;
    return time;
}

/* A day of service runs past midnight: 00:10 follows its call at 23:50. */
static struct moment on_own_date(struct table *table, int role,
                                 struct moment time,
                                 const struct moment *before)
{
    time = on_date(time, read_date(table, role));
    if (role == ROLE_PICKUP_DATE &&
        before->seconds - time.seconds > DAY / 2.0 &&
        midnight_before(before->seconds) == midnight_before(time.seconds) &&
        !share_a_column(&table->columns, ROLE_PICKUP_DATE, ROLE_DATE))
        return days_later(time, 1);
    return time;
}

struct moment date_later(struct table *table, int role, struct moment time,
                         const struct moment *before)
{
    const int own_date =
        role == ROLE_DROPOFF_TIME ? ROLE_DROPOFF_DATE : ROLE_PICKUP_DATE;

    if (is_null_beside(&time, before) && !has_date(table))
        return NO_MOMENT;
    if (time.kind == PLAIN_SECONDS && !has_date(table))
        return before->kind == CALENDAR_TIME && !isnan(time.seconds)
                   ? table_reject(table, role)
                   : time;
    if (has_role(&table->columns, own_date))
        return on_own_date(table, own_date, time, before);

    const bool is_past_midnight = time.seconds >= DAY;
    if (!is_past_midnight || has_date(table) || before->kind == CALENDAR_TIME) {
        time = on_date(time, *before);
        /* In 24:03 to 24:17, the first has brought the next day already. */
        if (is_past_midnight && time.seconds - before->seconds >= DAY)
            time = days_later(time,
                              -floor((time.seconds - before->seconds) / DAY));
    }
    /* A ride may be booked in the afternoon for the next morning. */
    if (before->seconds - time.seconds >
        (role == ROLE_EARLIEST_PICKUP ? HOUR : DAY / 2.0))
        return days_later(time, 1);
    return time;
}

static bool is_within_a_year_after(double date, double midnight)
{
    return date > midnight && date <= midnight + 366.0 * DAY;
}

void check_other_date(struct table *table, const struct moment *start)
{
    const struct columns *columns = &table->columns;
    const char *name = column_of(table, ROLE_OTHER_DATE)->name;
    const double midnight = midnight_before(start->seconds);
    struct dialect dialect = table->dialect; /* which it must not teach */
    const struct moment date =
        parse_date(table->cells[ROLE_OTHER_DATE], &dialect);
    const bool has_pickups = has_role(columns, ROLE_EARLIEST_PICKUP) ||
                             has_role(columns, ROLE_PICKUP_TIME);

    if (is_within_a_year_after(date.seconds, midnight) ||
        is_within_a_year_after(date.if_day_first, midnight))
        (void)FAIL_ROW(
            table,
            "%s has a later date than the times would be given, so the day of "
            "the ride is in doubt.\n"
            "If it is that day, give --column '%s=%s'; if not, --column "
            "pickup_date=none.",
            name, role_names[has_pickups ? ROLE_PICKUP_DATE : ROLE_DATE], name);
}
