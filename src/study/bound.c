#include "config.h"

#include "study/bound.h"

#include "base/memory.h"
#include "fleet/requests.h"
#include "study/chains.h"

#include <stdlib.h>

/* A ride of no length comes before others of its instant, which can follow. */
static int compare_errands(const void *left, const void *right)
{
    const struct errand *a = left;
    const struct errand *b = right;

    if (a->start != b->start)
        return COMPARE(a->start, b->start);
    return COMPARE(a->end, b->end);
}

static struct errand *list_errands(struct bound *bound,
                                   const struct travel *travel)
{
    const struct scenario *scenario = bound->scenario;
    const double boarding = bound->settings.values[SETTING_BOARDING];
    const bool models_rides =
        bound->settings.values[SETTING_RIDES] == RIDES_MODELLED;
    struct requests requests = requests_begin(scenario, &bound->settings);
    struct errand *errands = allocate(1, sizeof *errands);
    size_t capacity = 1;

    for (struct request request; requests_next(&requests, &request);) {
        if (!request.counts)
            continue;

        const double ride =
            models_rides
                ? travel_drive(travel, &request.origin, &request.dest,
                               request.time)
                      .seconds
                : travel_ride(travel, &scenario->demand->trips[request.trip],
                              request.time);
        if (isinf(ride)) {
            bound->unroutable++;
            continue;
        }
        RESERVE(errands, capacity, bound->requests + 1U);
        errands[bound->requests++] =
            (struct errand){request.time, request.time + (ride + boarding),
                            request.origin, request.dest};
    }
    requests_end(&requests);
    qsort(errands, bound->requests, sizeof *errands, compare_errands);
    return errands;
}

/* Carries the counts through the steps in which no ride starts. */
static void chart_errands(struct bound *bound, const struct errand errands[],
                          const uint32_t taxis[])
{
    struct minheap ends = {0};
    uint32_t next = 0;

    for (size_t step = 0; step < BOUND_STEPS; step++) {
        const double from = bound->start + (double)step * bound->step;
        const double to =
            step + 1 < BOUND_STEPS ? from + bound->step : INFINITY;

        while (ends.count > 0 && ends.items[0].key <= from)
            minheap_pop(&ends);

        size_t most = ends.count;
        for (; next < bound->requests && errands[next].start < to; next++) {
            minheap_push(&ends, errands[next].end, 0);
            while (ends.count > 0 && ends.items[0].key <= errands[next].start)
                minheap_pop(&ends);
            if (ends.count > most)
                most = ends.count;
        }
        bound->most_rides[step] = (double)most;
        bound->taxis_so_far[step] = next > 0 ? taxis[next - 1] : 0;
        if (most > bound->peak)
            bound->peak = (uint32_t)most;
    }
    free(ends.items);
}

struct bound bound_of(const struct study *study, const struct settings *variant)
{
    const struct period *period = &study->scenario->period;
    struct bound bound = {
        .scenario = study->scenario,
        .settings = run_of(variant, study->seed, 0).settings,
        .start = period_opens(period),
        .step = larger(period_closes(period) - period_opens(period), HOUR) /
                BOUND_STEPS};
    struct travel travel = travel_for(study->scenario, variant);
    struct errand *errands = list_errands(&bound, &travel);
    uint32_t *taxis = allocate(bound.requests + 1U, sizeof *taxis);

    travel_stretch(&travel, variant->values[SETTING_EMPTY_TIME]);
    travel_open_memo(&travel);
    bound.taxis =
        fewest_chains(&travel, errands, bound.requests, taxis, study->progress);
    travel_close_memo(&travel);
    chart_errands(&bound, errands, taxis);
    free(taxis);
    free(errands);
    return bound;
}
