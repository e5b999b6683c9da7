/* A row's times on the local clock, and the lengths between them. */
#include "config.h"

#include "input/trip_reader.h"

#include "input/placeholders.h"

/* Durations are compared with their times in the first rows, then in a few. */
enum { FIRST_COMPARED = 500, COMPARED_EVERY = 256 };
/* Of a booking with no time of call. */
enum { ASSUMED_NOTICE = DAY };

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

static inline struct moment read_start(struct trip_reader *reader, int role)
{
    struct table *table = &reader->table;
    const struct moment time = has_role(&table->columns, ROLE_HOUR)
                                   ? time_in_parts(table)
                                   : table_moment(table, role);

    if (time.kind == CALENDAR_TIME || isnan(time.seconds))
        return time;
    return date_start(reader, role, time);
}

static inline struct moment read_later(struct table *table, int role,
                                       const struct moment *before)
{
    if (table->cells[role].length == 0)
        return NO_MOMENT;

    const struct moment time = table_moment(table, role);
    if (time.kind != CALENDAR_TIME)
        return date_later(table, role, time, before);
    if (isnan(before->seconds) || isnan(time.seconds) ||
        is_null_beside(&time, before))
        return NO_MOMENT;
    return before->kind == CALENDAR_TIME ? time : table_reject(table, role);
}

static inline double local_time(struct trip_reader *reader,
                                const struct moment *moment)
{
    if (reader->demand->timezone && is_instant(reader->demand, moment) &&
        moment->kind == CALENDAR_TIME)
        return timezone_wall(&reader->cache, moment->seconds - moment->offset);
    return moment->seconds;
}

#define WIDEST_OFFSET (15.0 * HOUR) /* of a zone from UTC, with a wait */

