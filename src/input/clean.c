/* The cleaning rules of taxisim-trips(5). */
#include "config.h"

#include "input/cleaning.h"

#include "base/memory.h"
#include "base/order.h"

#include <inttypes.h>
#include <stdlib.h>

/* Gives the median of the rides that were too long, or NaN. */
static double drop_bad_times(struct demand *demand, double longest_ride)
{
    double too_long[101];
    size_t sampled = 0;
    size_t kept = 0;

    longest_ride = smaller(longest_ride, 1e9);
    for (size_t i = 0; i < demand->count; i++) {
        const struct trip *trip = &demand->trips[i];

        if (!isfinite(trip->time)) {
            note_flaw(demand, trip->row,
                      trip->time == VOIDED_TIME ? VOIDED : NO_TIME);
        } else if (trip->ride <= 0) {
            note_flaw(demand, trip->row, RIDE_NOT_POSITIVE);
        } else if (trip->ride > longest_ride) {
            note_flaw(demand, trip->row, RIDE_TOO_LONG);
            if (sampled < COUNT_OF(too_long))
                too_long[sampled++] = trip->ride;
        } else {
            demand->trips[kept++] = *trip;
        }
    }
    demand->count = kept;
    return median(too_long, sampled);
}

/* Rows that were never trips say nothing of how well the others were read. */
static bool is_too_flawed(const struct demand *demand)
{
    const size_t *counts = demand->flaw_counts;
    const size_t no_trips = counts[VOIDED] + counts[REVERSAL] + counts[REPEAT];

    return demand->count == 0 ||
           2 * (demand->flawed_count - no_trips) > demand->rows - no_trips;
}

static char *advise(const struct demand *demand, enum flaw flaw,
                    double long_ride)
{
    const bool has_duration = demand->readings.count &&
                              demand->readings.files[0].names[ROLE_DURATION];

    switch (flaw) {
    case NO_TIME:
        return format_text(
            "Check the times, or name another column with --column.");
    case RIDE_NOT_POSITIVE:
        return format_text(
            "Check the duration, or the pickup and drop-off times.");
    case RIDE_TOO_LONG:
        if (!has_duration)
            return format_text(
                "Check the pickup and drop-off times, or raise --max-ride.");
        return format_text(
            "Give the durations' unit, as in --unit duration=%s, or raise "
            "--max-ride.",
            nearest_unit(15 * MINUTE / long_ride, OF_TIME)->symbol);
    case STRAY_DATE:
        return format_text("Check the dates.");
    case VOIDED:
        return format_text("Their status marks them, or the TLC's payment_type "
                           "6; --column status=none leaves a status out.");
    default:
        return format_text(
            "Check the place columns%s, or name others with --column.",
            demand->place_kind == LAT_LON
                ? ", which must be degrees and not swapped"
                : "");
    }
}

static bool fail_too_flawed(const struct demand *demand, double long_ride,
                            struct failure *failure)
{
    const struct flawed_row *example = demand->flawed;

    for (size_t i = 0; i < demand->flawed_count; i++)
        if (demand->flawed[i].flaw < REVERSAL &&
            (example->flaw >= REVERSAL ||
             demand->flaw_counts[demand->flawed[i].flaw] >
                 demand->flaw_counts[example->flaw]))
            example = &demand->flawed[i];

    const struct row_origin origin = demand_locate(demand, example->row);
    char *advice = advise(demand, example->flaw, long_ride);
    record_failure(failure,
                   "%s:%" PRIu64 ": %s, in this and %zu more rows.\n"
                   "In all, %zu of %zu rows would be repaired or set aside, "
                   "which is more than half.\n%s",
                   origin.file, origin.line, flaw_names[example->flaw],
                   demand->flaw_counts[example->flaw] - 1, demand->flawed_count,
                   demand->rows, advice);
    free(advice);
    return false;
}

bool demand_clean(struct demand *demand, double longest_ride,
                  struct failure *failure)
{
    demand->rows = demand->count;

    const double long_ride = drop_bad_times(demand, longest_ride);
    sort_trips(demand->trips, demand->count);
    drop_repeats(demand);
    if (!is_too_flawed(demand)) {
        if (!check_calendar(demand, failure))
            return false;
        if (demand->clock == CALENDAR_TIME)
            drop_stray_dates(demand);
        if (!find_extent(demand, failure))
            return false;
        judge_places(demand);
    }
    if (demand->flawed_count > 0)
        qsort(demand->flawed, demand->flawed_count, sizeof *demand->flawed,
              compare_flawed_rows);
    if (is_too_flawed(demand))
        return fail_too_flawed(demand, long_ride, failure);
    demand_fit_distances(demand);
    if (!check_physics(demand, failure))
        return false;
    if (demand->flaw_counts[REPAIRED_PLACE] > 0)
        borrow_places(demand);
    set_clock(demand);
    for (size_t i = 0; i < demand->count && demand->notices.count > 0; i++)
        demand->longest_notice =
            larger(demand->longest_notice,
                   demand_notice(demand, demand->trips[i].row));
    return true;
}
