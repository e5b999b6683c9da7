#include "config.h"

#include "input/roster.h"

#include "base/calendar.h"
#include "base/memory.h"
#include "input/hours.h"
#include "input/placed.h"
#include "input/weekdays.h"

#include <stdlib.h>

#define LEAVE_OUT ".\nMend it, or leave the column out with --column %s=none."
#define WRITE_HOURS "\nWrite a time of day as 07:00 or 17:30."

/* The cells of a row that say when its taxi works. */
struct hours {
    struct moment start, end, date;
};

static bool is_given(const struct table *table, int role)
{
    return table->cells[role].length > 0 && !cell_is(table->cells[role], "inf");
}

static bool is_time_of_day(struct moment moment)
{
    return !isnan(moment.seconds) && moment.kind == TIME_OF_DAY;
}

static bool check_time(struct table *table, const struct demand *demand,
                       int role, struct moment moment)
{
    const struct cell cell = table->cells[role];
    const bool dated = demand->clock == CALENDAR_TIME;

    if (!is_given(table, role))
        return true;
    if (isnan(moment.seconds))
        return FAIL_ROW(table, "'%.*s' is not a time." WRITE_HOURS,
                        SHOW_CELL(cell));
    /* Beside times of day, a small number is no count of seconds. */
    if (moment.kind == PLAIN_SECONDS &&
        (dated || (demand->clock == TIME_OF_DAY && moment.seconds > 0 &&
                   moment.seconds <= HOURS_A_DAY)))
        return FAIL_ROW(table,
                        "'%.*s' is not on the trips' clock, or can be read two "
                        "ways." WRITE_HOURS,
                        SHOW_CELL(cell));
    return dated || moment.kind != CALENDAR_TIME ||
           FAIL_ROW(table,
                    "'%.*s' is not on the trips' clock, which has no dates",
                    SHOW_CELL(cell));
}

/* From midnight. An end that is not after the start is on the next day. */
static void set_times_of_day(struct shift *shift, const struct hours *hours)
{
    shift->start = is_time_of_day(hours->start) ? hours->start.seconds : 0;
    shift->end = is_time_of_day(hours->end) ? hours->end.seconds : DAY;
    while (shift->end <= shift->start)
        shift->end += DAY;
}

static bool repeat_daily(struct table *table, const struct demand *demand,
                         const struct hours *hours, struct shift *shift)
{
    const struct cell days = table->cells[ROLE_DAYS];

    set_times_of_day(shift, hours);
    shift->end -= midnight_before(shift->start); /* which may be 24:00 */
    shift->start -= midnight_before(shift->start);
    shift->weekdays = is_missing(days) ? EVERY_WEEKDAY : parse_weekdays(days);
    if (shift->weekdays == 0)
        return FAIL_ROW(table,
                        "'%.*s' is not days of the week, such as mon-fri or "
                        "'sat sun'" LEAVE_OUT,
                        SHOW_CELL(days), role_names[ROLE_DAYS]);
    if (shift->end - shift->start > DAY)
        return FAIL_ROW(table, "the daily shift of taxi %u lasts over a day",
                        table->row + 1);
    return shift->weekdays == EVERY_WEEKDAY || demand->clock == CALENDAR_TIME ||
           FAIL_ROW(table, "'%.*s' needs trips with dates, and these have none",
                    SHOW_CELL(days));
}

static bool put_on_date(struct table *table, const struct demand *demand,
                        const struct hours *hours, struct shift *shift)
{
    const struct cell date = table->cells[ROLE_DATE];

    if (isnan(hours->date.seconds) || hours->date.kind != CALENDAR_TIME)
        return FAIL_ROW(table, "'%.*s' is not a date", SHOW_CELL(date));
    if (demand->clock != CALENDAR_TIME)
        return FAIL_ROW(table,
                        "'%.*s' needs trips with dates, and these have none",
                        SHOW_CELL(date));

    const double midnight =
        midnight_before(hours->date.seconds) - demand->epoch;
    set_times_of_day(shift, hours);
    shift->start += midnight;
    shift->end += midnight;
    return true;
}

