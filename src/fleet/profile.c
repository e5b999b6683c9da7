#include "config.h"

#include "fleet/profile.h"

#include "base/memory.h"
#include "base/order.h"
#include "travel/zone_map.h"

#include <stdlib.h>

enum {
    SHORTEST_CHART = 14 * MINUTE,
    MOST_DAYS = 3660,
    SQUARES_ACROSS = 20,
    EXTENT_SAMPLE = 1000
};

/* Bins hold enough requests not to be noise, and start at round times. */
static void choose_bins(struct profile *profile)
{
    static const int widths[] = {
        MINUTE, 2 * MINUTE, 5 * MINUTE, 10 * MINUTE, 15 * MINUTE, 30 * MINUTE,
        HOUR,   2 * HOUR,   3 * HOUR,   6 * HOUR,    12 * HOUR,   DAY};
    const struct scenario *scenario = profile->scenario;
    const struct trip *trips = scenario->demand->trips;
    const double first =
        larger(trips[scenario->first].time, scenario->start + scenario->warmup);
    const double last = larger(trips[scenario->end - 1].time +
                                   larger(scenario->spread - 1e-6, 0),
                               first + SHORTEST_CHART);
    const double bins = clamp((double)(scenario->end - scenario->first) / 150,
                              24, MOST_BINS - 2);

    for (size_t i = 0;
         i < COUNT_OF(widths) && profile->bin_width * bins <= last - first; i++)
        profile->bin_width = widths[i];
    profile->bin_width *=
        larger(ceil((last - first) / bins / profile->bin_width), 1);
    profile->start = floor(first / profile->bin_width) * profile->bin_width;
    profile->bin_count =
        (size_t)larger((last - profile->start) / profile->bin_width, 0) + 1;
    profile->first_day = (size_t)(first / DAY);
    profile->day_count =
        (size_t)clamp(floor(last / DAY) - floor(first / DAY) + 1, 1, MOST_DAYS);
    profile->days = allocate(profile->day_count, sizeof *profile->days);
}

static double choose_square(const struct demand *demand)
{
    double xs[EXTENT_SAMPLE];
    double ys[EXTENT_SAMPLE];
    size_t count = 0;

    for (size_t i = 0; i < demand->count;
         i += demand->count / EXTENT_SAMPLE + 1, count++) {
        const struct point point =
            demand_point(demand, demand->trips[i].origin);

        xs[count] = point.x;
        ys[count] = point.y;
    }

    const double extent =
        larger(quantile(xs, count, 0.98) - quantile(xs, count, 0.02),
               quantile(ys, count, 0.98) - quantile(ys, count, 0.02));
    return 250 * exp2(ceil(log2(larger(extent / SQUARES_ACROSS / 250, 1))));
}

static void choose_zone_points(struct profile *profile)
{
    const struct travel *travel = profile->scenario->travel;
    const struct zones *zones = &travel->demand->zones;
    uint32_t surveyed = 0;

    for (uint32_t i = 0; i < zones->count; i++)
        surveyed += zones->items[i].sightings > 0;
    profile->zone_points = zone_centres(zones);
    profile->schematic = 10 * surveyed < 9 * zones->count && travel->schematic;
    if (profile->schematic)
        memcpy(profile->zone_points, travel->schematic,
               zones->count * sizeof *profile->zone_points);
}

struct profile *profile_new(const struct scenario *scenario,
                            const struct settings *settings)
{
    struct profile *profile = allocate(1, sizeof *profile);
    const double within = settings->values[SETTING_WITHIN];
    const double target = within > 0 && isfinite(within) ? within : 5 * MINUTE;

    profile->scenario = scenario;
    choose_bins(profile);
    profile->wait_width = target / 10; /* so that the target is a bin's edge */
    if (scenario->demand->place_kind == ZONE_IDS)
        choose_zone_points(profile);
    else
        profile->square = choose_square(scenario->demand);
    return profile;
}

void profile_free(struct profile *profile)
{
    if (!profile)
        return;
    free(profile->days);
    free(profile->areas);
    free(profile->zone_points);
    free(profile->area_index.slots);
    free(profile);
}

static inline struct area *area_of(struct profile *profile, struct place place)
{

    struct area area = {.zone = NO_INDEX};
    uint64_t key = (uint64_t)place.x;

    if (profile->zone_points) {
        area = (struct area){.zone = (uint32_t)place.x,
                             .point = profile->zone_points[place.x]};
    } else {
        const struct square square = square_at(
            demand_point(profile->scenario->demand, place), profile->square);

        key = square_key(square);
        area.point = square_centre(square, profile->square);
    }

    const uint32_t index = keymap_add(&profile->area_index, key);
    if (index == profile->area_count) {
        RESERVE(profile->areas, profile->area_capacity,
                profile->area_count + 1);
        profile->areas[profile->area_count++] = area;
    }
    return &profile->areas[index];
}

static inline size_t bin_of(double position, size_t count)
{
    return (size_t)(int)clamp(position, 0, (double)count - 1);
}

static void note_outcome(void *context, const struct outcome *outcome)
{
    struct profile *profile = context;
    const size_t bin =
        bin_of((outcome->time - profile->start) / profile->bin_width,
               profile->bin_count);
    const size_t day = bin_of(outcome->time / DAY - (double)profile->first_day,
                              profile->day_count);

    service_add(&profile->bins[bin].service, outcome);
    service_add(&profile->days[day], outcome);
    service_add(&area_of(profile, outcome->trip->origin)->service, outcome);
    if (outcome->taxi)
        profile->waits[bin_of(outcome->wait / profile->wait_width - 1e-9,
                              WAIT_BINS)]++;
}

static void count_states_until(struct profile *profile, double time)
{
    time = smaller((time - profile->start) / profile->bin_width,
                   (double)profile->bin_count);
    while (profile->counted_to < time) {
        const size_t bin = (size_t)profile->counted_to;
        const double until = smaller(time, (double)bin + 1);

        for (size_t state = 0; state < TAXI_OFF; state++)
            profile->bins[bin].taxi_seconds[state] +=
                profile->in_state[state] * (until - profile->counted_to) *
                profile->bin_width;
        profile->counted_to = until;
    }
}

static void note_change(void *context, const struct state_change *change)
{
    struct profile *profile = context;

    count_states_until(profile, change->time);
    profile->in_state[change->before]--;
    profile->in_state[change->state]++;
    if (change->taxi > TIMELINE_TAXIS)
        return;

    struct timeline *timeline = &profile->timelines[change->taxi - 1];
    const double start = larger(change->time, profile->start);
    if (timeline->count > 0 &&
        timeline->segments[timeline->count - 1].start == start)
        timeline->count--;
    if (timeline->count < MOST_SEGMENTS)
        timeline->segments[timeline->count++] =
            (struct segment){start, change->state};
}

struct observer profile_observer(struct profile *profile, bool with_taxis)
{
    return (struct observer){note_outcome, with_taxis ? note_change : NULL,
                             profile, NULL};
}

static int compare_areas(const void *left, const void *right)
{
    const struct area *a = left;
    const struct area *b = right;
    const double keys[][2] = {
        {badly_served(&b->service), badly_served(&a->service)},
        {b->service.requests, a->service.requests},
        {a->zone, b->zone},
        {a->point.x, b->point.x},
        {a->point.y, b->point.y}};

    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return COMPARE(keys[i][0], keys[i][1]);
    return 0;
}

void profile_finish(struct profile *profile)
{
    count_states_until(profile, INFINITY);
    if (profile->area_count > 0)
        qsort(profile->areas, profile->area_count, sizeof *profile->areas,
              compare_areas);
}
