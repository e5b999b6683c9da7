#include "config.h"

#include "fleet/profile.h"

#include "base/memory.h"
#include "base/order.h"

#include <stdlib.h>

enum { SHORTEST_CHART = 14 * MINUTE };

/* Bins hold enough requests not to be noise, and start at round times. */
static void choose_bins(struct profile *profile)
{
    static const int widths[] = {
        MINUTE, 2 * MINUTE, 5 * MINUTE, 10 * MINUTE, 15 * MINUTE, 30 * MINUTE,
        HOUR,   2 * HOUR,   3 * HOUR,   6 * HOUR,    12 * HOUR,   DAY};
    const struct period *period = &profile->scenario->period;
    const double first = period_opens(period);
    const double last =
        larger(period_closes(period) - (period->spread > 0 ? 1e-6 : 0),
               first + SHORTEST_CHART);
    const double bins = clamp((double)period->count / 150, 24, MOST_BINS - 2);

    for (size_t i = 0;
         i < COUNT_OF(widths) && profile->bin_width * bins <= last - first; i++)
        profile->bin_width = widths[i];
    profile->bin_width *=
        larger(ceil((last - first) / bins / profile->bin_width), 1);
    profile->start = floor(first / profile->bin_width) * profile->bin_width;
    profile->bin_count =
        (size_t)larger((last - profile->start) / profile->bin_width, 0) + 1;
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
    return profile;
}

void profile_free(struct profile *profile)
{
    if (profile)
        free(profile->sites);
    free(profile);
}

static inline size_t bin_of(double position, size_t count)
{
    return (size_t)(int)clamp(position, 0, (double)count - 1);
}

static void note_outcome(void *context, const struct outcome *outcome)
{
    struct profile *profile = context;
    const size_t bin =
        bin_of((outcome->request.time - profile->start) / profile->bin_width,
               profile->bin_count);

    service_add(&profile->bins[bin].service, outcome);
    if (outcome->taxi)
        profile->waits[bin_of(outcome->wait / profile->wait_width - 1e-9,
                              WAIT_BINS)]++;
    if (outcome->has_shared) {
        profile->sharers++;
        profile->detours[bin_of(
            (outcome->ride - outcome->direct) / DETOUR_WIDTH, DETOUR_BINS)]++;
    }
}

/* Some of one bin. Times here count in bins. */
struct stretch {
    struct time_bin *bin;
    double length;
};

/* Moves a cursor toward a time, up to its bin's end. False once there. */
static bool next_stretch(struct profile *profile, double *cursor, double time,
                         struct stretch *stretch)
{
    const double end = smaller((time - profile->start) / profile->bin_width,
                               (double)profile->bin_count);
    const size_t bin = (size_t)*cursor;
    const double until = smaller(end, (double)bin + 1);

    if (*cursor >= end)
        return false;
    *stretch = (struct stretch){&profile->bins[bin], until - *cursor};
    *cursor = until;
    return true;
}

static void count_states_until(struct profile *profile, double time)
{
    struct stretch stretch;

    while (next_stretch(profile, &profile->counted_to, time, &stretch)) {
        const double seconds = stretch.length * profile->bin_width;

        for (size_t state = 0; state < TAXI_OFF; state++)
            stretch.bin->taxi_seconds[state] +=
                profile->in_state[state] * seconds;
        for (size_t load = 0; load < LOADS; load++)
            stretch.bin->load_seconds[load] +=
                profile->with_load[load] * seconds;
    }
}

static void count_supply_until(struct profile *profile, double time)
{
    const struct supply *supply = &profile->supply;
    struct stretch stretch;

    while (supply->capacity > 0 &&
           next_stretch(profile, &profile->supplied_to, time, &stretch)) {
        const double middle =
            profile->start +
            (profile->supplied_to - stretch.length / 2) * profile->bin_width;
        const double kwh =
            supply->kwh + supply->kw * (middle - supply->time) / HOUR;

        stretch.bin->charge += stretch.length * kwh / supply->capacity;
        stretch.bin->peak_kw = larger(stretch.bin->peak_kw, supply->kw);
    }
}

static void note_supply(void *context, const struct supply *supply)
{
    struct profile *profile = context;

    count_supply_until(profile, supply->time);
    profile->supply = *supply;
}

static void note_site(void *context, const struct site_use *use)
{
    struct profile *profile = context;

    RESERVE(profile->sites, profile->site_capacity, profile->site_count + 1);
    profile->sites[profile->site_count++] = *use;
}

static void note_change(void *context, const struct state_change *change)
{
    struct profile *profile = context;

    count_states_until(profile, change->time);
    profile->in_state[change->before]--;
    profile->in_state[change->state]++;
    if (change->passengers_before > 0)
        profile->with_load[bin_of(change->passengers_before - 1, LOADS)]--;
    if (change->passengers > 0)
        profile->with_load[bin_of(change->passengers - 1, LOADS)]++;
    if (change->taxi > TIMELINE_TAXIS || change->state == change->before)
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
    return (struct observer){.outcome = note_outcome,
                             .change = with_taxis ? note_change : NULL,
                             .supply = note_supply,
                             .site = note_site,
                             .context = profile};
}

void profile_finish(struct profile *profile)
{
    count_states_until(profile, INFINITY);
    count_supply_until(profile, INFINITY);
}
