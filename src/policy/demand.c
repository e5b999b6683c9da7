/*
 * The fleet is shared among the districts by their recent requests. One that
 * falls well below its share gets the nearest taxi that is above another's.
 * Only requests set this going, so nothing moves once demand has ended.
 */
#include "config.h"

#include "policy/rules.h"

#include "base/memory.h"
#include "base/minheap.h"
#include "policy/districts.h"

#include <stdlib.h>

struct repositioning {
    struct districts districts;
    double review_at;
    struct minheap shortfalls; /* of a review */
};

static void *begin(struct fleet *fleet)
{
    struct repositioning *rule = allocate(1, sizeof *rule);

    districts_init(&rule->districts, fleet);
    return rule;
}

static void end(void *state)
{
    struct repositioning *rule = state;

    districts_free(&rule->districts);
    free(rule->shortfalls.items);
    free(rule);
}

struct nearest_spare {
    struct search search;
    const struct taxi *taxis;
    double now;
    uint32_t found; /* or NO_INDEX */
};

static void consider(struct search *search, const struct entry *entry,
                     double drive)
{
    struct nearest_spare *spare = (struct nearest_spare *)search;
    const bool is_nearer = drive < search->reach ||
                           (drive == search->reach && entry->id < spare->found);

    if (!is_nearer || spare->now + drive >= spare->taxis[entry->id].shift_end)
        return;
    spare->found = search->tie_key = entry->id;
    search->reach = search->tie_reach = drive;
}

static struct nearest_spare nearest_to(const struct fleet *fleet,
                                       struct spot spot)
{
    return (struct nearest_spare){
        .search = {.at = spot,
                   .inbound = true,
                   .speed = fleet_speed(fleet),
                   .reach = INFINITY,
                   .tie_reach = INFINITY,
                   .tie_key = UINT32_MAX,
                   .visit = consider},
        .taxis = fleet_taxis(fleet),
        .now = fleet_now(fleet),
        .found = NO_INDEX,
    };
}

static bool send_found(struct fleet *fleet, const struct nearest_spare *spare)
{
    const struct stop stand = {.kind = STOP_STAND, .at = spare->search.at};

    return spare->found != NO_INDEX &&
           fleet_assign(fleet, spare->found, &stand, 1) == ACCEPTED;
}

/* False if no spare taxi can get there. */
static bool send_spare(struct fleet *fleet, const struct districts *districts,
                       const struct district *district)
{
    struct nearest_spare spare = nearest_to(fleet, district->stand);

    taxi_set_search(districts->spares, &spare.search);
    return send_found(fleet, &spare);
}

/*
 * Where rides are shared, a district's count of taxis says little about its
 * free seats. A rider whom none could take shows that it has too few.
 */
static void send_any_idle(struct fleet *fleet, const struct rider *rider)
{
    struct nearest_spare idle = nearest_to(fleet, rider->request.origin);

    idle_search(fleet, &idle.search);
    send_found(fleet, &idle);
}

static void queue_if_short(struct repositioning *rule, uint32_t index)
{
    const struct district *district = &rule->districts.items[index];

    if (district->taxis < district->least)
        minheap_push(&rule->shortfalls,
                     (district->taxis + 1.0) / district->least, index);
}

/* Spare taxis may run out, so the emptiest district is served first. */
static void review(struct fleet *fleet, struct repositioning *rule)
{
    struct districts *districts = &rule->districts;

    share_out(districts, fleet);
    for (size_t i = 0; i < districts->in_demand_count; i++)
        queue_if_short(rule, districts->in_demand[i]);
    while (rule->shortfalls.count > 0) {
        const uint32_t index = (uint32_t)minheap_pop(&rule->shortfalls).value;

        if (send_spare(fleet, districts, &districts->items[index]))
            queue_if_short(rule, index);
    }
}

static void on_request(struct fleet *fleet, void *state, uint32_t id)
{
    struct repositioning *rule = state;
    struct districts *districts = &rule->districts;
    const struct rider *rider = &fleet_riders(fleet)[id];
    const double now = fleet_now(fleet);

    /* A rate takes time to show. */
    if (districts->requests == 0)
        rule->review_at = now + DISTRICT_DRIVE;

    const uint32_t index = note_request(districts, fleet, rider);
    if (now >= rule->review_at) {
        rule->review_at = now + DISTRICT_DRIVE;
        review(fleet, rule);
    }

    const struct district *district = &districts->items[index];
    const bool has_no_taxi = rider->state == RIDER_CALLING;
    if (has_no_taxi && fleet_shares_rides(fleet))
        send_any_idle(fleet, rider);
    else if (districts->spare_count > 0 &&
             district->taxis < district->least + has_no_taxi &&
             district->offered == NO_INDEX)
        send_spare(fleet, districts, district);
}

static void on_change(struct fleet *fleet, void *state, const struct taxi *taxi,
                      enum taxi_state before)
{
    struct repositioning *rule = state;

    (void)fleet;
    (void)before;
    note_taxi(&rule->districts, taxi);
}

const struct rule demand_rule = {
    .setting = SETTING_REPOSITION,
    .name = "demand",
    .assumption = "repositioning toward demand",
    .begin = begin,
    .end = end,
    .on_request = on_request,
    .on_change = on_change,
};
