#include "config.h"

#include "fleet/electric.h"

#include "base/memory.h"

#include <stdlib.h>

static bool has_no_route(const struct fleet *fleet, const struct rider *rider)
{
    if (fleet->models_rides)
        return isinf(rider->direct);
    return fleet->travel.has_dead_ends &&
           isinf(travel_ride(&fleet->travel, trip_of(fleet, rider), 0));
}

static void take_request(struct fleet *fleet, const struct request *request)
{
    riders_give_up(fleet, ts_now(fleet->sim));

    const uint32_t id = rider_arrive(fleet, request);
    struct rider *rider = &fleet->riders.items[id];
    if (has_no_route(fleet, rider) ||
        (fleet->electric && !measure_ride(fleet, rider))) {
        rider_leave(fleet, id, NULL);
        return;
    }
    if (request->notice == 0) {
        fleet_release(fleet, id);
        return;
    }
    for (size_t i = 0; i < fleet->rule_count; i++)
        if (fleet->rules[i].rule->on_booking)
            fleet->rules[i].rule->on_booking(fleet, fleet->rules[i].state, id);
}

static void fall_due(ts_sim *sim, void *arg)
{
    struct fleet *fleet = arg;
    struct arrivals *arrivals = &fleet->arrivals;

    if (arrivals->next_due.counts) {
        ledger_request(&fleet->ledger, ts_now(sim));
        if (fleet->electric)
            books_request(&fleet->electric->books, ts_now(sim));
    }
    if (arrivals->next_due.notice == 0)
        take_request(fleet, &arrivals->next_due);
    if (requests_next(&arrivals->due, &arrivals->next_due))
        ts_at_light(sim, arrivals->next_due.time, RANK_ARRIVALS, fall_due,
                    fleet);
}

static void keep_booking(struct arrivals *arrivals,
                         const struct request *booking)
{
    uint32_t slot = (uint32_t)arrivals->calls.count;

    if (arrivals->free_count > 0) {
        slot = arrivals->free_slots[--arrivals->free_count];
    } else if (slot == arrivals->capacity) {
        RESERVE(arrivals->drawn, arrivals->capacity, slot + 1U);
        arrivals->free_slots =
            reallocate(arrivals->free_slots, arrivals->capacity, sizeof slot);
    }
    arrivals->drawn[slot] = *booking;
    minheap_push(&arrivals->calls, booking->time - booking->notice, slot);
}

static void make_booking(ts_sim *sim, void *arg);

/* Draws ahead until no later request can have been booked any sooner. */
static void await_booking(struct fleet *fleet)
{
    struct arrivals *arrivals = &fleet->arrivals;
    const struct minheap *calls = &arrivals->calls;
    const double longest_notice = fleet->scenario->demand->longest_notice;

    while (arrivals->is_more_ahead &&
           (calls->count == 0 || arrivals->next_ahead.time - longest_notice <=
                                     calls->items[0].key)) {
        if (arrivals->next_ahead.notice > 0)
            keep_booking(arrivals, &arrivals->next_ahead);
        arrivals->is_more_ahead =
            requests_next(&arrivals->ahead, &arrivals->next_ahead);
    }
    if (calls->count > 0)
        ts_at_light(fleet->sim, larger(calls->items[0].key, ts_now(fleet->sim)),
                    RANK_BOOKINGS, make_booking, fleet);
}

static void make_booking(ts_sim *sim, void *arg)
{
    struct fleet *fleet = arg;
    struct arrivals *arrivals = &fleet->arrivals;
    const uint32_t slot = (uint32_t)minheap_pop(&arrivals->calls).value;

    (void)sim;
    take_request(fleet, &arrivals->drawn[slot]);
    arrivals->free_slots[arrivals->free_count++] = slot;
    await_booking(fleet);
}

void arrivals_begin(struct fleet *fleet)
{
    struct arrivals *arrivals = &fleet->arrivals;

    arrivals->due = arrivals->ahead =
        requests_begin(fleet->scenario, &fleet->settings);
    if (requests_next(&arrivals->due, &arrivals->next_due))
        ts_at_light(fleet->sim, arrivals->next_due.time, RANK_ARRIVALS,
                    fall_due, fleet);
    arrivals->is_more_ahead =
        fleet->scenario->demand->longest_notice > 0 &&
        requests_next(&arrivals->ahead, &arrivals->next_ahead);
    await_booking(fleet);
}

void arrivals_end(struct fleet *fleet)
{
    struct arrivals *arrivals = &fleet->arrivals;

    requests_end(&arrivals->due);
    requests_end(&arrivals->ahead);
    free(arrivals->calls.items);
    free(arrivals->drawn);
    free(arrivals->free_slots);
}
