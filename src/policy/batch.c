/* Matches all waiting riders and idle taxis at once, at each interval. */
#include "config.h"

#include "policy/rules.h"

#include "base/memory.h"
#include "base/order.h"
#include "policy/candidates.h"
#include "policy/matching.h"

#include <stdlib.h>

enum {
    CANDIDATES = 8,
    /* So few seekers get enough candidates for any matching. */
    EXACT_UP_TO = 16
};

/*
 * The seconds of driving that a wait is worth. More weight early on would turn
 * a rush hour into a queue in which everyone is late.
 */
static inline double worth_of_wait(double seconds)
{
    return seconds / 30 + larger(seconds - 15 * MINUTE, 0);
}

/*
 * The smaller side seeks among the larger, so a batch costs what it can match
 * and not what the backlog holds. Seekers are rows; candidates are columns.
 */
struct batch {
    double tick; /* the number of the last interval matched */
    bool due, taxis_seek;
    uint32_t *seekers, *candidates;
    uint32_t *column_of; /* by candidate's id; valid if `candidates` agrees */
    uint32_t column_count;

    size_t *chosen;
    struct graph graph;
    size_t seeker_capacity, column_capacity;
    struct matcher matcher;
};

static void list_seekers(const struct fleet *fleet, struct batch *batch)
{
    const size_t taxis = available_count(fleet);
    const size_t riders = waiting_count(fleet);

    batch->taxis_seek = taxis < riders;
    batch->graph.nodes = (uint32_t)(batch->taxis_seek ? taxis : riders);

    const size_t capacity = batch->seeker_capacity;
    RESERVE(batch->seekers, batch->seeker_capacity, batch->graph.nodes + 1U);
    if (batch->seeker_capacity != capacity) {
        const size_t arcs = batch->seeker_capacity * (EXACT_UP_TO + 1);

        batch->chosen = reallocate(batch->chosen, batch->seeker_capacity,
                                   sizeof *batch->chosen);
        batch->graph.first =
            reallocate(batch->graph.first, batch->seeker_capacity,
                       sizeof *batch->graph.first);
        batch->graph.arcs =
            reallocate(batch->graph.arcs, arcs, sizeof *batch->graph.arcs);

        batch->candidates =
            reallocate(batch->candidates, arcs, sizeof *batch->candidates);
    }

    uint32_t *next = batch->seekers;
    if (batch->taxis_seek)
        available_list(fleet, next);
    else
        for (uint32_t id = waiting_oldest(fleet); id != NO_INDEX;
             id = fleet_riders(fleet)[id].newer)
            *next++ = id;
}

static uint32_t column_for(struct batch *batch, uint32_t id)
{
    const size_t known = batch->column_capacity;

    RESERVE(batch->column_of, batch->column_capacity, (size_t)id + 1);
    for (size_t i = known; i < batch->column_capacity; i++)
        batch->column_of[i] = NO_INDEX;
    if (batch->column_of[id] >= batch->column_count ||
        batch->candidates[batch->column_of[id]] != id) {
        batch->column_of[id] = batch->column_count;
        batch->candidates[batch->column_count++] = id;
    }
    return batch->column_of[id];
}

static size_t shortlist(struct fleet *fleet, const struct batch *batch,
                        uint32_t seeker, struct match matches[], size_t most)
{
    return batch->taxis_seek
               ? best_riders(fleet, seeker, NEAREST_FIRST, matches, most)
               : best_taxis(fleet, seeker, NEAREST_FIRST, matches, most);
}