/* A lone time of day is on the first day; an end follows its start. */
static bool set_once(struct table *table, const struct demand *demand,
                     const struct hours *hours, struct shift *shift)
{
    const bool has_start = is_given(table, ROLE_SHIFT_START);
    const bool day_is_open = is_time_of_day(hours->start) ||
                             (!has_start && is_time_of_day(hours->end));

    if (day_is_open &&
        demand->trips[demand->count - 1].time - demand->trips[0].time > DAY)
        return FAIL_ROW(table,
                        "the trips span several days, so the shift of taxi %u "
                        "needs a date, or a time of day at both ends",
                        table->row + 1);
    if (has_start)
        shift->start = demand_time(demand, hours->start);
    if (is_given(table, ROLE_SHIFT_END))
        shift->end = demand_time(demand, hours->end);
    if (has_start && is_time_of_day(hours->end)) {
        shift->end = midnight_before(shift->start) + hours->end.seconds;
        if (shift->end <= shift->start)
            shift->end += DAY;
    }
    return shift->end >= shift->start ||
           FAIL_ROW(table, "the shift of taxi %u ends before it starts",
                    table->row + 1);
}

static bool set_hours(struct table *table, const struct demand *demand,
                      const struct hours *hours, struct shift *shift)
{
    const bool has_days = !is_missing(table->cells[ROLE_DAYS]);
    const bool has_date = !is_missing(table->cells[ROLE_DATE]);
    const int times_given =
        is_given(table, ROLE_SHIFT_START) + is_given(table, ROLE_SHIFT_END);
    const int times_of_day =
        is_time_of_day(hours->start) + is_time_of_day(hours->end);

    if (!check_time(table, demand, ROLE_SHIFT_START, hours->start) ||
        !check_time(table, demand, ROLE_SHIFT_END, hours->end))
        return false;
    if (times_of_day < times_given) {
        if ((has_days || has_date) && hours->start.kind != CALENDAR_TIME)
            return FAIL_ROW(
                table, "with %s, taxi %u needs times of day, such as 08:00",
                has_date ? "a date" : "days", table->row + 1);
        return set_once(table, demand, hours, shift) &&
               (!has_days || shift->end - shift->start <= DAY ||
                FAIL_ROW(table,
                         "with days, taxi %u needs times of day, with no dates",
                         table->row + 1));
    }
    if (has_date)
        return put_on_date(table, demand, hours, shift);
    if (has_days || times_of_day == 2)
        return repeat_daily(table, demand, hours, shift);
    return set_once(table, demand, hours, shift);
}

static bool read_room(struct table *table, int role, int *room)
{
    const double count = table_count(table, role);

    if (is_missing(table->cells[role]))
        return true;
    if (!(count >= 0))
        return FAIL_ROW(table,
                        "'%.*s' is not a number of %s from 0 to %d" LEAVE_OUT,
                        SHOW_CELL(table->cells[role]), role_names[role],
                        MOST_SEATS, role_names[role]);
    *room = (int)count;
    return true;
}

static bool check_battery(struct table *table, double battery, double charge)
{
    const struct cell *cells = table->cells;

    if (!is_missing(cells[ROLE_BATTERY]) &&
        !(battery > 0 && battery <= LARGEST_BATTERY))
        return FAIL_ROW(table,
                        "'%.*s' is not a battery's kWh, above 0 and up to %d",
                        SHOW_CELL(cells[ROLE_BATTERY]), LARGEST_BATTERY);
    return is_missing(cells[ROLE_CHARGE]) || (charge >= 0 && charge <= 1) ||
           FAIL_ROW(table,
                    "'%.*s' is not a charge from 0 to 1, such as 0.8 or 80%%",
                    SHOW_CELL(cells[ROLE_CHARGE]));
}

/* Where the trips are in plain seconds, so is a shift's 0700. */
static struct moment read_time(struct placed_table *placed, int role)
{
    struct table *table = &placed->table;
    double bare[2];

    parse_bare_hours(&table->cells[ROLE_SHIFT_START], bare);

    const double seconds = bare[role - ROLE_SHIFT_START];
    if (isnan(seconds) || placed->demand->clock == PLAIN_SECONDS ||
        table->columns.unit[role] || table->formats[role])
        return table_moment(table, role);
    table->header[table->columns.position[role]].has_bare_hours = true;
    return (struct moment){
        .seconds = seconds, .if_day_first = seconds, .kind = TIME_OF_DAY};
}

