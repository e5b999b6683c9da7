/* Checks a plan and hands it to its taxi. */
#include "config.h"

#include "fleet/electric.h"

#include "base/memory.h"

/* Null if it is not among them. */
static const struct stop *find_stop(const struct stop stops[], uint32_t first,
                                    uint32_t end, enum stop_kind kind,
                                    uint32_t rider)
{
    for (uint32_t i = first; i < end; i++)
        if (is_same_stop(&stops[i],
                         &(struct stop){.kind = kind, .rider = rider}))
            return &stops[i];
    return NULL;
}

static const struct stop *find_promised(const struct taxi *taxi,
                                        const struct stop *stop)
{
    return find_stop(taxi->plan.stops, taxi->plan.next, taxi->plan.count,
                     stop->kind, stop->rider);
}

static bool needs_a_taxi(const struct fleet *fleet, uint32_t id)
{
    return id < fleet->riders.used &&
           fleet->riders.items[id].state < RIDER_ASSIGNED;
}

/*
 * A plan is one stand or one charge; or it has every stop that was promised,
 * and picks up and then delivers each new rider. Only modelled rides can be
 * shared or queued.
 */
static enum refusal check_order(const struct taxi *taxi,
                                const struct stop stops[], uint32_t count)
{
    const struct plan *old = &taxi->plan;

    for (uint32_t i = old->next; i < old->count && !is_available(taxi); i++)
        if (!find_stop(stops, 0, count, old->stops[i].kind,
                       old->stops[i].rider))
            return PROMISE_BROKEN;
    if (count == 1 && !has_rider(stops))
        return ACCEPTED;
    for (uint32_t i = 0; i < count; i++) {
        const struct stop *stop = &stops[i];

        if (!has_rider(stop) || find_stop(stops, 0, i, stop->kind, stop->rider))
            return STOPS_OUT_OF_ORDER;
        if (stop->kind == STOP_PICKUP) {
            if (!needs_a_taxi(taxi->fleet, stop->rider) &&
                !find_promised(taxi, stop))
                return RIDER_NOT_WAITING;
            if (!find_stop(stops, i, count, STOP_DROPOFF, stop->rider))
                return STOPS_OUT_OF_ORDER;
        } else if (!picks_up(stops, i, stop->rider) &&
                   !find_promised(taxi, stop)) {
            return STOPS_OUT_OF_ORDER;
        }
    }
    if (count > 2 && !taxi->fleet->models_rides)
        return NO_SEAT;
    return count > 0 ? ACCEPTED : STOPS_OUT_OF_ORDER;
}

/* A drive that was promised stands, so a new hour's speed breaks no promise. */
static double drive_to(const struct taxi *taxi, const struct stop *stop,
                       struct load aboard)
{
    const struct fleet *fleet = taxi->fleet;

    if (stop[-1].kind == STOP_PICKUP && stop[-1].rider == stop->rider)
        return fleet->models_rides ? fleet->riders.items[stop->rider].direct
                                   : INFINITY;

    const struct stop *promised = find_promised(taxi, stop);
    if (promised && promised > taxi->plan.stops + taxi->plan.next &&
        is_same_stop(promised - 1, stop - 1))
        return promised->drive;
    return fleet_carry(fleet, &stop[-1].at, &stop->at, aboard);
}

static void make_room(struct plan *plan, uint32_t count)
{
    if (count > plan->capacity) {
        plan->stops = reallocate(plan->stops, count, sizeof *plan->stops);
        plan->capacity = count;
    }
    plan->next = 0;
    plan->count = count;
}

/* Takes nothing on trust but each stop's kind, and its rider, site or stand. */
static void copy_stops(const struct taxi *taxi, struct plan *plan,
                       const struct stop stops[], uint32_t count)
{
    struct load aboard = taxi->aboard;

    make_room(plan, count);
    for (uint32_t i = 0; i < count; i++) {
        struct stop *stop = &plan->stops[i];

        *stop = stops[i];
        if (stop->kind == STOP_CHARGE)
            stop->at = site_at(taxi->fleet, stop->site)->spot;
        if (!has_rider(stop))
            continue;

        const struct request *request =
            &taxi->fleet->riders.items[stop->rider].request;
        stop->at = stop->kind == STOP_PICKUP ? request->origin : request->dest;
        if (i > 0)
            stop->drive = drive_to(taxi, stop, aboard);
        aboard = load_with(aboard, request->load,
                           stop->kind == STOP_PICKUP ? 1 : -1);
    }
}

static void adopt(struct taxi *taxi, const struct plan *plan)
{
    struct fleet *fleet = taxi->fleet;

    make_room(&taxi->plan, plan->count);
    for (uint32_t i = 0; i < plan->count; i++) {
        const struct stop *stop = &plan->stops[i];

        taxi->plan.stops[i] = *stop;
        if (stop->kind != STOP_PICKUP)
            continue;
        rider_assign(fleet, stop->rider);
        if (stop->rider == taxi->booking)
            taxi->booking = NO_INDEX;
    }
    if (plan->stops->kind == STOP_CHARGE)
        expect_visitor(taxi, plan->stops);
    if (fleet->shares_rides && has_rider(plan->stops))
        note_slack(fleet, &taxi->plan);
}

enum refusal fleet_assign(struct fleet *fleet, uint32_t taxi,
                          const struct stop stops[], uint32_t count)
{
    const double now = ts_now(fleet->sim);

    if (taxi >= fleet->taxi_count || !is_open(&fleet->taxis[taxi]) ||
        now >= fleet->taxis[taxi].shift_end)
        return TAXI_NOT_AVAILABLE;

    struct taxi *chosen = &fleet->taxis[taxi];
    prefetch_plan_and_process(chosen);

    enum refusal refusal = check_order(chosen, stops, count);
    if (refusal != ACCEPTED)
        return refusal;

    struct plan *plan = &fleet->proposal;
    const bool keeps_course = is_next_stop(chosen, stops);
    struct position position = {chosen->spot, 0};
    double arrival = chosen->leg.end;
    copy_stops(chosen, plan, stops, count);
    if (!keeps_course) {
        position = fleet_position(fleet, taxi);
        plan->stops->drive = fleet_carry(fleet, &position.spot,
                                         &plan->stops->at, chosen->aboard);
        arrival = now + (position.delay + plan->stops->drive);
    }
    refusal = fleet_schedule(fleet, chosen, plan->stops, count, arrival);
    if (refusal != ACCEPTED)
        return refusal;

    adopt(chosen, plan);
    if (keeps_course)
        taxi_carry_on(chosen);
    else
        taxi_redirect(chosen, position);
    return ACCEPTED;
}
