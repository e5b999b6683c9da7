#include "config.h"

#include "policy/reservations.h"

#include "base/memory.h"

#include <stdlib.h>

enum { CANDIDATES = 8, ARCS_A_ROW = CANDIDATES + 1 };
/* Far off, or past so many, a booking with a good taxi seldom seeks another. */
#define FAR_OFF (20.0 * MINUTE)
enum { ALWAYS_SEARCHED = 100, SEARCHED_ONE_IN = 10 };
#define SOON (3.0 * MINUTE)
/* Against a second of empty driving. */
#define LATENESS_WEIGHT 4
/* A taxi with time to spare, up to a limit, is better left free for hails. */
#define SPARE_TIME_WEIGHT 0.5
#define MOST_SPARE_TIME (15.0 * MINUTE)
/* From this long before it, a booking with no taxi counts as running late. */
#define NEEDS_A_TAXI_BY (45.0 * MINUTE)
/* A booking this far off counts half, since much will change before it. */
#define HALF_WEIGHT_AT (15.0 * MINUTE)

/* The cheapest few taxis for one booking. */
struct shortlist {
    struct search search;
    const struct position *ends;
    const struct taxi *taxis;
    struct fleet *fleet;
    uint32_t rider;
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
        drive + LATENESS_WEIGHT * larger(arrival - request->time, 0) +
        SPARE_TIME_WEIGHT * clamp(request->time - arrival, 0, MOST_SPARE_TIME);
    const double sets_off = larger(arrival, request->time) - drive;

    if ((list->count == CANDIDATES &&
         cost >= list->best[CANDIDATES - 1].cost) ||
        arrival > request->deadline || sets_off >= taxi->shift_end ||
        !fits_in(request->load, taxi->room) ||
        !has_range_for(list->fleet, entry->id, list->rider))
        return;
    list->count += list->count < CANDIDATES;

    size_t at = list->count - 1;
    for (; at > 0 && cost < list->best[at - 1].cost; at--)
        list->best[at] = list->best[at - 1];
    list->best[at] = (struct candidate){entry->id, cost, arrival};
    if (list->count == CANDIDATES)
        search->reach = smaller(search->reach, list->best[CANDIDATES - 1].cost);
}

static struct shortlist empty_list(const struct reservations *reservations,
                                   struct fleet *fleet, uint32_t rider)
{
    const struct request *request = &fleet_riders(fleet)[rider].request;

    return (struct shortlist){
        .search = {.at = request->origin,
                   .inbound = true,
                   .speed = fleet_speed(fleet),
                   .reach = request->deadline - fleet_now(fleet) + 1e-6,
                   .tie_reach = INFINITY,
                   .tie_key = UINT32_MAX,
                   .visit = consider},
        .ends = reservations->ends,
        .taxis = fleet_taxis(fleet),
        .fleet = fleet,
        .rider = rider,
        .request = request,
        .now = fleet_now(fleet),
    };
}

/* The taxi that was reserved for it until this review, or NO_INDEX. */
static uint32_t last_taxi(const struct reservations *reservations,
                          uint32_t rider)
{
    if (rider >= reservations->holder_capacity)
        return NO_INDEX;

    const uint32_t taxi = reservations->holder[rider];
    return taxi != NO_INDEX && reservations->earlier[taxi] == rider ? taxi
                                                                    : NO_INDEX;
}

static void note_holder(struct reservations *reservations, uint32_t rider,
                        uint32_t taxi)
{
    size_t known = reservations->holder_capacity;

    RESERVE(reservations->holder, reservations->holder_capacity,
            (size_t)rider + 1);
    for (; known < reservations->holder_capacity; known++)
        reservations->holder[known] = NO_INDEX;
    reservations->holder[rider] = taxi;
}

/* Lists only the taxi that it had, if that is on time and need not go soon. */
static void try_last_taxi(struct shortlist *list, const struct fleet *fleet,
                          uint32_t taxi)
{
    const struct request *request = list->request;

    if (taxi == NO_INDEX || list->taxis[taxi].state == TAXI_OFF)
        return;

    const struct position *end = &list->ends[taxi];
    const double drive =
        fleet_drive(fleet, &end->spot, &request->origin).seconds;
    if (list->now + larger(end->delay, SOON) + drive <= request->time)
        consider(&list->search, &(struct entry){.id = taxi}, drive);
}

