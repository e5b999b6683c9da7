/* What the trips' times show as a whole, and the clock that they are put on. */
#include "config.h"

#include "input/cleaning.h"

#include "base/memory.h"
#include "base/order.h"

enum { CROWDED_TICK = 5 };

/* A spreadsheet counts days from 1900, which would pass for seconds. */
static bool looks_like_day_numbers(const struct demand *demand)
{
    const double first = demand->trips[0].time;
    const double last = demand->trips[demand->count - 1].time;
    const bool dates = first >= 35000 && last <= 55000 && last - first <= 400;
    const bool times_of_day =
        first >= 0 && last > 0.5 && last < 1 && demand->count >= 30;

    if (demand->clock != PLAIN_SECONDS || !(dates || times_of_day))
        return false;

    size_t fractions = 0;
    for (size_t i = 0; i < demand->count; i++)
        fractions += fabs(remainder(demand->trips[i].time, 1e-3)) > 1e-7 ||
                     demand->trips[i].ride < 0.2;
    return 2 * fractions > demand->count;
}

/* 24-05-16 and 24-05-17 read as the 24th of May in two years. */
static bool looks_year_first(const struct demand *demand)
{
    const struct date first = seconds_to_date(demand->trips[0].time);
    double midnight = NAN;
    struct date date = first;

    for (size_t i = 0; i < demand->count && date.day == first.day; i++)
        if (midnight_before(demand->trips[i].time) != midnight) {
            midnight = midnight_before(demand->trips[i].time);
            date = seconds_to_date(midnight);
        }
    return date.day == first.day && date.year != first.year;
}

/* 20240516 would pass for plain seconds, and 2024051609 for Unix time. */
static bool looks_like_packed_dates(const struct demand *demand, double scale)
{
    for (size_t i = 0; i < demand->count; i++) {
        const double time = demand->trips[i].time;
        const double date = floor(time / scale);

        if (time != floor(time) || date < 19900000 || date > 20600000 ||
            time - date * scale > 23 ||
            isnan(date_to_seconds((int)date / 10000, (int)date / 100 % 100,
                                  (int)date % 100)))
            return false;
    }
    return true;
}

bool check_calendar(const struct demand *demand, struct failure *failure)
{
    const struct table_options *options = &demand->options.table;
    const char *file = demand_locate(demand, demand->trips[0].row).file;
    const double first = demand->trips[0].time;

    if (options->time_format || options->units[ROLE_REQUEST_TIME] ||
        options->units[ROLE_PICKUP_TIME] ||
        options->units[ROLE_EARLIEST_PICKUP])
        return true;
    if (looks_like_day_numbers(demand))
        return FAIL(
            failure,
            "%s: times such as %.5f look like a spreadsheet's day numbers; "
            "format the column as a date and time, and save it again",
            file, first);
    if (demand->short_years && looks_year_first(demand))
        return FAIL(
            failure,
            "%s: every date has the same day and only the years differ, so the "
            "year may come first.\n"
            "Say so with --time-format, such as '%%y-%%m-%%d %%H:%%M:%%S'.",
            file);
    if (looks_like_packed_dates(demand, 1) ||
        (demand->count > 2 && looks_like_packed_dates(demand, 100)))
        return FAIL(failure,
                    "%s: times such as %.0f look like dates, not seconds.\n"
                    "Say which with --time-format %s or --unit request_time=s.",
                    file, first, first < 1e8 ? "%Y%m%d" : "%Y%m%d%H");
    return true;
}

/* The fewer trips beyond a gap, the shorter the gap that makes them stray. */
static bool is_stray_gap(const struct demand *demand, double gap, size_t beyond)
{
    const size_t count = demand->count;
    const double core =
        demand->trips[count * 3 / 4].time - demand->trips[count / 4].time;

    if (beyond * 100 <= count)
        return gap > larger(3 * DAY, core / 2);
    return beyond <= 5 && beyond * 4 <= count &&
           gap > larger(90 * DAY, 4 * core);
}

/* The rows of the day that the median row is in. */
static size_t count_usual_day(const struct demand *demand)
{
    const double midnight =
        midnight_before(demand->trips[demand->count / 2].time);

    return demand_find(demand, midnight + DAY) - demand_find(demand, midnight);
}

