/*
 * Keeps a taxi in hand for each coming booking, whatever the dispatch rule.
 * Every minute the next bookings are matched afresh with all the taxis, by
 * where and when each will be free. A taxi so reserved works on, but takes no
 * job that would make it late, and is sent when it can wait no longer.
 */
#include "config.h"

#include "policy/rules.h"

#include "base/memory.h"
#include "policy/candidates.h"
#include "policy/reservations.h"

#include <stdlib.h>

#define REVIEW_INTERVAL (1.0 * MINUTE)
/* Bookings are reviewed this far ahead, or farther if few or far to reach. */
#define HORIZON (1.0 * HOUR)
enum { ALWAYS_REVIEWED = 8 };
/* A review looks at every taxi, so those between the minutes are rationed. */
#define EXTRA_REVIEW_PER_TAXI 0.1 /* seconds */

struct bookings {
    struct minheap coming; /* by earliest pickup */
    double next_review;
    double ration_used_to; /* a time */
    bool has_new_taxi;
    struct reservations reservations;
    uint32_t *riders; /* under review */
    size_t capacity;
};

/* An alarm cannot be taken back, so an outdated one finds nothing to do. */
static void review_by(struct fleet *fleet, struct bookings *bookings,
                      double time)
{
    time = larger(time, fleet_now(fleet));
    if (time >= bookings->next_review)
        return;
    bookings->next_review = time;
    fleet_set_alarm(fleet, &bookings_rule, time);
}

static double next_minute(const struct fleet *fleet)
{
    return (floor(fleet_now(fleet) / REVIEW_INTERVAL) + 1) * REVIEW_INTERVAL;
}

/* As soon as the ration allows, and at the next minute in any case. */
static void review_soon(struct fleet *fleet, struct bookings *bookings)
{
    const double now = fleet_now(fleet);
    const double used_to =
        larger(bookings->ration_used_to, now - REVIEW_INTERVAL) +
        EXTRA_REVIEW_PER_TAXI * taxi_count(fleet);

    if (used_to <= now && bookings->next_review > now) {
        bookings->ration_used_to = used_to;
        review_by(fleet, bookings, now);
    }
    review_by(fleet, bookings, next_minute(fleet));
}

static void release(struct fleet *fleet, uint32_t taxi, uint32_t rider)
{
    if (taxi != NO_INDEX)
        fleet_reserve(fleet, taxi, NO_INDEX, 0);
    fleet_release(fleet, rider);
}

/* A taxi on the move may be heading away, and lose time twice as fast. */
static bool must_set_off(struct fleet *fleet, const struct taxi *taxi)
{
    const struct request *request = &fleet_riders(fleet)[taxi->booking].request;
    const struct position end = fleet_plan_end(fleet, taxi->index);
    const double drive =
        end.delay + fleet_drive(fleet, &end.spot, &request->origin).seconds;

    return fleet_now(fleet) + drive +
               (taxi->state == TAXI_IDLE ? 1 : 2) * REVIEW_INTERVAL >
           request->time;
}

static void send_if_due(struct fleet *fleet, const struct taxi *taxi)
{
    const uint32_t rider = taxi->booking;

    if (!is_available(taxi) || !must_set_off(fleet, taxi))
        return;
    if (fleet_shares_rides(fleet)) /* another taxi may be going that way */
        release(fleet, taxi->index, rider);
    else if (try_to_send(fleet, taxi->index, rider) != ACCEPTED)
        fleet_reserve(fleet, taxi->index, NO_INDEX, 0);
}

static size_t take_coming(const struct fleet *fleet, struct bookings *bookings)
{
    const double horizon =
        fleet_now(fleet) +
        larger(HORIZON, bookings->reservations.longest_approach + HORIZON / 4);
    const double most = taxi_count(fleet) + ALWAYS_REVIEWED;
    struct minheap *coming = &bookings->coming;
    size_t count = 0;

    /* Those that are due are all taken, so that none is held past its time. */
    while (coming->count > 0 &&
           (coming->items[0].key <= fleet_now(fleet) ||
            ((double)count < most &&
             (count < ALWAYS_REVIEWED || coming->items[0].key <= horizon)))) {
        const struct keyed next = minheap_pop(coming);
        const struct rider *rider = &fleet_riders(fleet)[next.value];

        /* Its id may have been given to another since it was sent a taxi. */
        if (rider->state != RIDER_BOOKED || rider->request.time != next.key ||
            (count > 0 && bookings->riders[count - 1] == next.value))
            continue;
        RESERVE(bookings->riders, bookings->capacity, count + 1);
        bookings->riders[count++] = (uint32_t)next.value;
    }
    return count;
}

