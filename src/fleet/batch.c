/* Matches all waiting riders and idle taxis at once, at each interval. */
#include "config.h"

#include "fleet/dispatch.h"

#include "base/memory.h"
#include "base/order.h"
#include "fleet/matching.h"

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
    ts_process process;
    double tick; /* the number of the last interval matched */
    bool due, taxis_seek;
    uint32_t *seekers, *candidates;
    uint32_t *column_of; /* by candidate's id; valid if `candidates` agrees */
    uint32_t column_count;
    double *drives;
    size_t *chosen;
    struct graph graph;
    size_t seeker_capacity, column_capacity;
    struct matcher matcher;
};

static void list_seekers(const struct fleet *fleet, struct batch *batch)
{
    const struct waiting_pool *waiting = &fleet->waiting;
    const size_t taxis = fleet->idle.parked.count + fleet->idle.moving.count;

    batch->taxis_seek = taxis < waiting->places.count;
    batch->graph.nodes =
        (uint32_t)(batch->taxis_seek ? taxis : waiting->places.count);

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
        batch->drives = reallocate(batch->drives, arcs, sizeof *batch->drives);
        batch->candidates =
            reallocate(batch->candidates, arcs, sizeof *batch->candidates);
    }

    uint32_t *next = batch->seekers;
    if (batch->taxis_seek)
        locator_list(&fleet->idle.moving,
                     locator_list(&fleet->idle.parked, next));
    else
        for (uint32_t id = waiting->oldest; id != NO_INDEX;
             id = waiting->riders[id].newer)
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
    return batch->taxis_seek ? best_riders(fleet, &fleet->taxis[seeker],
                                           NEAREST_FIRST, matches, most)
                             : best_taxis(fleet, &fleet->waiting.riders[seeker],
                                          NEAREST_FIRST, matches, most);
}

static void list_candidates(struct fleet *fleet, struct batch *batch)
{
    struct graph *graph = &batch->graph;
    /* Riders differ in age too, so a taxi needs more than its nearest few. */
    const size_t few = batch->taxis_seek ? EXACT_UP_TO : graph->nodes;
    const size_t most = graph->nodes <= EXACT_UP_TO ? few : CANDIDATES;
    size_t arcs = 0;

    batch->column_count = 0;
    graph->first[0] = 0;
    for (uint32_t row = 0; row < graph->nodes; row++) {
        const uint32_t seeker = batch->seekers[row];
        struct match matches[EXACT_UP_TO + 1];
        size_t count = shortlist(fleet, batch, seeker, matches, most);

        if (batch->taxis_seek && count == most)
            count += best_riders(fleet, &fleet->taxis[seeker], OLDEST_FIRST,
                                 &matches[count], 1);
        for (size_t i = 0; i < count; i++, arcs++) {
            const struct rider *rider =
                &fleet->waiting
                     .riders[batch->taxis_seek ? matches[i].id : seeker];

            batch->drives[arcs] = matches[i].drive;
            graph->arcs[arcs] = (struct arc){
                column_for(batch, matches[i].id),
                matches[i].drive -
                    worth_of_wait(ts_now(fleet->sim) - rider->request.time)};
        }
        graph->first[row + 1] = arcs;
    }
}

static void send(struct fleet *fleet, const struct batch *batch,
                 uint32_t seeker, uint32_t candidate, double drive)
{
    struct taxi *taxi = &fleet->taxis[batch->taxis_seek ? seeker : candidate];

    idle_remove(taxi);
    taxi_fetch(taxi,
               waiting_remove(fleet, batch->taxis_seek ? candidate : seeker),
               drive);
}

static void match_batch(struct fleet *fleet, struct batch *batch)
{
    const struct graph *graph = &batch->graph;

    waiting_expire(fleet, false);
    list_seekers(fleet, batch);
    list_candidates(fleet, batch);
    match_optimally(&batch->matcher, graph, batch->column_count, batch->chosen);
    for (uint32_t row = 0; row < graph->nodes; row++) {
        const size_t arc = batch->chosen[row];

        if (arc != UNMATCHED)
            send(fleet, batch, batch->seekers[row],
                 batch->candidates[graph->arcs[arc].to], batch->drives[arc]);
    }

    /* In a crowd, seekers share their candidates; the losers look further. */
    for (uint32_t row = 0; row < graph->nodes; row++) {
        struct match match;

        if (batch->chosen[row] == UNMATCHED &&
            graph->first[row + 1] - graph->first[row] >= CANDIDATES &&
            shortlist(fleet, batch, batch->seekers[row], &match, 1))
            send(fleet, batch, batch->seekers[row], match.id, match.drive);
    }
}

/* A batch leaves no possible pair, so this sleeps until there is news. */
static void dispatcher(ts_sim *sim, void *arg)
{
    struct fleet *fleet = arg;
    struct batch *batch = fleet->rule_state;

    for (;;) {
        batch->due = false;
        match_batch(fleet, batch);
        ts_hold(sim, INFINITY);
    }
}

static struct match call_batch(struct fleet *fleet)
{
    struct batch *batch = fleet->rule_state;
    const double interval = fleet->settings.batch_interval;
    const double now = ts_now(fleet->sim);

    if (!batch->due) {
        batch->due = true;
        batch->tick = larger(ceil(now / interval), batch->tick + 1);
        ts_reschedule(batch->process, larger(batch->tick * interval, now));
    }
    return NO_MATCH;
}

static struct match find_taxi(struct fleet *fleet, const struct rider *rider)
{
    (void)rider;
    return call_batch(fleet);
}

static struct match find_rider(struct fleet *fleet, const struct taxi *taxi)
{
    (void)taxi;
    return fleet->waiting.places.count > 0 ? call_batch(fleet) : NO_MATCH;
}

static void begin(struct fleet *fleet)
{
    struct batch *batch = allocate(1, sizeof *batch);

    batch->tick = -1;
    batch->process =
        ts_spawn(fleet->sim, INFINITY, RANK_BATCH, dispatcher, fleet);
    fleet->rule_state = batch;
}

static void end(struct fleet *fleet)
{
    struct batch *batch = fleet->rule_state;

    free(batch->seekers);
    free(batch->candidates);
    free(batch->column_of);
    free(batch->drives);
    free(batch->chosen);
    graph_free(&batch->graph);
    matcher_free(&batch->matcher);
    free(batch);
}

const struct dispatch_rule batch_rule = {
    .find_taxi = find_taxi,
    .find_rider = find_rider,
    .begin = begin,
    .end = end,
};