/* A row of the file, which stands for so many taxis. */
struct fleet_row {
    struct shift shift;
    size_t taxis;
};

static bool count_taxis(struct table *table, double count, size_t *taxis)
{
    if (is_missing(table->cells[ROLE_TAXIS]))
        count = 1;
    if (!(count >= 0 && count <= MOST_TAXIS && count == floor(count)))
        return FAIL_ROW(table, "'%.*s' is not a number of taxis from 0 to %d",
                        SHOW_CELL(table->cells[ROLE_TAXIS]), MOST_TAXIS);
    *taxis = (size_t)count;
    return true;
}

static bool read_row(struct placed_table *placed, struct fleet_row *row)
{
    struct table *table = &placed->table;
    struct shift *shift = &row->shift;
    const struct hours hours = {read_time(placed, ROLE_SHIFT_START),
                                read_time(placed, ROLE_SHIFT_END),
                                table_date(table, ROLE_DATE)};
    const double count = table_number(table, ROLE_TAXIS);
    const struct point point = placed_point(placed);
    const double battery = table_amount(table, ROLE_BATTERY, "kWh");
    const double charge = table_share(table, ROLE_CHARGE);
    struct place place;

    if (table_postpone(table))
        return true;
    if (!placed_locate(placed, point, &place))
        return false;
    *shift = open_shift(place);
    shift->battery = battery;
    shift->charge = charge;
    return count_taxis(table, count, &row->taxis) &&
           check_battery(table, battery, charge) &&
           read_room(table, ROLE_SEATS, &shift->seats) &&
           read_room(table, ROLE_WHEELCHAIRS, &shift->wheelchairs) &&
           set_hours(table, placed->demand, &hours, shift);
}

static bool list_taxis(struct roster *roster, const struct fleet_row rows[],
                       const struct table *table)
{
    for (const struct fleet_row *row = rows; row < rows + table->rows; row++) {
        if (roster->count + row->taxis > MOST_TAXIS)
            return FAIL(table->failure, "%s: more than the limit of %d taxis",
                        table->name, MOST_TAXIS);
        RESERVE(roster->shifts, roster->capacity, roster->count + row->taxis);
        for (size_t i = 0; i < row->taxis; i++)
            roster->shifts[roster->count++] = row->shift;
    }
    return roster->count > 0 ||
           FAIL(table->failure, "%s: every row has 0 taxis", table->name);
}

bool roster_read(struct roster *roster, const char *path,
                 const struct demand *demand,
                 const struct table_options *options, struct failure *failure)
{
    struct placed_table placed = {
        .options = *options, .demand = demand, .noun = "taxi"};
    struct table *table = &placed.table;
    struct fleet_row *rows = NULL;
    size_t capacity = 0;

    /* In a fleet that never plugs in, the word must mean something else. */
    if (placed_open(&placed, path, FLEET_TABLE, failure) && !options->has_plugs)
        table_drop(table, ROLE_CHARGE, "there are no plugs");
    while (placed_next(&placed, MOST_TAXIS)) {
        RESERVE(rows, capacity, table->rows);
        read_row(&placed, &rows[table->row]);
    }
    if (rows && !has_failed(failure))
        list_taxis(roster, rows, table);
    free(rows);
    return placed_close(&placed);
}

void rosters_free(struct roster rosters[], size_t count)
{
    for (size_t i = 0; i < count; i++)
        free(rosters[i].shifts);
    free(rosters);
}

bool has_daily_shifts(const struct roster *roster)
{
    for (size_t i = 0; i < roster->count; i++)
        if (is_daily(&roster->shifts[i]))
            return true;
    return false;
}

bool has_batteries(const struct roster *roster)
{
    for (size_t i = 0; i < roster->count; i++)
        if (roster->shifts[i].battery > 0)
            return true;
    return false;
}

/* Field by field, since padding may hold anything. */
uint64_t roster_fingerprint(uint64_t hash, const struct roster *roster)
{
    for (const struct shift *shift = roster->shifts;
         shift < roster->shifts + roster->count; shift++) {
        const double fields[] = {
            shift->place.x,  shift->place.y, shift->start,
            shift->end,      shift->seats,   shift->wheelchairs,
            shift->weekdays, shift->battery, shift->charge};

        hash = hash_bytes(hash, fields, sizeof fields);
    }
    return hash_word(hash, roster->count);
}
