/* A row's times: joined to their dates, and put on the local clock. */
#include "config.h"

#include "input/trip_reader.h"

#include "base/calendar.h"
#include "base/order.h"

/* Durations are compared with their times in the first rows, then in a few. */
enum { FIRST_COMPARED = 500, COMPARED_EVERY = 256 };

void times_begin(struct trip_reader *reader)
{
    static const char *const zones[] = {
        [NEW_YORK_TLC] = "America/New_York", [CHICAGO] = "America/Chicago"};
    const enum publisher publisher = reader->table.columns.publisher;
    struct demand *demand = reader->demand;

    reader->evidence =
        (struct time_evidence){.earliest = INFINITY, .latest = -INFINITY};
    if (reader->options->timezone) {
        demand->timezone = reader->options->timezone;
        demand->timezone_is_given = true;
    } else if (demand->count == 0 && publisher != ANYONE &&
               timezone_use(zones[publisher])) {
        demand->timezone = zones[publisher];
    }
}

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

static struct moment time_in_parts(struct table *table)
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
    evidence->like_hhmm += whole % 100 < 60;
    evidence->round_hundreds += whole % 100 == 0;
}

static bool has_date(const struct table *table)
{
    return has_role(&table->columns, ROLE_DATE) ||
           has_role(&table->columns, ROLE_DAY);
}

static struct moment date_start(struct trip_reader *reader, struct moment time)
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
    if (!has_date(table))
        return time;
    return on_date(time, has_role(&table->columns, ROLE_DAY)
                             ? date_in_parts(table)
                             : read_date(table, ROLE_DATE));
}

static inline struct moment read_start(struct trip_reader *reader, int role)
{
    struct table *table = &reader->table;
    const struct moment time = has_role(&table->columns, ROLE_HOUR)
                                   ? time_in_parts(table)
                                   : table_moment(table, role);

    if (time.kind == CALENDAR_TIME || isnan(time.seconds))
        return time;
    return date_start(reader, time);
}

/* A time of day with no date of its own is the nearest after `before`. */
static struct moment date_later(struct table *table, int role,
                                struct moment time, const struct moment *before)
{
    const int own_date =
        role == ROLE_DROPOFF_TIME ? ROLE_DROPOFF_DATE : ROLE_PICKUP_DATE;

    if (time.kind == PLAIN_SECONDS && !has_date(table))
        return before->kind == CALENDAR_TIME ? NO_MOMENT : time;
    if (has_role(&table->columns, own_date))
        return on_date(time, read_date(table, own_date));
    if (time.seconds < DAY || has_date(table) || before->kind == CALENDAR_TIME)
        time = on_date(time, *before);
    if (time.seconds - before->seconds < -DAY / 2.0) {
        time.seconds += DAY;
        time.if_day_first += DAY;
    }
    return time;
}

static inline struct moment read_later(struct table *table, int role,
                                       const struct moment *before)
{
    if (table->cells[role].length == 0)
        return NO_MOMENT;

    const struct moment time = table_moment(table, role);
    if (time.kind != CALENDAR_TIME)
        return date_later(table, role, time, before);
    return before->kind == CALENDAR_TIME ? time : NO_MOMENT;
}

static inline double local_time(struct trip_reader *reader,
                                const struct moment *moment)
{
    if (reader->demand->timezone && is_instant(reader->demand, moment) &&
        moment->kind == CALENDAR_TIME)
        return timezone_wall(&reader->cache, moment->seconds - moment->offset);
    return moment->seconds;
}

static inline double elapsed(struct trip_reader *reader,
                             const struct moment *from, const struct moment *to)
{
    const struct demand *demand = reader->demand;
    const double on_the_wall = to->seconds - from->seconds;

    if (isnan(on_the_wall))
        return NAN;
    if ((from->zoned && to->zoned) || from->layout & to->layout & SINCE_1970)
        return on_the_wall - (to->offset - from->offset);
    if (!demand->timezone || from->kind != CALENDAR_TIME)
        return on_the_wall;
    return timezone_elapsed(&reader->cache, local_time(reader, from),
                            local_time(reader, to));
}

static bool is_plausible_ride(double seconds)
{
    return seconds >= 0 && seconds < DAY;
}

/* A ride over midnight shows which part of the date is the day. */
static void learn_date_order(struct dialect *dialect, const struct moment *from,
                             const struct moment *to)
{
    const bool month_first = is_plausible_ride(to->seconds - from->seconds);

    if (month_first != is_plausible_ride(to->if_day_first - from->if_day_first))
        dialect->date_order = month_first ? MONTH_FIRST : DAY_FIRST;
}

/* Times that may be rounded cannot contradict a duration by less than that. */
static void compare(struct time_evidence *evidence, double duration,
                    double between, double start)
{
    const double tick =
        fmod(start, 15 * MINUTE) == 0 && fmod(between, 15 * MINUTE) == 0
            ? 15 * MINUTE
            : MINUTE;

    if (duration > 0 && between > 0 && evidence->compared < MOST_COMPARED)
        evidence->ratios[evidence->compared++] =
            fabs(duration - between) <= tick ? 1 : duration / between;
}

