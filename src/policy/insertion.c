/*
 * An insertion costs the driving that it adds, and the time that it adds for
 * all riders. Most are ruled out by a bound on that, before any is worked out.
 */
#include "config.h"

#include "policy/insertion.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* One taxi's plan as it stands. */
struct host {
    const struct taxi *taxi;
    const struct stop *stops;
    uint32_t count;
    double boarding;
};

/* The new pickup, placed before stop `at`. */
struct pickup {
    uint32_t at;
    double drive, arrival; /* to it */
    double onward;         /* from it to the stop after */
    double delay;          /* of that stop */
    double least_cost;
};

void insertion_begin(struct insertion *insertion, struct fleet *fleet,
                     uint32_t rider)
{
    insertion->fleet = fleet;
    insertion->rider = rider;
    insertion->taxi = NO_INDEX;
    insertion->cost = INFINITY;
}

static struct load load_before(const struct host *host, uint32_t stop)
{
    return stop > 0 ? host->stops[stop - 1].aboard : host->taxi->aboard;
}

static double leaves_before(const struct host *host, uint32_t stop)
{
    const struct stop *last = &host->stops[stop - 1];

    return last->due + (last->kind == STOP_PICKUP ? host->boarding : 0);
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
    const struct fleet *fleet = insertion->fleet;
    const struct rider *rider = &fleet_riders(fleet)[insertion->rider];
    const struct request *request = &rider->request;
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
                                      .drive = rider->direct};
    if (before > at) {
        trial[at + 1].drive = pickup->onward;
        trial[before + 1].drive = fleet_carry(fleet, &trial[before].at,
                                              &request->dest, request->load);
    }
    if (before < host->count)
        trial[before + 2].drive =
            fleet_carry(fleet, &request->dest, &trial[before + 2].at,
                        load_before(host, before));
}

static void try_dropoff(struct insertion *insertion, const struct host *host,
                        const struct pickup *pickup, uint32_t before)
{
    const struct rider *rider =
        &fleet_riders(insertion->fleet)[insertion->rider];
    const double now = fleet_now(insertion->fleet);
    const double old_arrival = larger(host->taxi->leg.end, now);
    const double arrival =
        pickup->at == 0 ? pickup->arrival : host->taxi->leg.end;
    const uint32_t count = host->count + 2;

    write_trial(insertion, host, pickup, before);
    if (fleet_schedule(insertion->fleet, host->taxi, insertion->trial, count,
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

/* The drop-offs that a delay reaches in full: a wait for a booking absorbs it.
 */
static uint32_t count_delayed(const struct host *host, uint32_t from)
{
    uint32_t dropoffs = 0;

    for (uint32_t i = from; i < host->count && !host->stops[i].is_early; i++)
        dropoffs += host->stops[i].kind == STOP_DROPOFF;
    return dropoffs;
}

static void try_pickup(struct insertion *insertion, const struct host *host,
                       struct pickup pickup)
{
    const struct rider *rider =
        &fleet_riders(insertion->fleet)[insertion->rider];
    const struct request *request = &rider->request;
    const double leaves =
        larger(pickup.arrival, request->time) + host->boarding;

    pickup.least_cost =
        RIDER_WEIGHT * larger(pickup.arrival - request->time, 0);
    if (pickup.arrival > request->deadline ||
        pickup.least_cost > insertion->cost)
        return;
    if (pickup.at < host->count) {
        const struct stop *next = &host->stops[pickup.at];

        pickup.onward = fleet_carry(insertion->fleet, &request->origin,
                                    &next->at, request->load);
        pickup.delay = larger(leaves + pickup.onward - next->due, 0);
        pickup.least_cost +=
            RIDER_WEIGHT * pickup.delay * count_delayed(host, pickup.at) +
            larger(pickup.delay - (leaves - pickup.arrival), 0);
    }
    for (uint32_t before = pickup.at;
         before <= host->count &&
         fits_beside(request->load, load_before(host, before),
                     host->taxi->room);
         before++) {
        const double detour = before > pickup.at ? leaves_before(host, before) -
                                                       leaves - rider->direct
                                                 : 0;

        if (pickup.least_cost + RIDER_WEIGHT * larger(detour, 0) >
            insertion->cost)
            return;
        try_dropoff(insertion, host, &pickup, before);
    }
}

/* The search timed an empty drive, which may be quicker or slower. */
static double drive_at_once(const struct insertion *insertion,
                            const struct taxi *taxi, double empty_drive)
{
    struct fleet *fleet = insertion->fleet;

    if (taxi->aboard.passengers == 0 ||
        fleet_settings(fleet)->values[SETTING_EMPTY_TIME] == 1)
        return empty_drive;

    const struct position position = fleet_position(fleet, taxi->index);
    return position.delay +
           fleet_carry(fleet, &position.spot,
                       &fleet_riders(fleet)[insertion->rider].request.origin,
                       taxi->aboard);
}

void insertion_try(struct insertion *insertion, uint32_t taxi, double drive)
{
    const struct fleet *fleet = insertion->fleet;
    const struct request *request =
        &fleet_riders(fleet)[insertion->rider].request;
    const struct taxi *chosen = &fleet_taxis(fleet)[taxi];
    const double now = fleet_now(fleet);
    struct host host = {.taxi = chosen,
                        .boarding =
                            fleet_settings(fleet)->values[SETTING_BOARDING]};

    if (!is_available(chosen)) {
        host.stops = chosen->plan.stops + chosen->plan.next;
        host.count = chosen->plan.count - chosen->plan.next;
    }
    if (now >= chosen->shift_end ||
        host.count >= 2 * MOST_RIDERS_A_SEAT *
                          smaller(chosen->room.passengers, MOST_ABOARD))
        return;
    for (uint32_t at = 0; at <= host.count; at++) {
        const double leaves = at > 0 ? leaves_before(&host, at) : now;
        struct pickup pickup = {.at = at};

        if (leaves > request->deadline ||
            RIDER_WEIGHT * (leaves - request->time) > insertion->cost)
            return;
        if (!fits_beside(request->load, load_before(&host, at), chosen->room))
            continue;
        pickup.drive =
            at > 0 ? fleet_carry(fleet, &host.stops[at - 1].at,
                                 &request->origin, load_before(&host, at))
                   : drive_at_once(insertion, chosen, drive);
        pickup.arrival = leaves + pickup.drive;
        try_pickup(insertion, &host, pickup);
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
