#include "config.h"

#include "fleet/requests.h"

#include "base/order.h"

#include <stdlib.h>

/* A copy of a trip is moved up to this far, so that it is not a twin. */
#define COPY_SHIFT (10.0 * MINUTE)
enum { FETCHED_AHEAD = 8 }; /* trips */

struct requests requests_begin(const struct scenario *scenario,
                               const struct settings *settings)
{
    return (struct requests){.scenario = scenario,
                             .scale = settings->values[SETTING_SCALE],
                             .patience = patience_of(settings),
                             .rooms = rooms_of(scenario, settings),
                             .seed = settings->seed,
                             .next_early_copy = scenario->period.first,
                             .next = scenario->period.first_replayed};
}

void requests_end(struct requests *requests)
{
    free(requests->drawn.items);
}

/* A request's trip, copy and kind, packed so that they order ties. */
enum { EARLY_COPY_BIT = 1 << 16 };

static inline uint32_t copy_code(const struct request *request)
{
    return request->copy | (request->is_early_copy ? EARLY_COPY_BIT : 0U);
}

/* Reflecting at the ends of the period, or warm-up, keeps the rate even. */
static double shifted(const struct period *period,
                      const struct request *request, double shift)
{
    const bool is_before =
        request->is_early_copy || request->trip < period->first;
    const double first = is_before ? period->start : period_opens(period);
    const double last =
        is_before ? period_opens(period) : period_closes(period);
    const double time =
        request->time + shift * smaller(COPY_SHIFT, last - first);

    return clamp(time < first ? 2 * first - time
                              : smaller(time, 2 * last - time),
                 first, last);
}

/* A larger scale keeps every request of a smaller, so the two pair well. */
static void draw_copies(struct requests *requests, struct request request)
{
    const struct period *period = &requests->scenario->period;
    const bool is_exact = is_booking(period->demand, request.trip);
    const double earliest = request.time - (is_exact ? 0 : period->lead);
    const double spread = is_exact ? 0 : period->spread;

    for (; request.copy < requests->scale; request.copy++) {
        ts_rng rng;

        ts_rng_seed(&rng, requests->seed,
                    stream_of(DRAW_COPY, request.trip, copy_code(&request)));
        if (ts_uniform(&rng) >= requests->scale - request.copy)
            continue;
        request.time = earliest + ts_uniform(&rng) * spread;
        if (request.copy > 0)
            request.time = shifted(period, &request, 2 * ts_uniform(&rng) - 1);
        minheap_push(&requests->drawn, request.time,
                     (uint64_t)request.trip << 32 | copy_code(&request));
    }
}

/* Skips days that do not count, but for a warm-up before one that does. */
static inline bool is_replayed(const struct period *period, double time)
{
    return weekday_counts(period, time) ||
           weekday_counts(period, time + warmup_of_each_day(period));
}

/* The next trip as it stands in the file, without taking it. */
static inline bool peek_trip(struct requests *requests, struct request *request)
{
    const struct period *period = &requests->scenario->period;
    const struct trip *trips = period->demand->trips;

    /* A list of bookings is whole: there were none before its first. */
    while (requests->next_early_copy < period->copied_end &&
           is_booking(period->demand, requests->next_early_copy))
        requests->next_early_copy++;
    request->copy = 0;
    request->is_early_copy = requests->next_early_copy < period->copied_end;
    if (request->is_early_copy) {
        request->trip = (uint32_t)requests->next_early_copy;
        request->time = trips[request->trip].time - period->warmup;
        return true;
    }
    while (requests->next < period->end &&
           !is_replayed(period, trips[requests->next].time))
        requests->next++;
    if (requests->next == period->end)
        return false;
    request->trip = (uint32_t)requests->next;
    request->time = trips[request->trip].time;
    return true;
}

static inline void take_trip(struct requests *requests,
                             const struct request *request)
{
    if (request->is_early_copy)
        requests->next_early_copy++;
    else
        requests->next++;
}

static bool draw_scattered(struct requests *requests, struct request *request)
{
    const double lead = requests->scenario->period.lead +
                        (requests->scale > 1 ? COPY_SHIFT + 1 : 0);
    struct minheap *drawn = &requests->drawn;

    while (peek_trip(requests, request) &&
           (drawn->count == 0 || request->time - lead < drawn->items[0].key)) {
        take_trip(requests, request);
        draw_copies(requests, *request);
    }
    if (drawn->count == 0)
        return false;

    const struct keyed earliest = minheap_pop(drawn);
    request->time = earliest.key;
    request->trip = (uint32_t)(earliest.value >> 32);
    request->copy = (uint16_t)earliest.value;
    request->is_early_copy = earliest.value & EARLY_COPY_BIT;
    return true;
}

/* Fills in the time, which trip it is, and whether it counts. */
static inline bool draw_next(struct requests *requests, struct request *request)
{
    const struct period *period = &requests->scenario->period;

    if (requests->scale != 1 || period->spread > 0) {
        if (!draw_scattered(requests, request))
            return false;
    } else if (peek_trip(requests, request)) {
        take_trip(requests, request);
    } else {
        return false;
    }
    request->counts =
        !request->is_early_copy && trip_counts(period, request->trip);
    return true;
}

static inline struct spot locate(const struct requests *requests,
                                 const struct request *request, enum draw draw,
                                 struct place place)
{
    const struct travel *travel = requests->scenario->travel;
    const struct stream stream = {
        requests->seed, stream_of(draw, request->trip, copy_code(request))};

    return travel->model->locate(travel, place, stream);
}

static inline void fill_in(const struct requests *requests,
                           struct request *request)
{
    const struct demand *demand = requests->scenario->demand;
    const struct trip *trip = &demand->trips[request->trip];

    if (request->trip + FETCHED_AHEAD < demand->count)
        __builtin_prefetch(trip + FETCHED_AHEAD);
    request->notice = demand_notice(demand, trip->row);
    request->deadline = request->time + requests->patience;
    request->origin = locate(requests, request, DRAW_ORIGIN, trip->origin);
    request->dest = locate(requests, request, DRAW_DEST, trip->dest);
    request->part = 0;
    request->party =
        (uint16_t)smaller(demand_passengers(demand, trip->row), NO_SEAT_LIMIT);
    request->load = (struct load){
        request->party, (uint16_t)demand_wheelchairs(demand, trip->row)};
}

/* A party fills the largest taxi that it could have; the rest go separately. */
static void split_party(struct requests *requests, struct request *request)
{
    const struct load part = first_part(&requests->rooms, request->load);

    requests->unplaced = load_with(request->load, part, -1);
    request->load = part;
    if (requests->unplaced.passengers > 0)
        requests->split = *request;
}

bool requests_next(struct requests *requests, struct request *request)
{
    if (requests->unplaced.passengers > 0) {
        *request = requests->split;
        request->part++;
        request->load = requests->unplaced;
    } else if (draw_next(requests, request)) {
        fill_in(requests, request);
    } else {
        return false;
    }
    split_party(requests, request);
    request->number = request->counts ? requests->counted++ : NO_INDEX;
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
        if (isfinite(ride) && !request.is_early_copy)
            minheap_push(&ends, request.time + ride + boarding, 0);
        if (ends.count > peak && request.counts)
            peak = ends.count;
    }
    free(ends.items);
    requests_end(&requests);
    return (uint32_t)peak;
}
