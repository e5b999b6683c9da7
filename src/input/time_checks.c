/* Refuses a file whose times, taken together, look misread. */
#include "config.h"

#include "input/trip_reader.h"

#include "base/order.h"

#include <inttypes.h>

/* Fewer rows may be a table made by hand, and must be very telling. */
enum { SEVERAL = 4, MANY = 30 };

/* A day may run on past midnight, as in timetables. */
#define LONGEST_DAY (30.0 * HOUR)

/* The role that gave the requests their times, or would but for the parts. */
static int timed_role(const struct table *table)
{
    return !has_role(&table->columns, ROLE_REQUEST_TIME) &&
                   has_role(&table->columns, ROLE_EARLIEST_PICKUP)
               ? ROLE_EARLIEST_PICKUP
               : start_role(&table->columns);
}

static const char *start_name(const struct table *table)
{
    const int role = timed_role(table);

    return column_of(table, has_role(&table->columns, role) ? role : ROLE_HOUR)
        ->name;
}

/* The unit in which the plain numbers would fill one day; or null. */
static const char *unit_that_fills_a_day(const struct time_evidence *times,
                                         bool dated)
{
    const bool many = times->undated >= MANY;

    if (times->earliest < 0)
        return NULL;
    if (times->latest <= 24)
        return (many && times->latest > 20) || (dated && times->latest > 1)
                   ? "h"
                   : NULL;
    if (times->latest <= 1440) {
        const bool daytime = times->undated >= 4 && times->earliest >= 240 &&
                             times->latest - times->earliest >= 480;

        return (many && times->latest > 1260) || daytime ||
                       (dated && times->undated > 2)
                   ? "min"
                   : NULL;
    }
    if (times->latest <= DAY * 1e3 && times->fractions == 0)
        return (many && times->latest > DAY * 875.0) ||
                       (dated && times->latest > 1e6)
                   ? "ms"
                   : NULL;
    return NULL;
}

/* The format in which the plain numbers would be a clock's digits; or null. */
static const char *format_of_digits(const struct time_evidence *times,
                                    bool dated)
{
    const bool telling = times->undated - times->round_numbers >= MANY ||
                         (dated && times->latest > 1440);

    if (times->unlike_digits > 0 || times->earliest < 0 ||
        times->latest <= 600 || !telling)
        return NULL;
    if (times->latest <= 2400)
        return "%H%M";
    return times->latest > (dated ? LONGEST_DAY : 6e4) &&
                   times->latest <= 240000
               ? "%H%M%S"
               : NULL;
}

/* As hours, two in five would be past .59. */
static bool are_dotted(const struct time_evidence *times)
{
    return times->latest <= HOURS_A_DAY && times->fractions >= SEVERAL &&
           times->unlike_dotted == 0;
}

static bool fail_dotted(const struct trip_reader *reader, int role)
{
    const struct table *table = &reader->table;

    return FAIL(table->failure,
                "%s: times in %s such as %.2f look like hours and minutes.\n"
                "%s, or give --unit %s=h if they are decimal hours.",
                table->name, start_name(table), reader->evidence.latest,
                reader->evidence.short_dotted > 0
                    ? "Some have lost their last zeros, so save them as H:MM"
                    : "Give --time-format %H.%M",
                role_names[role]);
}

static bool check_plain_times(const struct trip_reader *reader)
{
    const struct table *table = &reader->table;
    const struct time_evidence *times = &reader->evidence;
    const int role = timed_role(table);
    const bool dated = has_role(&table->columns, ROLE_DATE) ||
                       has_role(&table->columns, ROLE_DAY);
    /* A made-up town has travel of its own, or x, y and fractions. */
    const bool made_up =
        !dated && reader->demand->place_kind != LAT_LON &&
        (table->options->travel_is_given ||
         (times->fractions > 0 && reader->demand->place_kind == METRES));
    const char *unit = unit_that_fills_a_day(times, dated);
    const char *format = format_of_digits(times, dated);

    if (!has_role(&table->columns, role) || made_up ||
        table->columns.unit[role] || table->formats[role] ||
        sample_moment(column_of(table, role)).kind != PLAIN_SECONDS)
        return true;
    if (unit && are_dotted(times))
        return fail_dotted(reader, role);
    if (format)
        return FAIL(table->failure,
                    "%s: times in %s such as %.0f look like a clock's digits, "
                    "not seconds.\n"
                    "Say which with --time-format %s or --unit %s=s.",
                    table->name, start_name(table), times->latest, format,
                    role_names[role]);
    return !unit ||
           FAIL(table->failure,
                "%s: the times in %s run from %.9g to %.9g, which is a day in "
                "%s, not in seconds.\n"
                "Say which with --unit %s=%s or --unit %s=s.",
                table->name, start_name(table), times->earliest, times->latest,
                find_unit(cell_of(unit), OF_TIME)->words[0], role_names[role],
                unit, role_names[role]);
}

