/* Works out when a plan's stops are served, and whether that breaks a limit. */
#include "config.h"

#include "fleet/electric.h"

#include <assert.h>

#define ROUNDING 1e-6 /* seconds */
/* A recorded ride may well last this much longer than the model says. */
#define RIDE_MARGIN 1.25

double fleet_latest_dropoff(const struct fleet *fleet,
                            const struct rider *rider, double picked_up)
{
    const double *values = fleet->settings.values;
    const double direct = rider->direct + values[SETTING_BOARDING];

    return direct + ROUNDING +
           smaller(picked_up + allowance_on(values[SETTING_MAX_DETOUR], direct),
                   rider->request.time + values[SETTING_MAX_DELAY]);
}

/* The pickup was made, or else it is among the stops before. */
static double latest_dropoff(const struct fleet *fleet,
                             const struct stop stops[], uint32_t dropoff)
{
    const struct rider *rider = &fleet->riders.items[stops[dropoff].rider];
    double picked_up = rider->picked_up;

    for (uint32_t i = 0; i < dropoff; i++)
        if (stops[i].rider == stops[dropoff].rider)
            picked_up = stops[i].due;
    return fleet_latest_dropoff(fleet, rider, picked_up);
}

void note_slack(const struct fleet *fleet, struct plan *plan)
{
    double slack = INFINITY;

    for (uint32_t i = plan->count; i-- > plan->next;) {
        struct stop *stop = &plan->stops[i];
        const struct rider *rider = &fleet->riders.items[stop->rider];
        double latest = rider->request.deadline;

        if (stop->kind == STOP_DROPOFF)
            latest = fleet_latest_dropoff(
                fleet, rider,
                rider->state == RIDER_ABOARD ? rider->picked_up : latest);
        slack = stop->is_early ? INFINITY : smaller(slack, latest - stop->due);
        stop->slack = slack;
    }
}

static double expected_dropoff(const struct fleet *fleet,
                               const struct rider *rider, double picked_up)
{
    const struct request *request = &rider->request;

    return picked_up + fleet->settings.values[SETTING_BOARDING] +
           RIDE_MARGIN * travel_drive(&fleet->ride_travel, &request->origin,
                                      &request->dest, picked_up)
                             .seconds;
}

static double expected_end(const struct taxi *taxi, const struct stop stops[],
                           uint32_t count)
{
    const struct fleet *fleet = taxi->fleet;
    const struct stop *last = &stops[count - 1];

    if (last->kind == STOP_CHARGE)
        return visit_ends(taxi, last);
    if (isfinite(last->due))
        return last->due;

    const struct rider *rider = &fleet->riders.items[last->rider];
    return expected_dropoff(fleet, rider,
                            count > 1 ? last[-1].due : rider->picked_up);
}

static bool keeps_booking(const struct fleet *fleet, const struct taxi *taxi,
                          const struct stop stops[], uint32_t count)
{
    const struct spot *origin =
        &fleet->riders.items[taxi->booking].request.origin;

    return picks_up(stops, count, taxi->booking) ||
           expected_end(taxi, stops, count) +
                   fleet_drive(fleet, &stops[count - 1].at, origin).seconds <=
               taxi->booking_due;
}

enum refusal fleet_schedule(const struct fleet *fleet, const struct taxi *taxi,
                            struct stop stops[], uint32_t count, double arrival)
{
    struct load aboard = taxi->aboard;

    for (uint32_t i = 0; i < count; i++) {
        struct stop *stop = &stops[i];

        if (i > 0)
            arrival = leaves_at(fleet, stop - 1) + stop->drive;
        stop->due = arrival;
        if (stop->kind == STOP_PICKUP) {
            const struct request *request =
                &fleet->riders.items[stop->rider].request;

            if (arrival > request->deadline || isinf(arrival))
                return isinf(arrival) ? NO_ROUTE_TO_STOP : TOO_LATE;
            if (!fits_beside(request->load, aboard, taxi->room))
                return NO_SEAT;
            stop->due = larger(arrival, request->time);
            aboard = load_with(aboard, request->load, 1);
        } else if (stop->kind == STOP_DROPOFF) {
            if (fleet->models_rides &&
                !(arrival <= latest_dropoff(fleet, stops, i) &&
                  isfinite(arrival)))
                return TOO_LATE;
            aboard = load_with(
                aboard, fleet->riders.items[stop->rider].request.load, -1);
        } else if (isinf(arrival)) {
            return NO_ROUTE_TO_STOP;
        } else if (stop->kind == STOP_CHARGE && arrival >= taxi->shift_end) {
            return TOO_LATE;
        }
        stop->aboard = aboard;
        stop->is_early = stop->due > arrival;
    }
    if (taxi->booking != NO_INDEX && !keeps_booking(fleet, taxi, stops, count))
        return BOOKING_AT_RISK;
    return fleet->electric ? check_range(taxi, stops, count) : ACCEPTED;
}

bool fleet_has_restrictions(const struct fleet *fleet)
{
    return fleet->has_restrictions;
}

struct position fleet_plan_end(struct fleet *fleet, uint32_t taxi)
{
    const struct plan *plan = &fleet->taxis[taxi].plan;

    if (is_available(&fleet->taxis[taxi]))
        return fleet_position(fleet, taxi);

    const double end =
        expected_end(&fleet->taxis[taxi], plan->stops + plan->next,
                     plan->count - plan->next);
    return (struct position){plan->stops[plan->count - 1].at,
                             larger(end - ts_now(fleet->sim), 0)};
}

void fleet_reserve(struct fleet *fleet, uint32_t taxi, uint32_t booking,
                   double due)
{
    assert(booking == NO_INDEX ||
           fleet->riders.items[booking].state == RIDER_BOOKED);
    fleet->taxis[taxi].booking = booking;
    fleet->taxis[taxi].booking_due = due;
    fleet->has_restrictions = true;
}
