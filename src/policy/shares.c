/*
 * Shares the fleet among the districts by the square-root staffing rule: each
 * gets its load, and a margin in proportion to the square root of that load.
 */
#include "config.h"

#include "policy/districts.h"

#include "base/order.h"
#include "travel/travel.h"

/* No more are counted than taxis are free, so a backlog costs no time. */
static void count_waiting(struct districts *districts,
                          const struct fleet *fleet)
{
    const struct rider *riders = fleet_riders(fleet);
    uint32_t id = waiting_oldest(fleet);

    for (size_t i = 0; i < districts->in_demand_count; i++)
        districts->items[districts->in_demand[i]].waiting = 0;
    for (size_t left = available_count(fleet); left > 0 && id != NO_INDEX;
         left--) {
        const uint32_t index = district_of_rider(districts, fleet, &riders[id]);

        districts->items[index].waiting++;
        id = riders[id].newer;
    }
}

/* The city's mean counts as one approach, for districts with few or none. */
static inline double lead_of(const struct district *district, double usual)
{
    return (district->approaches.seconds + usual) /
           (district->approaches.count + 1);
}

/* Sets each district's load, and gives the margin for each unit of its root. */
static double weigh(struct districts *districts, double now)
{
    const double span = larger(
        now - districts->calls[districts->oldest_call].time, DISTRICT_DRIVE);
    const double usual =
        districts->approaches.seconds / larger(districts->approaches.count, 1);
    double left = districts->taxis;
    double roots = 0;

    for (size_t i = 0; i < districts->in_demand_count; i++) {
        struct district *district = &districts->items[districts->in_demand[i]];
        const double horizon = lead_of(district, usual) + DISTRICT_DRIVE;

        district->load = district->requests * horizon / span;
        district->root_load = sqrt(district->load);
        left -= district->load + district->waiting;
        roots += district->root_load;
    }
    /* A handful of requests is no reason to move a large fleet. */
    left = smaller(left, (double)districts->call_count);
    return left / roots;
}

static inline uint32_t taxis_for(const struct district *district, double margin)
{
    const double taxis = district->load + margin * district->root_load;

    return (uint32_t)clamp(taxis + district->waiting + 0.5, 0, UINT32_MAX);
}

void share_out(struct districts *districts, const struct fleet *fleet,
               double margin_kept)
{
    size_t kept = 0;

    count_waiting(districts, fleet);

    const double margin = weigh(districts, fleet_now(fleet));
    for (size_t i = 0; i < districts->in_demand_count; i++) {
        const uint32_t index = districts->in_demand[i];
        struct district *district = &districts->items[index];

        district->share = taxis_for(district, margin);
        district->least =
            taxis_for(district, smaller(margin_kept * margin, margin));
        update_spare(districts, fleet, district);
        district->in_demand = district->requests + district->waiting > 0;
        if (district->in_demand)
            districts->in_demand[kept++] = index;
    }
    districts->in_demand_count = kept;
}