static bool check_days(const struct trip_reader *reader)
{
    const struct table *table = &reader->table;
    const struct time_evidence *times = &reader->evidence;
    const unsigned layouts = table->tallies[timed_role(table)].layouts;

    if (!(layouts & WITH_SECONDS) && times->latest >= 36 * HOUR &&
        times->latest < 60 * HOUR && times->earliest < 12 * HOUR &&
        times->undated >= 4)
        return FAIL(
            table->failure,
            "%s: the times in %s run to %.0f:%02.0f, so they look like minutes "
            "and seconds.\n"
            "Save the column again with its dates and hours, or as H:MM:SS.",
            table->name, start_name(table), floor(times->latest / HOUR),
            fmod(times->latest, HOUR) / MINUTE);
    if (has_role(&table->columns, ROLE_DATE) && times->latest > LONGEST_DAY)
        return FAIL(table->failure,
                    "%s: the times in %s run to %.9g s, so they are not times "
                    "of the day in %s.\n"
                    "Leave that out with --column date=none, or give --unit or "
                    "--time-format.",
                    table->name, start_name(table), times->latest,
                    column_of(table, ROLE_DATE)->name);
    if (times->other_day_varies &&
        times->latest <= (times->kinds[TIME_OF_DAY] ? LONGEST_DAY : DAY) &&
        !table->options->columns[ROLE_DATE])
        return FAIL(table->failure,
                    "%s: the times in %s have no date, and %s shows that they "
                    "are of several days.\n"
                    "If it holds dates or numbers the days, join it with "
                    "--column 'date=%s'.\n"
                    "To fold the days into one, give --column date=none.",
                    table->name, start_name(table),
                    column_of(table, ROLE_OTHER_DAY)->name,
                    column_of(table, ROLE_OTHER_DAY)->name);
    return true;
}

/* A few would be stray dates; more are a second layout. */
static bool check_one_clock(const struct trip_reader *reader)
{
    const size_t *kinds = reader->clocks;
    const double dated = (double)kinds[CALENDAR_TIME];
    const double undated = (double)(kinds[PLAIN_SECONDS] + kinds[TIME_OF_DAY]);
    const double all = dated + undated;

    if (dated == 0 ||
        (undated < dated &&
         (undated <= all / 100 || (undated <= 5 && undated <= all / 4))))
        return true;
    return FAIL(reader->table.failure,
                "%s: %.0f times in %s have a date and %.0f have none.\n"
                "Mend the file, or keep one layout with --time-format.",
                reader->table.name, dated, start_name(&reader->table), undated);
}

static bool check_one_zone(const struct trip_reader *reader)
{
    const struct time_evidence *times = &reader->evidence;

    return 2 * times->mixed_apart <= times->mixed ||
           FAIL(reader->table.failure,
                "%s: some columns' times are in UTC and others have no zone, "
                "and they lie hours apart.\n"
                "Name the local clock, as in --timezone Europe/Berlin.",
                reader->table.name);
}

static bool check_durations(struct trip_reader *reader)
{
    const struct table *table = &reader->table;
    const struct columns *columns = &table->columns;
    const double ratio =
        median(reader->evidence.ratios, reader->evidence.compared);
    /* From a request, the time to the drop-off holds a wait too. */
    const double least = has_role(columns, ROLE_PICKUP_TIME) ? 0.5 : 1.0 / 30;

    if (!(ratio < least || ratio > 2) || table->options->units[ROLE_DURATION])
        return true;

    const double given = size_of_unit(columns->unit[ROLE_DURATION]);
    return FAIL(table->failure,
                "%s: %s disagrees with the times: read in %s, it is %.3g times "
                "as long as they show.\n"
                "Give its unit, as in --unit duration=%s, or use the times "
                "with --column duration=none.",
                table->name, column_of(table, ROLE_DURATION)->name,
                nearest_unit(given, OF_TIME)->words[0], ratio,
                nearest_unit(given / ratio, OF_TIME)->symbol);
}

/* 600 and 1.200, but no 1200 and no 1.5: the mark may be for thousands. */
static bool check_thousands(const struct trip_reader *reader)
{
    const struct table *table = &reader->table;
    const struct time_evidence *times = &reader->evidence;

    if (!times->grouped.line || !times->has_hundreds ||
        times->rules_out_groups || table->options->decimal_mark)
        return true;
    return FAIL(table->failure,
                "%s:%" PRIu64
                ": the duration '%s' is ambiguous: the file's other numbers "
                "have that decimal mark, but the other durations are whole.\n"
                "Say which with --decimal comma or --decimal point.",
                table->name, times->grouped.line, times->grouped.value);
}

bool check_times(struct trip_reader *reader)
{
    const struct table *table = &reader->table;
    const int dated_by =
        has_role(&table->columns, ROLE_DATE) ? ROLE_DATE : timed_role(table);

    reader->demand->short_years |=
        (table->tallies[dated_by].layouts & SHORT_YEAR) != 0;
    return check_one_clock(reader) && check_one_zone(reader) &&
           (reader->evidence.undated == 0 ||
            (check_plain_times(reader) && check_days(reader))) &&
           check_durations(reader) && check_thousands(reader);
}
