/* The cleaning rules of taxisim-trips(5). */
#include "config.h"

#include "input/demand.h"

#include "base/calendar.h"
#include "base/memory.h"
#include "base/order.h"

#include <inttypes.h>
#include <stdlib.h>

enum { PLACE_SAMPLE = 4000, CROWDED_TICK = 5 };
#define FAR_AWAY 200e3 /* metres */

static void note_flaw(struct demand *demand, const struct trip *trip,
                      enum flaw flaw)
{
    RESERVE(demand->flawed, demand->flawed_capacity, demand->flawed_count + 1);
    demand->flawed[demand->flawed_count++] =
        (struct flawed_row){trip->row, flaw};
    demand->flaw_counts[flaw]++;
}

static void drop_bad_times(struct demand *demand, double longest_ride)
{
    size_t kept = 0;

    for (size_t i = 0; i < demand->count; i++) {
        const struct trip *trip = &demand->trips[i];

        if (isnan(trip->time))
            note_flaw(demand, trip, NO_TIME);
        else if (trip->ride <= 0)
            note_flaw(demand, trip, RIDE_NOT_POSITIVE);
        else if (trip->ride > smaller(longest_ride, 1e9))
            note_flaw(demand, trip, RIDE_TOO_LONG);
        else
            demand->trips[kept++] = *trip;
    }
    demand->count = kept;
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

static void drop_stray_dates(struct demand *demand)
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
    for (size_t i = 0; i < first; i++)
        note_flaw(demand, &trips[i], STRAY_DATE);
    for (size_t i = end; i < demand->count; i++)
        note_flaw(demand, &trips[i], STRAY_DATE);
    demand->count = end - first;
    if (first > 0)
        memmove(trips, trips + first, demand->count * sizeof *trips);
}

/* Where the places are: a place is unknown beyond `radius` of `middle`. */
struct extent {
    struct point middle;
    double radius;
    uint32_t unknown_zones[2];
};

static void find_middle(struct demand *demand, struct extent *extent)
{
    double *xs = allocate(2 * (size_t)PLACE_SAMPLE, sizeof *xs);
    double *ys = xs + PLACE_SAMPLE;
    struct place *sample = allocate(PLACE_SAMPLE, sizeof *sample);
    size_t count = 0;

    /* An odd stride takes origins and destinations alike. */
    for (size_t i = 0; i < 2 * demand->count;
         i += (2 * demand->count / PLACE_SAMPLE + 1) | 1) {
        const struct place place =
            i % 2 ? demand->trips[i / 2].dest : demand->trips[i / 2].origin;

        if (is_known(place)) {
            xs[count] = place.x / demand->steps_per_unit;
            ys[count] = place.y / demand->steps_per_unit;
            sample[count++] = place;
        }
    }
    extent->middle = (struct point){median(xs, count), median(ys, count)};
    if (demand->place_kind == LAT_LON) {
        /* Rounded, so that a few more rows do not move every distance. */
        demand->projection = projection_at((struct point){
            round(extent->middle.x * 4) / 4, round(extent->middle.y * 4) / 4});
        extent->middle = project(&demand->projection, extent->middle);
    }
    for (size_t i = 0; i < count; i++)
        xs[i] = distance(demand_point(demand, sample[i]), extent->middle);
    extent->radius = larger(5 * quantile(xs, count, 0.7), FAR_AWAY);
    free(sample);
    free(xs);
}

static struct extent find_extent(struct demand *demand)
{
    struct extent extent = {.unknown_zones = {NO_INDEX, NO_INDEX}};

    if (demand->place_kind != ZONE_IDS) {
        find_middle(demand, &extent);
    } else if (demand->tlc_zones) {
        extent.unknown_zones[0] = zones_find(&demand->zones, cell_of("264"));
        extent.unknown_zones[1] = zones_find(&demand->zones, cell_of("265"));
    }
    return extent;
}

static inline bool check_place(const struct demand *demand,
                               const struct extent *extent, struct place *place)
{
    if (!is_known(*place))
        return false;
    if (demand->place_kind == ZONE_IDS
            ? (uint32_t)place->x == extent->unknown_zones[0] ||
                  (uint32_t)place->x == extent->unknown_zones[1]
            : distance(demand_point(demand, *place), extent->middle) >
                  extent->radius)
        place->x = NOWHERE;
    return is_known(*place);
}

static void judge_places(struct demand *demand)
{
    const struct extent extent = find_extent(demand);
    size_t kept = 0;

    for (size_t i = 0; i < demand->count; i++) {
        struct trip *trip = &demand->trips[i];
        const bool origin_known = check_place(demand, &extent, &trip->origin);
        const bool known =
            check_place(demand, &extent, &trip->dest) && origin_known;

        if (!known)
            note_flaw(demand, trip,
                      isnan(trip->ride) ? NO_PLACE_OR_RIDE : REPAIRED_PLACE);
        if (known || !isnan(trip->ride))
            demand->trips[kept++] = *trip;
    }
    demand->count = kept;
}