static void read_ride(struct trip_reader *reader, const struct moment *from,
                      struct row_times *times)
{
    struct table *table = &reader->table;
    const bool sampled =
        table->row < FIRST_COMPARED || table->row % COMPARED_EVERY == 0;

    if (table->cells[ROLE_DURATION].length)
        times->ride = table_duration(table);
    if (table->cells[ROLE_DROPOFF_TIME].length == 0 ||
        !(isnan(times->ride) || sampled || table->dialect.unsure_of_date))
        return;

    const struct moment to = read_later(table, ROLE_DROPOFF_TIME, from);
    const double between = elapsed(reader, from, &to);
    if (table->dialect.unsure_of_date && !table->dialect.date_order)
        learn_date_order(&table->dialect, from, &to);
    if (isnan(times->ride))
        times->ride = between;
    else if (!table->dialect.unsure_of_date && !table->dialect.unsure_of_number)
        compare(&reader->evidence, times->ride, between, from->seconds);
}

static double not_negative(double seconds)
{
    return seconds >= 0 ? seconds : NAN;
}

/* A row of a file with request times, which may have up to three more. */
static void read_request(struct trip_reader *reader, struct row_times *times)
{
    struct table *table = &reader->table;
    const bool has_on_scene = has_role(&table->columns, ROLE_ON_SCENE_TIME);
    const bool has_pickup = has_role(&table->columns, ROLE_PICKUP_TIME);
    const struct moment request = read_start(reader, ROLE_REQUEST_TIME);
    const bool requested = !isnan(request.seconds);

    times->start = request;
    if (!has_on_scene && !has_pickup) {
        read_ride(reader, &request, times);
        return;
    }

    const struct moment pickup =
        requested ? read_later(table, ROLE_PICKUP_TIME, &request)
                  : read_start(reader, ROLE_PICKUP_TIME);
    if (!requested)
        times->start = pickup;

    const struct moment on_scene =
        read_later(table, ROLE_ON_SCENE_TIME, &times->start);
    times->wait = not_negative(
        elapsed(reader, &request, has_on_scene ? &on_scene : &pickup));
    times->boarding = not_negative(elapsed(reader, &on_scene, &pickup));
    read_ride(reader, has_pickup ? &pickup : &on_scene, times);
}

struct row_times times_read(struct trip_reader *reader)
{
    struct table *table = &reader->table;
    struct row_times times = {.ride = NAN, .wait = NAN, .boarding = NAN};

    if (has_role(&table->columns, ROLE_REQUEST_TIME)) {
        read_request(reader, &times);
        return times;
    }
    times.start = read_start(reader, ROLE_PICKUP_TIME);
    if (has_role(&table->columns, ROLE_ON_SCENE_TIME)) {
        const struct moment on_scene =
            read_later(table, ROLE_ON_SCENE_TIME, &times.start);

        times.boarding = not_negative(elapsed(reader, &on_scene, &times.start));
    }
    read_ride(reader, &times.start, &times);
    return times;
}

static void keep_offset(struct trip_reader *reader, uint32_t row, int offset)
{
    struct demand *demand = reader->demand;

    if (!demand->zoned || offset < demand->utc_offset)
        demand->utc_offset = offset;
    if (!demand->zoned || offset > reader->most_offset)
        reader->most_offset = offset;
    demand->zoned = true;
    if (!demand->timezone)
        row_values_set(&reader->offsets, row, offset);
}

double times_keep(struct trip_reader *reader, const struct row_times *times,
                  uint32_t row)
{
    const struct moment *start = &times->start;

    if (isnan(start->seconds))
        return NAN;
    reader->evidence.kinds[start->kind]++;
    reader->clocks[start->kind]++;
    if (!isnan(times->wait))
        row_values_set(&reader->demand->waits, row, times->wait);
    if (!isnan(times->boarding))
        row_values_set(&reader->demand->boardings, row, times->boarding);
    if (start->zoned || start->layout & SINCE_1970)
        keep_offset(reader, row, start->offset);
    return local_time(reader, start);
}

/*
 * Offsets an hour apart are one place's summer and winter, so each time is
 * local as it stands. Others, such as UTC beside -05:00, go to the least.
 */
void times_end(struct trip_reader *reader)
{
    struct demand *demand = reader->demand;

    for (size_t kind = 0; kind <= CALENDAR_TIME; kind++)
        if (reader->clocks[kind] > reader->clocks[demand->clock])
            demand->clock = (enum moment_kind)kind;
    demand->offset_changes = reader->most_offset == demand->utc_offset + HOUR;
    if (demand->timezone || demand->offset_changes)
        return;
    for (uint32_t row = 0; row < reader->offsets.count; row++)
        if (!isnan(reader->offsets.values[row]))
            demand->trips[row].time +=
                (double)demand->utc_offset - reader->offsets.values[row];
}
