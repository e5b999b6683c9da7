/* Where the city is, and whether the places make one city at all. */
#include "config.h"

#include "input/cleaning.h"

#include "base/memory.h"
#include "input/swaps.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SAMPLE_SIZE = 4000 };
#define FAR_AWAY 200e3 /* metres */

static struct point middle_of(const struct point points[], size_t count)
{
    double *xs = allocate(2 * count, sizeof *xs);
    double *ys = xs + count;

    for (size_t i = 0; i < count; i++) {
        xs[i] = points[i].x;
        ys[i] = points[i].y;
    }

    const struct point middle = {median(xs, count), median(ys, count)};
    free(xs);
    return middle;
}

static void find_middle(struct demand *demand)
{
    struct point *points = allocate(SAMPLE_SIZE, sizeof *points);
    double *gaps = allocate(SAMPLE_SIZE, sizeof *gaps);
    size_t count = 0;

    /* An odd stride takes origins and destinations alike. */
    for (size_t i = 0; i < 2 * demand->count;
         i += (2 * demand->count / SAMPLE_SIZE + 1) | 1) {
        const struct place place =
            i % 2 ? demand->trips[i / 2].dest : demand->trips[i / 2].origin;

        if (is_known(place))
            points[count++] = as_given(demand, place);
    }
    demand->middle = middle_of(points, count);
    if (demand->place_kind == LAT_LON) {
        /* Rounded, so that a few more rows do not move every distance. */
        demand->projection = projection_at((struct point){
            round(demand->middle.x * 4) / 4, round(demand->middle.y * 4) / 4});
        demand->middle = project(&demand->projection, demand->middle);
        for (size_t i = 0; i < count; i++)
            points[i] = project(&demand->projection, points[i]);
    }
    for (size_t i = 0; i < count; i++)
        gaps[i] = distance(points[i], demand->middle);
    demand->radius = larger(5 * quantile(gaps, count, 0.7), FAR_AWAY);
    free(points);
    free(gaps);
}

/* Some of the trips that have both places. */
struct sample {
    struct point origins[SAMPLE_SIZE], dests[SAMPLE_SIZE];
    uint32_t rows[SAMPLE_SIZE];
    size_t count;
};

static void take_sample(struct sample *sample, const struct demand *demand)
{
    for (size_t i = 0; i < demand->count;
         i += demand->count / SAMPLE_SIZE + 1) {
        const struct trip *trip = &demand->trips[i];

        if (!is_known(trip->origin) || !is_known(trip->dest))
            continue;
        sample->origins[sample->count] = as_given(demand, trip->origin);
        sample->dests[sample->count] = as_given(demand, trip->dest);
        sample->rows[sample->count++] = trip->row;
    }
}

static bool check_ends(const struct demand *demand, const struct sample *sample,
                       struct failure *failure)
{
    const struct point from = middle_of(sample->origins, sample->count);
    const struct point to = middle_of(sample->dests, sample->count);
    const bool in_degrees = demand->place_kind == LAT_LON;

    if (gap_between(demand, from, to) > FAR_AWAY &&
        gap_between(demand, from, swapped(to)) < FAR_AWAY / 2 &&
        (in_degrees || !demand->options.table.travel_is_given)) {
        const int end =
            in_degrees && is_polar(from.y) ? ROLE_ORIGIN : ROLE_DEST;

        return fail_swapped(demand, end, end,
                            "the trips end far from where they start (or else "
                            "the other end's are)",
                            failure);
    }
    if (in_degrees && is_polar(from.y) && is_polar(to.y) && !is_polar(from.x) &&
        !demand->options.table.columns[ROLE_ORIGIN + PART_LAT])
        return fail_swapped(demand, ROLE_ORIGIN, ROLE_DEST,
                            "they put the trips near a pole", failure);
    return !in_degrees || is_polar(from.x) || check_shape(demand, failure);
}

/* The origin nearest to the middle, which between two cities is in neither. */
static struct point find_heart(const struct demand *demand,
                               const struct point points[], size_t count)
{
    const struct point middle = middle_of(points, count);
    struct point heart = middle;
    double least = INFINITY;

    for (size_t i = 0; i < count; i++) {
        const double gap = gap_between(demand, points[i], middle);

        if (gap < least) {
            least = gap;
            heart = points[i];
        }
    }
    return heart;
}

/* Many rides far from the rest, and next to none between the two groups. */
static bool check_one_city(const struct demand *demand,
                           const struct sample *sample, struct failure *failure)
{
    const struct point heart =
        find_heart(demand, sample->origins, sample->count);
    struct point *far = allocate(sample->count, sizeof *far);
    size_t far_count = 0;
    size_t crossing = 0;
    uint32_t first_row = UINT32_MAX;

    for (size_t i = 0; i < sample->count; i++) {
        const bool starts_far =
            gap_between(demand, sample->origins[i], heart) > FAR_AWAY;
        const double length =
            gap_between(demand, sample->origins[i], sample->dests[i]);

        if (starts_far !=
            (gap_between(demand, sample->dests[i], heart) > FAR_AWAY)) {
            crossing++;
        } else if (starts_far && length > 0 && length < FAR_AWAY / 2) {
            far[far_count++] = sample->origins[i];
            first_row =
                sample->rows[i] < first_row ? sample->rows[i] : first_row;
        }
    }

    const struct point other = find_heart(demand, far, far_count);
    const double gap = gap_between(demand, heart, other);
    const bool is_large =
        (far_count >= 10 && 100 * far_count >= sample->count) ||
        (far_count >= 2 && 5 * far_count >= sample->count);
    free(far);
    if (!is_large || 4 * crossing > far_count ||
        (demand->options.no_repair && gap > 1.5 * demand->radius))
        return true;

    const struct row_origin origin = demand_locate(demand, first_row);
    return FAIL(
        failure,
        "%s:%" PRIu64 ": this and about %.0f%% of the trips lie %.0f km from "
        "the rest, so they look like another city, or %s.\n"
        "Give each city a file and a run of its own%s.",
        origin.file, origin.line,
        100.0 * (double)far_count / (double)sample->count, gap / 1000,
        demand->place_kind == LAT_LON ? "have latitude and longitude swapped"
                                      : "another map",
        gap > 1.5 * demand->radius ? ", or set them aside with --no-repair"
                                   : "");
}

bool find_extent(struct demand *demand, struct failure *failure)
{
    if (demand->place_kind == ZONE_IDS)
        return true;

    struct sample *sample = allocate(1, sizeof *sample);
    find_middle(demand);
    take_sample(sample, demand);

    const bool ok = check_ends(demand, sample, failure) &&
                    check_one_city(demand, sample, failure);
    free(sample);
    return ok;
}