/* The coarsest unit that 99% of times are whole in, if ticks are crowded. */
static double find_tick(const struct demand *demand)
{
    static const int ticks[] = {
        DAY, HOUR, 30 * MINUTE, 15 * MINUTE, 10 * MINUTE, 5 * MINUTE, MINUTE};
    const struct trip *trips = demand->trips;

    for (size_t t = 0; t < COUNT_OF(ticks); t++) {
        size_t off_tick = 0;
        size_t distinct = 1;

        for (size_t i = 0; i < demand->count && off_tick * 100 <= demand->count;
             i++) {
            off_tick += fmod(trips[i].time, ticks[t]) != 0;
            distinct += i > 0 && trips[i].time != trips[i - 1].time;
        }
        if (off_tick * 100 <= demand->count)
            return distinct > 1 && demand->count >= CROWDED_TICK * distinct
                       ? ticks[t]
                       : 0;
    }
    return 0;
}

/* The clock starts at a midnight, so hours of the day keep their meaning. */
static void set_clock(struct demand *demand)
{
    if (demand->clock == CALENDAR_TIME || demand->trips[0].time < 0)
        demand->epoch = midnight_before(demand->trips[0].time);
    for (size_t i = 0; demand->epoch != 0 && i < demand->count; i++)
        demand->trips[i].time -= demand->epoch;
    if (demand->clock != PLAIN_SECONDS)
        demand->tick = find_tick(demand);
}

static bool fail_too_flawed(const struct demand *demand,
                            struct failure *failure)
{
    static const char *const advice[FLAW_COUNT] = {
        [REPAIRED_PLACE] =
            "Check the place columns, or name others with --column.",
        [NO_TIME] = "Check the times, or name another column with --column.",
        [RIDE_NOT_POSITIVE] =
            "Check the duration, or the pickup and drop-off times.",
        [RIDE_TOO_LONG] =
            "Check that durations are in seconds, or raise --max-ride.",
        [NO_PLACE_OR_RIDE] =
            "Check the place columns, or name others with --column.",
        [STRAY_DATE] = "Check the dates.",
    };
    const struct flawed_row *example = demand->flawed;

    for (size_t i = 0; i < demand->flawed_count; i++)
        if (demand->flaw_counts[demand->flawed[i].flaw] >
            demand->flaw_counts[example->flaw])
            example = &demand->flawed[i];

    const struct row_origin origin = demand_locate(demand, example->row);
    return FAIL(
        failure,
        "%s:%" PRIu64
        ": %s, in this and %zu more rows.\nIn all, %zu of %zu rows would be "
        "repaired or set aside, which is more than half.\n%s",
        origin.file, origin.line, flaw_names[example->flaw],
        demand->flaw_counts[example->flaw] - 1, demand->flawed_count,
        demand->rows, advice[example->flaw]);
}

/* A spreadsheet counts days from 1900, which would pass for seconds. */
static bool looks_like_day_numbers(const struct demand *demand)
{
    const double first = demand->trips[0].time;
    const double last = demand->trips[demand->count - 1].time;

    if (demand->clock != PLAIN_SECONDS || first < 35000 || last > 55000 ||
        last - first > 400)
        return false;

    size_t fractions = 0;
    for (size_t i = 0; i < demand->count; i++)
        fractions += fabs(remainder(demand->trips[i].time, 1e-3)) > 1e-7 ||
                     demand->trips[i].ride < 0.2;
    return 2 * fractions > demand->count;
}

bool demand_clean(struct demand *demand, double longest_ride,
                  struct failure *failure)
{
    demand->rows = demand->count;
    drop_bad_times(demand, longest_ride);
    sort_trips(demand->trips, demand->count);
    if (demand->clock == CALENDAR_TIME)
        drop_stray_dates(demand);
    judge_places(demand);
    if (demand->flawed_count > 0)
        qsort(demand->flawed, demand->flawed_count, sizeof *demand->flawed,
              compare_flawed_rows);
    if (2 * demand->flawed_count > demand->rows)
        return fail_too_flawed(demand, failure);
    if (looks_like_day_numbers(demand))
        return FAIL(failure,
                    "%s: times such as %.5f look like a spreadsheet's day "
                    "numbers; format "
                    "the column as a date and time, and save it again",
                    demand_locate(demand, demand->trips[0].row).file,
                    demand->trips[0].time);
    if (demand->flaw_counts[REPAIRED_PLACE] > 0)
        borrow_places(demand);
    set_clock(demand);
    return true;
}