/* The midnight before the first, or after the last, day with a fair share. */
static double find_edge(const struct demand *demand, size_t fair, bool from_end)
{
    for (size_t passed = 0; passed < demand->count;) {
        const size_t at = from_end ? demand->count - 1 - passed : passed;
        const double midnight = midnight_before(demand->trips[at].time);
        const size_t rows =
            demand_find(demand, midnight + DAY) - demand_find(demand, midnight);

        if (rows >= fair)
            return from_end ? midnight + DAY : midnight;
        passed += rows;
    }
    return NAN;
}

/* A month's file often has a few rows from the days around it. */
static void trim_thin_days(const struct demand *demand, size_t *first,
                           size_t *end)
{
    const size_t usual = count_usual_day(demand);

    if (usual < 200 || demand->count < 3 * usual)
        return;

    const size_t early =
        demand_find(demand, find_edge(demand, usual / 50, false) - HOUR);
    const size_t late =
        demand_find(demand, find_edge(demand, usual / 50, true) + HOUR);
    if (100 * (early + demand->count - late) > demand->count)
        return;
    *first = early > *first ? early : *first;
    *end = late < *end ? late : *end;
}

void drop_stray_dates(struct demand *demand)
{
    struct trip *trips = demand->trips;
    size_t first = 0;
    size_t end = demand->count;

    for (size_t beyond = 1;
         beyond <= 5 + demand->count / 100 && beyond < demand->count;
         beyond++) {
        const size_t late = demand->count - beyond;

        if (is_stray_gap(demand, trips[beyond].time - trips[beyond - 1].time,
                         beyond))
            first = beyond;
        if (is_stray_gap(demand, trips[late].time - trips[late - 1].time,
                         beyond))
            end = late;
    }
    trim_thin_days(demand, &first, &end);
    for (size_t i = 0; i < first; i++)
        note_flaw(demand, trips[i].row, STRAY_DATE);
    for (size_t i = end; i < demand->count; i++)
        note_flaw(demand, trips[i].row, STRAY_DATE);
    demand->count = end - first;
    if (first > 0)
        memmove(trips, trips + first, demand->count * sizeof *trips);
}

/*
 * The coarsest unit that 99% of hails are whole in, if ticks are crowded. A
 * booked time is round because it was promised so.
 */
static double find_tick(const struct demand *demand)
{
    static const int ticks[] = {
        DAY, HOUR, 30 * MINUTE, 15 * MINUTE, 10 * MINUTE, 5 * MINUTE, MINUTE};
    const struct trip *trips = demand->trips;
    size_t hails = 0;
    size_t distinct = 0;
    double last = NAN;

    for (size_t i = 0; i < demand->count; i++)
        if (!is_booking(demand, i)) {
            hails++;
            distinct += trips[i].time != last;
            last = trips[i].time;
        }
    if (distinct < 2 || hails < CROWDED_TICK * distinct)
        return 0;
    for (size_t t = 0; t < COUNT_OF(ticks); t++) {
        size_t off_tick = 0;

        for (size_t i = 0; i < demand->count && off_tick * 100 <= hails; i++)
            off_tick +=
                !is_booking(demand, i) && fmod(trips[i].time, ticks[t]) != 0;
        if (off_tick * 100 <= hails)
            return ticks[t];
    }
    return 0;
}

/* A 12-hour clock that has lost its AM and PM. */
static bool lacks_afternoons(const struct demand *demand)
{
    const uint32_t one_to_twelve = 0x1ffe;
    uint32_t hours = 0;

    for (size_t i = 0; i < demand->count && !(hours & ~one_to_twelve); i++)
        hours |= 1U << hour_of_day(demand->trips[i].time);
    return hours == one_to_twelve &&
           midnight_before(demand->trips[0].time) <
               midnight_before(demand->trips[demand->count - 1].time);
}

/* The clock starts at a midnight, so hours of the day keep their meaning. */
void set_clock(struct demand *demand)
{
    const double first = demand->trips[0].time;

    demand->epoch = -FIRST_MIDNIGHT;
    if (demand->clock == CALENDAR_TIME || first < 0)
        demand->epoch += midnight_before(first);
    for (size_t i = 0; i < demand->count; i++)
        demand->trips[i].time -= demand->epoch;
    if (demand->clock == PLAIN_SECONDS)
        return;
    demand->tick = find_tick(demand);
    demand->tick_is_centred =
        demand->publisher == CHICAGO && demand->tick == 15 * MINUTE;
    demand->lacks_afternoons = lacks_afternoons(demand);
}