static inline bool is_in_utc(const struct moment *moment)
{
    return (moment->zoned || moment->layout & SINCE_1970) &&
           moment->offset == 0;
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
    if (!demand->timezone && is_in_utc(from) != is_in_utc(to)) {
        reader->evidence.mixed++;
        reader->evidence.mixed_apart +=
            (on_the_wall < 0 || on_the_wall >= HOUR) &&
            fabs(on_the_wall) < WIDEST_OFFSET;
    }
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

static void note_duration(struct trip_reader *reader, double number)
{
    struct time_evidence *evidence = &reader->evidence;
    const struct cell cell = reader->table.cells[ROLE_DURATION];
    const bool may_be_grouped = cell.length >= 5 && *cell.text != '0' &&
                                number < 100 &&
                                (cell.text[cell.length - 4] == '.' ||
                                 cell.text[cell.length - 4] == ',');

    if (may_be_grouped)
        table_quote(&reader->table, ROLE_DURATION, &evidence->grouped);
    else if (number >= 1000 || number > floor(number))
        evidence->rules_out_groups = true;
    else
        evidence->has_hundreds |= number >= 100;
}

static void read_ride(struct trip_reader *reader, const struct moment *from,
                      struct row_times *times)
{
    struct table *table = &reader->table;
    const bool sampled =
        table->row < FIRST_COMPARED || table->row % COMPARED_EVERY == 0;

    if (table->cells[ROLE_DURATION].length) {
        times->ride = table_duration(table);
        if (!reader->evidence.rules_out_groups &&
            !table->dialect.unsure_of_number)
            note_duration(reader,
                          times->ride /
                              size_of_unit(table->columns.unit[ROLE_DURATION]));
    }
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

/* What a clerk, or MySQL, writes for a ride that is not booked ahead. */
static bool is_at_once(struct cell cell)
{
    return cell_is(cell, "asap") || cell_is(cell, "now") ||
           cell_is(cell, "0000-00-00 00:00:00");
}

static double not_negative(double seconds)
{
    return seconds >= 0 ? seconds : NAN;
}

static void book(struct trip_reader *reader, struct row_times *times,
                 const struct moment *earliest, double least_notice)
{
    const double notice = elapsed(reader, &times->start, earliest);

    if (notice > least_notice) {
        times->start = *earliest;
        times->notice = notice;
        times->wait = NAN;
    }
}

/* For a time that was given the date of one that follows it. */
static void keep_before(struct moment *time, const struct moment *later,
                        double slack)
{
    if (time->seconds - later->seconds > slack &&
        time->seconds - later->seconds < DAY) {
        time->seconds -= DAY;
        time->if_day_first -= DAY;
    }
}

/* With only the ride's date, a call later in the day came the day before. */
static void date_call(const struct table *table, struct row_times *times,
                      const struct moment *ride)
{
    if (share_a_column(&table->columns, ROLE_PICKUP_DATE, ROLE_DATE))
        keep_before(&times->start, ride, HOUR);
}

/* A request's time or its earliest pickup, which a row may well lack. */
static struct moment read_asked(struct trip_reader *reader, int role)
{
    const struct moment time = read_start(reader, role);

    return is_placeholder(&reader->table, role, &time) ? NO_MOMENT : time;
}

/* Whether the row has an earliest pickup, which may make it a booking. */
static bool read_earliest(struct trip_reader *reader, struct row_times *times)
{
    struct table *table = &reader->table;
    const struct cell cell = table->cells[ROLE_EARLIEST_PICKUP];

    if (cell.length == 0 || is_at_once(cell))
        return false;
    if (isnan(times->start.seconds)) {
        times->start = read_asked(reader, ROLE_EARLIEST_PICKUP);
        times->is_notice_assumed = !isnan(times->start.seconds);
        times->notice = times->is_notice_assumed ? ASSUMED_NOTICE : 0;
        return times->is_notice_assumed;
    }

    const struct moment earliest =
        read_later(table, ROLE_EARLIEST_PICKUP, &times->start);
    if (is_placeholder(table, ROLE_EARLIEST_PICKUP, &earliest))
        return false;
    date_call(table, times, &earliest);
    book(reader, times, &earliest, 0);
    return !isnan(earliest.seconds);
}

/* A row of a file with requests or bookings, which may have five times. */
static void read_request(struct trip_reader *reader, struct row_times *times)
{
    struct table *table = &reader->table;
    const struct columns *columns = &table->columns;
    const bool has_on_scene = has_role(columns, ROLE_ON_SCENE_TIME);
    const bool has_pickup = has_role(columns, ROLE_PICKUP_TIME);

    times->start = has_role(columns, ROLE_REQUEST_TIME)
                       ? read_asked(reader, ROLE_REQUEST_TIME)
                       : NO_MOMENT;

    const bool has_earliest = read_earliest(reader, times);
    if (!has_on_scene && !has_pickup) {
        read_ride(reader, &times->start, times);
        return;
    }

    const bool has_start = !isnan(times->start.seconds);
    const struct moment pickup =
        has_start ? read_later(table, ROLE_PICKUP_TIME, &times->start)
                  : read_start(reader, ROLE_PICKUP_TIME);
    if (!has_start)
        times->start = pickup;
    else if (!has_earliest)
        date_call(table, times, &pickup);
    else if (share_a_column(columns, ROLE_DATE, ROLE_PICKUP_TIME))
        keep_before(&times->start, &pickup, DAY / 2.0);

    struct moment on_scene =
        read_later(table, ROLE_ON_SCENE_TIME, &times->start);
    if (has_role(columns, ROLE_PICKUP_DATE))
        keep_before(&on_scene, &pickup, DAY / 2.0);
    if (has_start && times->notice == 0)
        times->wait = not_negative(
            elapsed(reader, &times->start, has_on_scene ? &on_scene : &pickup));
    if (!has_earliest)
        book(reader, times, &pickup, HOUR);
    times->boarding = not_negative(elapsed(reader, &on_scene, &pickup));
    read_ride(reader, has_pickup ? &pickup : &on_scene, times);
}

/* A call with a date and no time had come by the end of that day. */
static void read_booking_date(struct table *table, struct row_times *times)
{
    const struct moment date = table_date(table, ROLE_BOOKING_DATE);
    const double notice =
        times->start.seconds - (midnight_before(date.seconds) + DAY);

    if (date.kind == CALENDAR_TIME && notice > HOUR)
        times->notice = notice;
}

struct row_times times_read(struct trip_reader *reader)
{
    struct table *table = &reader->table;
    struct row_times times = {.ride = NAN, .wait = NAN, .boarding = NAN};

    if (has_role(&table->columns, ROLE_REQUEST_TIME) ||
        has_role(&table->columns, ROLE_EARLIEST_PICKUP)) {
        read_request(reader, &times);
        return times;
    }
    times.start = read_start(reader, ROLE_PICKUP_TIME);
    if (has_role(&table->columns, ROLE_BOOKING_DATE))
        read_booking_date(table, &times);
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
    if (times->notice > 0) {
        row_values_set(&reader->demand->notices, row, times->notice);
        reader->demand->assumes_notice |= times->is_notice_assumed;
    }
    if (has_role(&reader->table.columns, ROLE_OTHER_DATE))
        check_other_date(&reader->table, start);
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
