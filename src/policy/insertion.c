/*
 * An insertion costs the driving that it adds, and the time that it adds for
 * all riders. Most are ruled out by floors under their drives, with no route.
 */
#include "config.h"

#include "policy/insertion.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#define ROUNDING 1e-6 /* keeps a bound from ruling out a tie */

/* One taxi's plan as it stands, and the rider who may join it. */
struct host {
    const struct fleet *fleet;
    const struct taxi *taxi;
    const struct stop *stops;
    uint32_t count;
    const struct rider *rider;
    struct position position;
    double now, boarding;
};

/* The new pickup, before stop `at`. Until exact, its times are floors. */
struct pickup {
    uint32_t at;
    bool is_exact;
    double drive, onward; /* to it, and from it to the stop after */
    double arrival, leaves;
    double delay; /* of the stop after */
    double cost;  /* of the wait, and of that delay */
};

typedef double drive_measure(const struct fleet *fleet, const struct spot *from,
                             const struct spot *to, struct load load);

void insertion_begin(struct insertion *insertion, struct fleet *fleet,
                     uint32_t rider)
{
    insertion->fleet = fleet;
    insertion->rider = rider;
    insertion->taxi = NO_INDEX;
    insertion->cost = INFINITY;
}

static bool is_too_dear(const struct insertion *insertion, double least_cost)
{
    return least_cost > insertion->cost + ROUNDING || isinf(least_cost);
}

static struct load load_before(const struct host *host, uint32_t stop)
{
    return stop > 0 ? host->stops[stop - 1].aboard : host->taxi->aboard;
}

static double leaves_before(const struct host *host, uint32_t stop)
{
    if (stop == 0)
        return host->now + host->position.delay;

    const struct stop *last = &host->stops[stop - 1];
    return last->due + (last->kind == STOP_PICKUP ? host->boarding : 0);
}

/* The drop-offs that a delay reaches in full. A booking's wait absorbs it. */
static uint32_t count_delayed(const struct host *host, uint32_t from)
{
    uint32_t dropoffs = 0;

    for (uint32_t i = from; i < host->count && !host->stops[i].is_early; i++)
        dropoffs += host->stops[i].kind == STOP_DROPOFF;
    return dropoffs;
}

/* At least, if a stop is reached later, of which `standing` is not driving. */
static double cost_of_delay(const struct host *host, uint32_t stop,
                            double delay, double standing)
{
    return RIDER_WEIGHT * larger(delay, 0) * count_delayed(host, stop) +
           larger(delay - standing, 0);
}

static bool breaks_promise(const struct host *host, uint32_t stop, double delay)
{
    return delay > host->stops[stop].slack + ROUNDING;
}

static struct pickup place_pickup(const struct host *host, uint32_t at,
                                  drive_measure *measure)
{
    const struct request *request = &host->rider->request;
    const struct spot *from =
        at > 0 ? &host->stops[at - 1].at : &host->position.spot;
    struct pickup pickup = {.at = at, .is_exact = measure == fleet_carry};

    pickup.drive =
        measure(host->fleet, from, &request->origin, load_before(host, at));
    pickup.arrival = leaves_before(host, at) + pickup.drive;
    pickup.leaves = larger(pickup.arrival, request->time) + host->boarding;
    pickup.cost = RIDER_WEIGHT * larger(pickup.arrival - request->time, 0);
    if (pickup.arrival > request->deadline) {
        pickup.cost = INFINITY;
    } else if (at == host->count) {
        pickup.cost += pickup.drive + host->rider->direct;
    } else {
        pickup.onward = measure(host->fleet, &request->origin,
                                &host->stops[at].at, request->load);
        pickup.delay =
            larger(pickup.leaves + pickup.onward - host->stops[at].due, 0);
        pickup.cost += cost_of_delay(host, at, pickup.delay,
                                     pickup.leaves - pickup.arrival);
        if (breaks_promise(host, at, pickup.delay))
            pickup.cost = INFINITY;
    }
    return pickup;
}

/* What is left of the pickup's delay by the time of a later stop. */
static double delay_at(const struct host *host, const struct pickup *pickup,
                       uint32_t stop)
{
    for (uint32_t i = pickup->at; i < stop; i++)
        if (host->stops[i].is_early)
            return 0;
    return pickup->delay;
}

/* Of the whole insertion, with the drop-off placed before stop `before`. */
static double least_cost(const struct host *host, const struct pickup *pickup,
                         uint32_t before)
{
    const struct rider *rider = host->rider;
    const struct request *request = &rider->request;
    const double delay = delay_at(host, pickup, before);
    double drive = 0;
    double arrival = pickup->leaves + rider->direct;
    double cost = pickup->cost;

    if (before > pickup->at) {
        drive = fleet_least_carry(host->fleet, &host->stops[before - 1].at,
                                  &request->dest, request->load);

        const double detour =
            larger(leaves_before(host, before) + delay + drive - arrival, 0);
        arrival += detour;
        cost += RIDER_WEIGHT * detour;
    }
    if (arrival >
        fleet_latest_dropoff(host->fleet, rider, rider->request.deadline))
        return INFINITY;
    if (before == host->count)
        return cost + drive;
    if (delay < pickup->delay)
        return cost;

    const struct stop *next = &host->stops[before];
    arrival += fleet_least_carry(host->fleet, &request->dest, &next->at,
                                 load_before(host, before));
    if (breaks_promise(host, before, arrival - next->due))
        return INFINITY;
    return cost + cost_of_delay(host, before, arrival - next->due - delay, 0);
}