static void settle(struct fleet *fleet, struct bookings *bookings,
                   uint32_t rider, uint32_t taxi)
{
    const struct rider *booked = &fleet_riders(fleet)[rider];
    const double time_left = booked->request.time - fleet_now(fleet);

    if (fleet_shares_rides(fleet) ? time_left <= SHARED_BOOKING_LEAD
                                  : time_left <= 0 && taxi == NO_INDEX)
        release(fleet, taxi, rider);
    else if (taxi != NO_INDEX && fleet_taxis(fleet)[taxi].booking == rider)
        send_if_due(fleet, &fleet_taxis(fleet)[taxi]);
    if (booked->state == RIDER_BOOKED)
        minheap_push(&bookings->coming, booked->request.time, rider);
}

/* Sparse bookings need no review until a taxi might have to set off. */
static void plan_review(struct fleet *fleet, struct bookings *bookings)
{
    const double first = bookings->coming.items[0].key;

    review_by(
        fleet, bookings,
        larger(next_minute(fleet),
               smaller(first, bookings->reservations.first_start) - HORIZON));
    if (first > fleet_now(fleet))
        review_by(fleet, bookings, first);
}

static void review(struct fleet *fleet, void *state)
{
    struct bookings *bookings = state;
    const struct reservations *reservations = &bookings->reservations;

    if (fleet_now(fleet) < bookings->next_review)
        return;
    bookings->next_review = INFINITY;

    const size_t count = take_coming(fleet, bookings);
    reserve_taxis(&bookings->reservations, fleet, bookings->riders, count);
    for (size_t i = 0; i < count; i++)
        settle(fleet, bookings, bookings->riders[i], reservations->taxi_for[i]);
    for (size_t i = 0;
         i < reservations->changed_count && waiting_count(fleet) > 0; i++)
        fleet_offer(fleet, reservations->changed[i]);
    if (bookings->coming.count > 0)
        plan_review(fleet, bookings);
}

static void on_booking(struct fleet *fleet, void *state, uint32_t rider)
{
    struct bookings *bookings = state;
    const double time = fleet_riders(fleet)[rider].request.time;

    minheap_push(&bookings->coming, time, rider);
    if (time - fleet_now(fleet) < HORIZON)
        review_soon(fleet, bookings);
    review_by(fleet, bookings, next_minute(fleet));
}

static void on_free_taxi(struct fleet *fleet, void *state,
                         const struct taxi *taxi)
{
    struct bookings *bookings = state;

    if (bookings->has_new_taxi) { /* before a hail can take it */
        bookings->has_new_taxi = false;
        review(fleet, bookings);
    }
    if (taxi->booking != NO_INDEX)
        send_if_due(fleet, taxi);
}

/* A taxi that comes on duty may be the one that a booking lacks. */
static void on_change(struct fleet *fleet, void *state, const struct taxi *taxi,
                      enum taxi_state before)
{
    struct bookings *bookings = state;

    if ((before != TAXI_OFF && taxi->state != TAXI_OFF) ||
        bookings->coming.count == 0)
        return;
    review_soon(fleet, bookings);
    bookings->has_new_taxi = before == TAXI_OFF && waiting_count(fleet) > 0;
}

static void *begin(struct fleet *fleet)
{
    struct bookings *bookings = allocate(1, sizeof *bookings);

    (void)fleet;
    bookings->next_review = INFINITY;
    bookings->ration_used_to = -INFINITY;
    return bookings;
}

static void end(void *state)
{
    struct bookings *bookings = state;

    reservations_free(&bookings->reservations);
    free(bookings->coming.items);
    free(bookings->riders);
    free(bookings);
}

const struct rule bookings_rule = {
    .setting = SETTING_COUNT,
    .begin = begin,
    .end = end,
    .on_booking = on_booking,
    .on_free_taxi = on_free_taxi,
    .on_change = on_change,
    .on_alarm = review,
};
