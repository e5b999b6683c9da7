/*
 * Shares the fleet among the districts by the square-root staffing rule: each
 * gets its load, and a margin in proportion to the square root of that load.
 * That root is the standard deviation of a count of requests.
 */
#include "config.h"

#include "policy/districts.h"

#include "base/order.h"

/* The rule's constants are DISTRICT_DRIVE and these, in standard deviations. */
#define SLACK 1.25 /* a district is short this far below its share, */
#define AMPLE 2.5  /* unless it is this far above its load */

/* No more are counted than taxis are free, so a backlog costs no time. */
static void count_waiting(struct districts *districts,
                          const struct fleet *fleet)
{
    const struct rider *riders = fleet_riders(fleet);
    uint32_t id = waiting_oldest(fleet);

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

/*
 * Forgetting scales a count and its time alike, which keeps their ratio. A busy
 * district thus follows the last half hour or so, and a quiet one far longer.
 */
static inline void set_load(struct district *district, double now,
                            double horizon)
{
    const double span = now - district->since;

    district->load = district->requests * horizon / span;
    district->root_load = sqrt(district->load);

    const double remembered = district->load + 1;
    if (district->requests > remembered) {
        district->since = now - span * remembered / district->requests;
        district->requests = remembered;
    }
    if (district->approaches.count > remembered) {
        district->approaches.seconds *= remembered / district->approaches.count;
        district->approaches.count = remembered;
    }
}

/* Sets each district's load, and gives the margin in standard deviations. */
static double weigh(struct districts *districts, double now)
{
    const double usual =
        districts->approaches.seconds / larger(districts->approaches.count, 1);
    double left = districts->taxis;
    double roots = 0;

    for (size_t i = 0; i < districts->in_demand_count; i++) {
        struct district *district = &districts->items[districts->in_demand[i]];

        set_load(district, now, lead_of(district, usual) + DISTRICT_DRIVE);
        left -= district->load + district->waiting;
        roots += district->root_load;
    }
    /* A handful of requests is no reason to move a large fleet. */
    return smaller(left, (double)districts->requests) / roots;
}

static inline uint32_t taxis_for(const struct district *district, double margin)
{
    const double taxis =
        larger(district->load + margin * district->root_load, 0);

    return (uint32_t)smaller(taxis + district->waiting + 0.5, UINT32_MAX - 1);
}

void share_out(struct districts *districts, const struct fleet *fleet)
{
    size_t kept = 0;

    count_waiting(districts, fleet);

    const double margin = weigh(districts, fleet_now(fleet));
    for (size_t i = 0; i < districts->in_demand_count; i++) {
        const uint32_t index = districts->in_demand[i];
        struct district *district = &districts->items[index];

        district->share = taxis_for(district, margin);
        district->least = taxis_for(district, smaller(margin - SLACK, AMPLE));
        district->in_demand =
            district->share > 0 || taxis_for(district, AMPLE) > 0;
        district->waiting = 0;
        if (district->in_demand)
            districts->in_demand[kept++] = index;
        update_spare(districts, fleet, district);
    }
    districts->in_demand_count = kept;
}