/* Driving still to do, and the drop-offs' times, weighted. */
static double cost_of(const struct stop stops[], uint32_t count,
                      double first_drive)
{
    double cost = count > 0 ? first_drive : 0;

    for (uint32_t i = 0; i < count; i++)
        cost +=
            (i > 0 ? stops[i].drive : 0) +
            (stops[i].kind == STOP_DROPOFF ? RIDER_WEIGHT * stops[i].due : 0);
    return cost;
}

static void write_trial(struct insertion *insertion, const struct host *host,
                        const struct pickup *pickup, uint32_t before)
{
    const struct request *request = &host->rider->request;
    const uint32_t at = pickup->at;

    RESERVE(insertion->trial, insertion->trial_capacity, host->count + 2U);

    struct stop *trial = insertion->trial;
    for (uint32_t i = 0; i < host->count; i++)
        trial[i + (i >= at) + (i >= before)] = host->stops[i];
    trial[at] = (struct stop){.kind = STOP_PICKUP,
                              .rider = insertion->rider,
                              .at = request->origin,
                              .drive = pickup->drive};
    trial[before + 1] = (struct stop){.kind = STOP_DROPOFF,
                                      .rider = insertion->rider,
                                      .at = request->dest,
                                      .drive = host->rider->direct};
    if (before > at) {
        trial[at + 1].drive = pickup->onward;
        trial[before + 1].drive = fleet_carry(host->fleet, &trial[before].at,
                                              &request->dest, request->load);
    }
    if (before < host->count)
        trial[before + 2].drive =
            fleet_carry(host->fleet, &request->dest, &trial[before + 2].at,
                        load_before(host, before));
}

static void keep_if_best(struct insertion *insertion, const struct host *host,
                         const struct pickup *pickup, uint32_t before)
{
    const struct rider *rider = host->rider;
    const double now = host->now;
    const double old_arrival = larger(host->taxi->leg.end, now);
    const double arrival =
        pickup->at == 0 ? pickup->arrival : host->taxi->leg.end;
    const uint32_t count = host->count + 2;

    write_trial(insertion, host, pickup, before);
    if (fleet_schedule(host->fleet, host->taxi, insertion->trial, count,
                       arrival) != ACCEPTED)
        return;

    const double cost =
        cost_of(insertion->trial, count, larger(arrival, now) - now) -
        cost_of(host->stops, host->count, old_arrival - now) -
        RIDER_WEIGHT * (rider->request.time + host->boarding + rider->direct);
    if (cost > insertion->cost ||
        (cost == insertion->cost && host->taxi->index >= insertion->taxi))
        return;
    RESERVE(insertion->best, insertion->best_capacity, count);
    memcpy(insertion->best, insertion->trial, count * sizeof *insertion->best);
    insertion->count = count;
    insertion->taxi = host->taxi->index;
    insertion->cost = cost;
}

static bool has_room(const struct host *host, uint32_t before)
{
    return fits_beside(host->rider->request.load, load_before(host, before),
                       host->taxi->room);
}

static void try_pickup(struct insertion *insertion, const struct host *host,
                       uint32_t at)
{
    struct pickup pickup = place_pickup(host, at, fleet_least_carry);

    for (uint32_t before = at; before <= host->count; before++) {
        if (is_too_dear(insertion, pickup.cost) || !has_room(host, before))
            return;
        if (is_too_dear(insertion, least_cost(host, &pickup, before)))
            continue;
        if (!pickup.is_exact) {
            pickup = place_pickup(host, at, fleet_carry);
            if (is_too_dear(insertion, least_cost(host, &pickup, before)))
                continue;
        }
        keep_if_best(insertion, host, &pickup, before);
    }
}

void insertion_try(struct insertion *insertion, uint32_t taxi)
{
    struct fleet *fleet = insertion->fleet;
    const struct taxi *chosen = &fleet_taxis(fleet)[taxi];
    struct host host = {.fleet = fleet,
                        .taxi = chosen,
                        .rider = &fleet_riders(fleet)[insertion->rider],
                        .position = fleet_position(fleet, taxi),
                        .now = fleet_now(fleet),
                        .boarding =
                            fleet_settings(fleet)->values[SETTING_BOARDING]};
    const struct request *request = &host.rider->request;

    if (!is_available(chosen)) {
        host.stops = chosen->plan.stops + chosen->plan.next;
        host.count = chosen->plan.count - chosen->plan.next;
    }
    if (host.now >= chosen->shift_end ||
        host.count >= 2 * MOST_RIDERS_A_SEAT *
                          smaller(chosen->room.passengers, MOST_ABOARD))
        return;
    for (uint32_t at = 0; at <= host.count; at++) {
        const double leaves = leaves_before(&host, at);

        if (leaves > request->deadline ||
            is_too_dear(insertion, RIDER_WEIGHT * (leaves - request->time)))
            return;
        if (has_room(&host, at))
            try_pickup(insertion, &host, at);
    }
}

bool insertion_commit(const struct insertion *insertion)
{
    return insertion->taxi != NO_INDEX &&
           fleet_assign(insertion->fleet, insertion->taxi, insertion->best,
                        insertion->count) == ACCEPTED;
}

void insertion_free(struct insertion *insertion)
{
    free(insertion->best);
    free(insertion->trial);
}
