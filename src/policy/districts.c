/* Counts taxis and requests by district, at a constant cost for each change. */
#include "config.h"

#include "policy/districts.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>

/* How a taxi is counted. */
struct member {
    uint32_t district; /* or NO_INDEX */
    bool is_parked;
    uint32_t earlier, later; /* among its district's parked taxis */
    struct spot end;         /* of its plan */
};

void districts_init(struct districts *districts, struct fleet *fleet)
{
    const uint32_t size = taxi_count(fleet);

    *districts = (struct districts){
        .members = allocate(size, sizeof *districts->members),
        .spares = taxi_set_new(fleet),
    };
    for (uint32_t i = 0; i < size; i++)
        districts->members[i].district = NO_INDEX;
    fleet_prefetch_with_taxis(fleet, districts->members,
                              sizeof *districts->members);
}

void districts_free(struct districts *districts)
{
    free(districts->index.slots);
    free(districts->items);
    free(districts->members);
    taxi_set_free(districts->spares);
    free(districts->in_demand);
}

static inline uint32_t district_at(struct districts *districts,
                                   const struct fleet *fleet,
                                   const struct spot *spot)
{
    const uint32_t known = districts->index.count;
    const uint32_t index =
        keymap_add(&districts->index, fleet_district(fleet, spot));

    if (index == known) {
        RESERVE(districts->items, districts->capacity, known + 1U);
        districts->items[index] = (struct district){.first_parked = NO_INDEX,
                                                    .last_parked = NO_INDEX,
                                                    .offered = NO_INDEX};
    }
    return index;
}

uint32_t district_of_rider(struct districts *districts,
                           const struct fleet *fleet, const struct rider *rider)
{
    const uint32_t index =
        district_at(districts, fleet, &rider->request.origin);
    struct district *district = &districts->items[index];

    district->stand = rider->request.origin;
    if (!district->in_demand) {
        district->in_demand = true;
        RESERVE(districts->in_demand, districts->in_demand_capacity,
                districts->in_demand_count + 1);
        districts->in_demand[districts->in_demand_count++] = index;
    }
    return index;
}

uint32_t note_request(struct districts *districts, const struct fleet *fleet,
                      const struct rider *rider)
{
    const uint32_t index = district_of_rider(districts, fleet, rider);
    struct district *district = &districts->items[index];

    if (districts->requests++ == 0)
        districts->first_request = rider->request.time;
    if (district->requests == 0)
        district->since = districts->first_request;
    district->requests++;
    return index;
}

void offer_spare(struct districts *districts, const struct fleet *fleet,
                 struct district *district, uint32_t taxi)
{
    if (district->offered != NO_INDEX) {
        taxi_set_remove(districts->spares, district->offered,
                        &district->offered_at);
        districts->spare_count--;
    }
    district->offered = taxi;
    if (taxi != NO_INDEX) {
        district->offered_at = fleet_taxis(fleet)[taxi].spot;
        taxi_set_add(districts->spares, taxi, &district->offered_at);
        districts->spare_count++;
    }
}

static inline void park(struct districts *districts, uint32_t taxi)
{
    struct member *member = &districts->members[taxi];
    struct district *district = &districts->items[member->district];

    member->is_parked = true;
    member->earlier = district->last_parked;
    member->later = NO_INDEX;
    if (member->earlier == NO_INDEX)
        district->first_parked = taxi;
    else
        districts->members[member->earlier].later = taxi;
    district->last_parked = taxi;
}

static inline void unpark(struct districts *districts, struct member *member)
{
    struct district *district = &districts->items[member->district];

    member->is_parked = false;
    if (member->earlier == NO_INDEX)
        district->first_parked = member->later;
    else
        districts->members[member->earlier].later = member->later;
    if (member->later == NO_INDEX)
        district->last_parked = member->earlier;
    else
        districts->members[member->later].earlier = member->earlier;
}

static inline void add_approach(struct approaches *approaches, double seconds)
{
    approaches->count++;
    approaches->seconds += seconds;
}

/* By the travel model, since nobody knows how long a ride will really last. */
static inline double time_to_finish(const struct taxi *taxi)
{
    const struct plan *plan = &taxi->plan;
    const struct spot *from = &taxi->spot;
    uint32_t next = plan->next;
    double seconds = 0;

    if (next < plan->count && isfinite(taxi->leg.end)) {
        seconds = taxi->leg.end - fleet_now(taxi->fleet);
        from = &taxi->leg.to;
        next++;
    }
    for (; next < plan->count; next++) {
        const struct spot *to = &plan->stops[next].at;

        seconds += fleet_drive(taxi->fleet, from, to).seconds;
        from = to;
    }
    return seconds;
}

/* A taxi whose shift ends on the way is of no use where it is going. */
static inline void join(struct districts *districts, const struct taxi *taxi,
                        const struct spot *end)
{
    struct member *member = &districts->members[taxi->index];
    const double approach = time_to_finish(taxi);

    if (fleet_now(taxi->fleet) + approach >= taxi->shift_end)
        return;
    member->district = district_at(districts, taxi->fleet, end);
    member->end = *end;
    districts->items[member->district].taxis++;
    districts->taxis++;
    if (taxi->state == TAXI_IDLE)
        return;
    add_approach(&districts->items[member->district].approaches, approach);
    add_approach(&districts->approaches, approach);
}

static inline void leave(struct districts *districts, struct member *member)
{
    assert(districts->items[member->district].taxis > 0);
    districts->items[member->district].taxis--;
    districts->taxis--;
    member->district = NO_INDEX;
}

static inline bool is_same_spot(const struct spot *a, const struct spot *b)
{
    return a->point.x == b->point.x && a->point.y == b->point.y &&
           a->node == b->node;
}

void note_taxi(struct districts *districts, const struct taxi *taxi)
{
    const struct fleet *fleet = taxi->fleet;
    const struct plan *plan = &taxi->plan;
    const bool on_duty =
        taxi->state != TAXI_OFF && !is_away_charging(taxi) &&
        !(taxi->state == TAXI_IDLE && must_charge(fleet, taxi->index));
    const struct spot *end = plan->next < plan->count
                                 ? &plan->stops[plan->count - 1].at
                                 : &taxi->spot;
    struct member *member = &districts->members[taxi->index];
    const uint32_t before = member->district;

    if (before != NO_INDEX &&
        (member->is_parked || !on_duty || !is_same_spot(end, &member->end))) {
        if (member->is_parked)
            unpark(districts, member);
        leave(districts, member);
        update_spare(districts, fleet, &districts->items[before]);
    }
    if (member->district == NO_INDEX && on_duty)
        join(districts, taxi, end);
    if (member->district == NO_INDEX)
        return;
    if (taxi->state == TAXI_IDLE)
        park(districts, taxi->index);
    update_spare(districts, fleet, &districts->items[member->district]);
}
