#include "config.h"

#include "policy/reservations.h"

#include "base/memory.h"

#include <stdlib.h>

enum { CANDIDATES = 8 };
/* Against a second of empty driving. */
#define LATENESS_WEIGHT 4
/* A booking this far off counts half, since much will change before it. */
#define HALF_WEIGHT_AT (15.0 * MINUTE)

/* The cheapest few taxis for one booking. */
struct shortlist {
    struct search search;
    const struct position *ends;
    const struct taxi *taxis;
    const struct request *request;
    double now;
    struct candidate {
        uint32_t taxi;
        double cost, arrival;
    } best[CANDIDATES];
    size_t count;
};

static void consider(struct search *search, const struct entry *entry,
                     double drive)
{
    struct shortlist *list = (struct shortlist *)search;
    const struct request *request = list->request;
    const struct taxi *taxi = &list->taxis[entry->id];
    const double arrival = list->now + (list->ends[entry->id].delay + drive);
    const double cost =
        drive + LATENESS_WEIGHT * larger(arrival - request->time, 0);
    const double sets_off = larger(arrival, request->time) - drive;

    if (arrival > request->deadline || sets_off >= taxi->shift_end ||
        !fits_beside(request->load, (struct load){0}, taxi->room) ||
        (list->count == CANDIDATES && cost >= list->best[CANDIDATES - 1].cost))
        return;
    list->count += list->count < CANDIDATES;

    size_t at = list->count - 1;
    for (; at > 0 && cost < list->best[at - 1].cost; at--)
        list->best[at] = list->best[at - 1];
    list->best[at] = (struct candidate){entry->id, cost, arrival};
    if (list->count == CANDIDATES)
        search->reach = smaller(search->reach, list->best[CANDIDATES - 1].cost);
}

static void add_row(struct reservations *reservations,
                    const struct fleet *fleet, const struct taxi_set *taxis,
                    uint32_t rider)
{
    const struct request *request = &fleet_riders(fleet)[rider].request;
    const double now = fleet_now(fleet);
    const double time_left = larger(request->time - now, 0);
    struct graph *graph = &reservations->graph;
    struct shortlist list = {
        .search = {.at = request->origin,
                   .inbound = true,
                   .speed = fleet_speed(fleet),
                   .reach = request->deadline - now + 1e-6,
                   .tie_reach = INFINITY,
                   .tie_key = UINT32_MAX,
                   .visit = consider},
        .ends = reservations->ends,
        .taxis = fleet_taxis(fleet),
        .request = request,
        .now = now,
    };
    size_t arc = graph->first[graph->nodes];

    if (request->deadline >= now)
        taxi_set_search(taxis, &list.search);
    /* The last term decides who goes without, if any must: the later booking.
     */
    for (size_t i = 0; i < list.count; i++, arc++) {
        graph->arcs[arc] =
            (struct arc){list.best[i].taxi,
                         list.best[i].cost / (1 + time_left / HALF_WEIGHT_AT) +
                             LATENESS_WEIGHT * time_left};
        reservations->arrivals[arc] = list.best[i].arrival;
    }
    graph->first[++graph->nodes] = arc;
}

static void make_room(struct reservations *reservations, uint32_t taxis,
                      size_t count)
{
    if (!reservations->ends) {
        reservations->ends = allocate(taxis, sizeof *reservations->ends);
        reservations->earlier = allocate(taxis, sizeof *reservations->earlier);
        reservations->changed = allocate(taxis, sizeof *reservations->changed);
    }
    if (count < reservations->capacity)
        return;

    const size_t rows = reservations->capacity = 2 * count + 1;
    struct graph *graph = &reservations->graph;
    reservations->taxi_for = reallocate(reservations->taxi_for, rows,
                                        sizeof *reservations->taxi_for);
    reservations->chosen =
        reallocate(reservations->chosen, rows, sizeof *reservations->chosen);
    reservations->arrivals =
        reallocate(reservations->arrivals, rows * CANDIDATES,
                   sizeof *reservations->arrivals);
    graph->first = reallocate(graph->first, rows, sizeof *graph->first);
    graph->arcs =
        reallocate(graph->arcs, rows * CANDIDATES, sizeof *graph->arcs);
}

/* Frees every taxi, and indexes those on duty by where they will be free. */
static struct taxi_set *survey_taxis(struct reservations *reservations,
                                     struct fleet *fleet, uint32_t taxis)
{
    struct taxi_set *set = taxi_set_new(fleet);

    for (uint32_t i = 0; i < taxis; i++) {
        const struct taxi *taxi = &fleet_taxis(fleet)[i];

        reservations->earlier[i] = taxi->booking;
        fleet_reserve(fleet, i, NO_INDEX, 0);
        if (taxi->state == TAXI_OFF)
            continue;
        reservations->ends[i] = fleet_plan_end(fleet, i);
        taxi_set_add(set, i, &reservations->ends[i].spot);
    }
    return set;
}

static void reserve(struct reservations *reservations, struct fleet *fleet,
                    size_t row, uint32_t rider)
{
    const size_t arc = reservations->chosen[row];
    const double time = fleet_riders(fleet)[rider].request.time;

    reservations->taxi_for[row] =
        arc == UNMATCHED ? NO_INDEX : reservations->graph.arcs[arc].to;
    if (arc == UNMATCHED)
        return;
    fleet_reserve(fleet, reservations->taxi_for[row], rider,
                  larger(reservations->arrivals[arc], time));
    reservations->first_start =
        smaller(reservations->first_start,
                time - (reservations->arrivals[arc] - fleet_now(fleet)));
}

void reserve_taxis(struct reservations *reservations, struct fleet *fleet,
                   const uint32_t riders[], size_t count)
{
    const uint32_t taxis =
        (uint32_t)fleet_settings(fleet)->values[SETTING_TAXIS];
    struct graph *graph = &reservations->graph;

    make_room(reservations, taxis, count);

    struct taxi_set *set = survey_taxis(reservations, fleet, taxis);
    graph->nodes = 0;
    graph->first[0] = 0;
    for (size_t row = 0; row < count; row++)
        add_row(reservations, fleet, set, riders[row]);
    taxi_set_free(set);
    match_optimally(&reservations->matcher, graph, taxis, reservations->chosen);
    reservations->first_start = INFINITY;
    for (size_t row = 0; row < count; row++)
        reserve(reservations, fleet, row, riders[row]);
    reservations->changed_count = 0;
    for (uint32_t i = 0; i < taxis; i++)
        if (reservations->earlier[i] != NO_INDEX &&
            reservations->earlier[i] != fleet_taxis(fleet)[i].booking)
            reservations->changed[reservations->changed_count++] = i;
}

void reservations_free(struct reservations *reservations)
{
    free(reservations->taxi_for);
    free(reservations->changed);
    free(reservations->ends);
    free(reservations->earlier);
    free(reservations->arrivals);
    free(reservations->chosen);
    graph_free(&reservations->graph);
    matcher_free(&reservations->matcher);
}
