#include "config.h"

#include "fleet/requests.h"

#include "base/order.h"

#include <stdlib.h>

/* A copy of a trip is moved up to this far, so that it is not a twin. */
#define COPY_SHIFT (10.0 * MINUTE)

struct requests requests_begin(const struct scenario *scenario,
                               const struct settings *settings)
{
    return (struct requests){.scenario = scenario,
                             .scale = settings->values[SETTING_SCALE],
                             .patience = settings->values[SETTING_PATIENCE],
                             .seed = settings->seed,
                             .next = scenario->first};
}

void requests_end(struct requests *requests)
{
    free(requests->drawn.items);
}

/* Reflecting at the period's ends keeps the rate even there. */
static double shifted(const struct scenario *scenario, double time,
                      double shift)
{
    const double first = scenario->demand->trips[scenario->first].time;
    const double last =
        scenario->demand->trips[scenario->end - 1].time + scenario->spread;

    time += shift * smaller(COPY_SHIFT, last - first);
    return clamp(time < first ? 2 * first - time
                              : smaller(time, 2 * last - time),
                 first, last);
}

/* A larger scale keeps every request of a smaller, so the two pair well. */
static void draw_copies(struct requests *requests, uint32_t index)
{
    const struct scenario *scenario = requests->scenario;

    for (uint32_t copy = 0; copy < requests->scale; copy++) {
        ts_rng rng;

        ts_rng_seed(&rng, requests->seed, stream_of(DRAW_COPY, index, copy));
        if (ts_uniform(&rng) >= requests->scale - copy)
            continue;

        double time = scenario->demand->trips[index].time +
                      ts_uniform(&rng) * scenario->spread;
        if (copy > 0)
            time = shifted(scenario, time, 2 * ts_uniform(&rng) - 1);
        minheap_push(&requests->drawn, time, (uint64_t)index << 32 | copy);
    }
}

/* Gives the next request its time, trip and copy. */
static bool draw_next(struct requests *requests, struct request *request)
{
    const struct scenario *scenario = requests->scenario;
    const struct trip *trips = scenario->demand->trips;
    struct minheap *drawn = &requests->drawn;

    if (requests->scale == 1 && scenario->spread == 0) {
        if (requests->next == scenario->end)
            return false;
        request->time = trips[requests->next].time;
        request->trip = (uint32_t)requests->next++;
        request->copy = 0;
        return true;
    }

    const double lead = requests->scale > 1 ? COPY_SHIFT + 1 : 0;
    while (requests->next < scenario->end &&
           (drawn->count == 0 ||
            trips[requests->next].time - lead < drawn->items[0].key))
        draw_copies(requests, (uint32_t)requests->next++);
    if (drawn->count == 0)
        return false;

    const struct keyed earliest = minheap_pop(drawn);
    request->time = earliest.key;
    request->trip = (uint32_t)(earliest.value >> 32);
    request->copy = (uint32_t)earliest.value;
    return true;
}

static inline struct spot locate(const struct requests *requests,
                                 const struct request *request, enum draw draw,
                                 struct place place)
{
    const struct travel *travel = requests->scenario->travel;
    const struct stream stream = {
        requests->seed, stream_of(draw, request->trip, request->copy)};

    return travel->model->locate(travel, place, stream);
}

bool requests_next(struct requests *requests, struct request *request)
{
    if (!draw_next(requests, request))
        return false;

    const struct trip *trip = &requests->scenario->demand->trips[request->trip];
    request->deadline = request->time + requests->patience;
    request->origin = locate(requests, request, DRAW_ORIGIN, trip->origin);
    request->dest = locate(requests, request, DRAW_DEST, trip->dest);
    return true;
}

uint32_t peak_rides(const struct scenario *scenario,
                    const struct settings *settings)
{
    struct requests requests = requests_begin(scenario, settings);
    const struct travel travel = travel_for(scenario, settings);
    const double boarding = settings->values[SETTING_BOARDING];
    struct minheap ends = {0};
    size_t peak = 0;

    for (struct request request; draw_next(&requests, &request);) {
        const double ride = travel_ride(
            &travel, &scenario->demand->trips[request.trip], request.time);

        while (ends.count > 0 && ends.items[0].key <= request.time)
            minheap_pop(&ends);
        if (isfinite(ride))
            minheap_push(&ends, request.time + ride + boarding, 0);
        if (ends.count > peak)
            peak = ends.count;
    }
    free(ends.items);
    requests_end(&requests);
    return (uint32_t)peak;
}