static void add_row(struct reservations *reservations, struct fleet *fleet,
                    const struct taxi_set *taxis, uint32_t rider)
{
    struct shortlist list = empty_list(reservations, fleet, rider);
    const double time_left = larger(list.request->time - list.now, 0);
    const double weight = 1 / (1 + time_left / HALF_WEIGHT_AT);
    struct graph *graph = &reservations->graph;
    size_t arc = graph->first[graph->nodes];

    if ((graph->nodes >= ALWAYS_SEARCHED || time_left > FAR_OFF) &&
        (rider + reservations->reviews) % SEARCHED_ONE_IN != 0)
        try_last_taxi(&list, fleet, last_taxi(reservations, rider));
    if (list.count == 0 && list.request->deadline >= list.now)
        taxi_set_search(taxis, &list.search);
    for (size_t i = 0; i < list.count; i++, arc++) {
        graph->arcs[arc] =
            (struct arc){list.best[i].taxi, weight * list.best[i].cost};
        reservations->arrivals[arc] = list.best[i].arrival;
    }
    /* A column of its own, past the taxis', stands for going without. */
    if (list.count > 0)
        graph->arcs[arc++] =
            (struct arc){taxi_count(fleet) + graph->nodes,
                         larger(LATENESS_WEIGHT * (NEEDS_A_TAXI_BY - time_left),
                                weight * list.best[list.count - 1].cost + 1)};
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
        reallocate(reservations->arrivals, rows * ARCS_A_ROW,
                   sizeof *reservations->arrivals);
    graph->first = reallocate(graph->first, rows, sizeof *graph->first);
    graph->arcs =
        reallocate(graph->arcs, rows * ARCS_A_ROW, sizeof *graph->arcs);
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

/* Bookings in one place share their candidates; the losers look further. */
static struct candidate look_further(const struct reservations *reservations,
                                     struct fleet *fleet,
                                     const struct taxi_set *spare,
                                     uint32_t rider)
{
    struct shortlist list = empty_list(reservations, fleet, rider);

    taxi_set_search(spare, &list.search);
    return list.count > 0 ? list.best[0] : (struct candidate){.taxi = NO_INDEX};
}

static struct candidate matched_with(const struct reservations *reservations,
                                     const struct fleet *fleet, size_t row)
{
    const size_t arc = reservations->chosen[row];

    if (arc == UNMATCHED ||
        reservations->graph.arcs[arc].to >= taxi_count(fleet))
        return (struct candidate){.taxi = NO_INDEX};
    return (struct candidate){.taxi = reservations->graph.arcs[arc].to,
                              .arrival = reservations->arrivals[arc]};
}

/* Takes the taxi out of the set, and returns it. */
static uint32_t reserve(struct reservations *reservations, struct fleet *fleet,
                        struct taxi_set *spare, uint32_t rider,
                        struct candidate chosen)
{
    const double time = fleet_riders(fleet)[rider].request.time;
    const double approach = chosen.arrival - fleet_now(fleet);

    if (chosen.taxi == NO_INDEX)
        return NO_INDEX;
    taxi_set_remove(spare, chosen.taxi, &reservations->ends[chosen.taxi].spot);
    note_holder(reservations, rider, chosen.taxi);
    fleet_reserve(fleet, chosen.taxi, rider, larger(chosen.arrival, time));
    reservations->longest_approach =
        larger(reservations->longest_approach, approach);
    reservations->first_start =
        smaller(reservations->first_start, time - approach);
    return chosen.taxi;
}

void reserve_taxis(struct reservations *reservations, struct fleet *fleet,
                   const uint32_t riders[], size_t count)
{
    const uint32_t taxis = taxi_count(fleet);
    struct graph *graph = &reservations->graph;

    make_room(reservations, taxis, count);

    struct taxi_set *set = survey_taxis(reservations, fleet, taxis);
    graph->nodes = 0;
    graph->first[0] = 0;
    for (size_t row = 0; row < count; row++)
        add_row(reservations, fleet, set, riders[row]);
    match_optimally(&reservations->matcher, graph, taxis + graph->nodes,
                    reservations->chosen);
    reservations->first_start = INFINITY;
    reservations->longest_approach = 0;
    for (size_t row = 0; row < count; row++)
        reservations->taxi_for[row] =
            reserve(reservations, fleet, set, riders[row],
                    matched_with(reservations, fleet, row));
    for (size_t row = 0; row < count; row++)
        if (reservations->taxi_for[row] == NO_INDEX &&
            graph->first[row + 1] - graph->first[row] == ARCS_A_ROW)
            reservations->taxi_for[row] =
                reserve(reservations, fleet, set, riders[row],
                        look_further(reservations, fleet, set, riders[row]));
    taxi_set_free(set);
    reservations->reviews++;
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
    free(reservations->holder);
    free(reservations->arrivals);
    free(reservations->chosen);
    graph_free(&reservations->graph);
    matcher_free(&reservations->matcher);
}