static void list_candidates(struct fleet *fleet, struct batch *batch)
{
    struct graph *graph = &batch->graph;
    /* Riders differ in age too, so a taxi needs more than its nearest few. */
    const size_t few = batch->taxis_seek ? EXACT_UP_TO : graph->nodes;
    const size_t most = graph->nodes <= EXACT_UP_TO ? few : CANDIDATES;
    const struct rider *riders = fleet_riders(fleet);
    const double now = fleet_now(fleet);
    size_t arcs = 0;

    batch->column_count = 0;
    graph->first[0] = 0;
    for (uint32_t row = 0; row < graph->nodes; row++) {
        const uint32_t seeker = batch->seekers[row];
        struct match matches[EXACT_UP_TO + 1];
        size_t count = shortlist(fleet, batch, seeker, matches, most);

        if (batch->taxis_seek && count == most)
            count +=
                best_riders(fleet, seeker, OLDEST_FIRST, &matches[count], 1);
        for (size_t i = 0; i < count; i++, arcs++) {
            const struct rider *rider =
                &riders[batch->taxis_seek ? matches[i].id : seeker];

            graph->arcs[arcs] = (struct arc){
                column_for(batch, matches[i].id),
                matches[i].drive - worth_of_wait(now - rider->request.time)};
        }
        graph->first[row + 1] = arcs;
    }
}

static void send(struct fleet *fleet, const struct batch *batch,
                 uint32_t seeker, uint32_t candidate)
{
    if (batch->taxis_seek)
        send_taxi(fleet, seeker, candidate);
    else
        send_taxi(fleet, candidate, seeker);
}

static void match_batch(struct fleet *fleet, void *state)
{
    struct batch *batch = state;
    const struct graph *graph = &batch->graph;

    batch->due = false;
    list_seekers(fleet, batch);
    list_candidates(fleet, batch);
    match_optimally(&batch->matcher, graph, batch->column_count, batch->chosen);
    for (uint32_t row = 0; row < graph->nodes; row++) {
        const size_t arc = batch->chosen[row];

        if (arc != UNMATCHED)
            send(fleet, batch, batch->seekers[row],
                 batch->candidates[graph->arcs[arc].to]);
    }

    /* In a crowd, seekers share their candidates; the losers look further. */
    for (uint32_t row = 0; row < graph->nodes; row++) {
        struct match match;

        if (batch->chosen[row] == UNMATCHED &&
            graph->first[row + 1] - graph->first[row] >= CANDIDATES &&
            shortlist(fleet, batch, batch->seekers[row], &match, 1))
            send(fleet, batch, batch->seekers[row], match.id);
    }
}

/* A batch leaves no possible pair, so only news calls for another. */
static void call_batch(struct fleet *fleet, struct batch *batch)
{
    if (batch->due)
        return;

    const double interval =
        fleet_settings(fleet)->values[SETTING_BATCH_INTERVAL];
    const double now = fleet_now(fleet);
    batch->due = true;
    batch->tick = larger(ceil(now / interval), batch->tick + 1);
    fleet_set_alarm(fleet, &batch_rule, larger(batch->tick * interval, now));
}

static void on_request(struct fleet *fleet, void *state, uint32_t rider)
{
    (void)rider;
    call_batch(fleet, state);
}

static void on_free_taxi(struct fleet *fleet, void *state,
                         const struct taxi *taxi)
{
    (void)taxi;
    if (waiting_count(fleet) > 0)
        call_batch(fleet, state);
}

static void *begin(struct fleet *fleet)
{
    struct batch *batch = allocate(1, sizeof *batch);

    (void)fleet;
    batch->tick = -1;
    return batch;
}

static void end(void *state)
{
    struct batch *batch = state;

    free(batch->seekers);
    free(batch->candidates);
    free(batch->column_of);
    free(batch->chosen);
    graph_free(&batch->graph);
    matcher_free(&batch->matcher);
    free(batch);
}

static const char *obstacle(const struct settings *settings)
{
    const double *values = settings->values;

    if (values[SETTING_BATCH_INTERVAL] <=
        smaller(values[SETTING_WITHIN], values[SETTING_PATIENCE]))
        return NULL;
    return "riders wait longer than that for the next batch; shorten "
           "--batch-interval";
}

const struct rule batch_rule = {
    .setting = SETTING_DISPATCH,
    .name = "batch",
    .assumption = "batch dispatch",
    .uses = UINT64_C(1) << SETTING_BATCH_INTERVAL,
    .begin = begin,
    .end = end,
    .on_request = on_request,
    .on_free_taxi = on_free_taxi,
    .on_alarm = match_batch,
    .obstacle = obstacle,
};
