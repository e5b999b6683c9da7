/*
 * A district's surplus says, in standard deviations, how far its supply of
 * taxis exceeds the requests that its recent past predicts. After a request in
 * an undersupplied district, a taxi comes from one that can better spare it.
 * Nothing here looks ahead: not at requests, and not at how long rides last.
 */
#include "config.h"

#include "policy/rules.h"

#include "base/memory.h"
#include "base/order.h"

#include <stdlib.h>

#define MEMORY (30.0 * MINUTE) /* over which recent requests fade */
#define USUAL_WEIGHT 0.8    /* a lull counts as this much of the day's rate */
#define LEAD_WEIGHT 0.1     /* of each new arrival in a district's lead */
#define RESERVE_TIME 200    /* seconds of demand wanted beyond two leads */
#define AMPLE_SURPLUS 3     /* enough, so that no more counts */
#define AMPLE_STOCK 0.15    /* parked, against the requests of one lead */
#define ADEQUATE 1.5        /* enough, given that stock */
#define WORTHWHILE_GAIN 0.7 /* of surplus, for a move */
#define DRIVE_PER_GAIN 1000 /* seconds that a unit of surplus is worth */
#define RETRY_AFTER MINUTE  /* when no district could spare a taxi */
enum { MOVES_PER_REQUEST = 2 };

struct district {
    double recent, usual; /* requests, fading over MEMORY and over a day */
    double noted_at, retry_at;
    double lead; /* how long taxis bound for here take to come */
    /* Square roots of the requests expected over one lead, and to be safe. */
    double root_least, root_wanted;
    uint32_t supply; /* taxis parked here or bound for here */
    uint32_t parked;
    uint32_t first_parked; /* or NO_INDEX */
    uint32_t donor_slot;   /* if one is parked */
};

/* A district with a parked taxi. Packed, since every move looks at them all. */
struct donor {
    struct point point; /* of its first parked taxi */
    float surplus;      /* without that taxi */
    uint32_t district;
};

/* Where a taxi counts, and its place in that district's list if parked. */
struct member {
    uint32_t district, previous, next;
    struct point point;
};

struct districts {
    struct keymap index;
    struct district *items;
    size_t capacity;
    struct donor *donors;
    uint32_t donor_count, next_stale;
    struct member *members;
    double start, rescale_at, recent_to_rate, usual_to_rate;
};

static void *begin(struct fleet *fleet)
{
    struct districts *districts = allocate(1, sizeof *districts);
    const size_t taxis = (size_t)fleet_settings(fleet)->values[SETTING_TAXIS];

    districts->donors = allocate(taxis, sizeof *districts->donors);
    districts->members = allocate(taxis, sizeof *districts->members);
    districts->start = fleet_start(fleet);
    return districts;
}

static void end(void *state)
{
    struct districts *districts = state;

    free(districts->index.slots);
    free(districts->items);
    free(districts->donors);
    free(districts->members);
    free(districts);
}

static inline uint32_t district_at(const struct fleet *fleet,
                                   struct districts *districts,
                                   const struct spot *spot)
{
    const uint32_t known = districts->index.count;
    const uint32_t index =
        keymap_add(&districts->index, fleet_district(fleet, spot));

    if (index == known) {
        RESERVE(districts->items, districts->capacity, known + 1U);
        districts->items[index] =
            (struct district){.lead = 10 * MINUTE, .first_parked = NO_INDEX};
    }
    return index;
}

/* The square root makes a Poisson count nearly normal, with deviation 1/2. */
static inline double surplus(uint32_t supply, double root_demand)
{
    return 2 * (sqrt(supply + 1.0) - root_demand);
}

static inline void update_donor(struct districts *districts, uint32_t index)
{
    const struct district *district = &districts->items[index];

    if (district->first_parked != NO_INDEX)
        districts->donors[district->donor_slot] = (struct donor){
            districts->members[district->first_parked].point,
            (float)smaller(surplus(district->supply - 1, district->root_wanted),
                           AMPLE_SURPLUS),
            index};
}

static inline void park(struct districts *districts, const struct taxi *taxi)
{
    struct member *member = &districts->members[taxi->index];
    struct district *district = &districts->items[member->district];

    *member = (struct member){member->district, NO_INDEX,
                              district->first_parked, taxi->spot.point};
    district->first_parked = taxi->index;
    district->parked++;
    if (member->next != NO_INDEX)
        districts->members[member->next].previous = taxi->index;
    else
        district->donor_slot = districts->donor_count++;
}

static inline void unpark(struct districts *districts,
                          const struct member *member)
{
    struct district *district = &districts->items[member->district];

    if (member->previous == NO_INDEX)
        district->first_parked = member->next;
    else
        districts->members[member->previous].next = member->next;
    if (member->next != NO_INDEX)
        districts->members[member->next].previous = member->previous;
    if (--district->parked > 0)
        return;

    const struct donor last = districts->donors[--districts->donor_count];
    districts->donors[district->donor_slot] = last;
    districts->items[last.district].donor_slot = district->donor_slot;
}

static inline const struct spot *destination(const struct taxi *taxi)
{
    return stop_spot(taxi->fleet, &taxi->plan.stops[taxi->plan.count - 1]);
}

static inline void note_lead(struct district *district, const struct taxi *taxi)
{
    const struct fleet *fleet = taxi->fleet;
    double expected = taxi->leg.end - fleet_now(fleet);

    if (taxi->state == TAXI_PICKUP)
        expected +=
            fleet_drive(fleet, &taxi->leg.to, destination(taxi)).seconds;
    district->lead +=
        (smaller(expected, 2 * HOUR) - district->lead) * LEAD_WEIGHT;
}

static void on_change(struct fleet *fleet, void *state, const struct taxi *taxi,
                      enum taxi_state before)
{
    struct districts *districts = state;
    struct member *member = &districts->members[taxi->index];
    const bool sets_off =
        taxi->state == TAXI_PICKUP || taxi->state == TAXI_REPOSITION;

    if (taxi->state == TAXI_OCCUPIED)
        return;
    if (before == TAXI_IDLE)
        unpark(districts, member);
    if (before != TAXI_OFF && (sets_off || taxi->state == TAXI_OFF)) {
        districts->items[member->district].supply--;
        update_donor(districts, member->district);
    }
    if (taxi->state == TAXI_OFF)
        return;
    if (sets_off || before == TAXI_OFF) {
        member->district = district_at(
            fleet, districts, sets_off ? destination(taxi) : &taxi->spot);
        districts->items[member->district].supply++;
    }
    if (sets_off)
        note_lead(&districts->items[member->district], taxi);
    else
        park(districts, taxi);
    update_donor(districts, member->district);
}

/* About exp(-x), and far cheaper. */
static inline double fade(double x)
{
    return 1 / (1 + x * (1 + x / 2));
}

static void update_demand(struct districts *districts, uint32_t index,
                          double now, double requests)
{
    struct district *district = &districts->items[index];
    const double age = now - district->noted_at;

    /* Early in a run, the sums have had less time to grow. */
    if (now >= districts->rescale_at) {
        const double seen = now - districts->start + 5 * MINUTE;

        districts->recent_to_rate = 1 / (MEMORY * (1 - fade(seen / MEMORY)));
        districts->usual_to_rate =
            USUAL_WEIGHT / (DAY * (1 - fade(seen / DAY)));
        districts->rescale_at = now + seen / 50;
    }
    district->recent = district->recent * fade(age * (1 / MEMORY)) + requests;
    district->usual = district->usual * fade(age * (1.0 / DAY)) + requests;
    district->noted_at = now;

    const double rate = larger(district->recent * districts->recent_to_rate,
                               district->usual * districts->usual_to_rate);
    district->root_least = sqrt(rate * district->lead);
    district->root_wanted = sqrt(rate * (2 * district->lead + RESERVE_TIME));
    update_donor(districts, index);
}

static bool summon(struct fleet *fleet, struct districts *districts,
                   struct spot stand, double shortfall)
{
    const double now = fleet_now(fleet);
    const double speed = fleet_speed(fleet);
    const struct taxi *best = NULL;
    double best_gain = WORTHWHILE_GAIN;

    /* Demand fades without requests too; donors take turns to notice. */
    if (districts->donor_count > 0)
        update_demand(
            districts,
            districts->donors[districts->next_stale++ % districts->donor_count]
                .district,
            now, 0);
    for (const struct donor *donor = districts->donors;
         donor < districts->donors + districts->donor_count; donor++) {
        const double range = (donor->surplus + (shortfall - best_gain)) *
                             (DRIVE_PER_GAIN * speed);
        const double x = donor->point.x - stand.point.x;
        const double y = donor->point.y - stand.point.y;

        if (x * x + y * y >= range * fabs(range))
            continue;

        const struct taxi *taxi =
            &fleet_taxis(fleet)[districts->items[donor->district].first_parked];
        const double drive = fleet_drive(fleet, &taxi->spot, &stand).seconds;
        const double gain = donor->surplus + shortfall - drive / DRIVE_PER_GAIN;
        if (gain > best_gain && now + drive < taxi->shift_end) {
            best_gain = gain;

            best = taxi;
        }
    }
    return best &&
           fleet_assign(fleet, best->index,
                        &(struct stop){.kind = STOP_STAND, .stand = stand},
                        1) == ACCEPTED;
}

static inline bool is_well_supplied(const struct district *district)
{
    const double demand = district->root_least * district->root_least;
    const bool stocked = district->parked >= 2 + AMPLE_STOCK * demand;

    return surplus(district->supply, district->root_least) >=
           (stocked ? ADEQUATE : AMPLE_SURPLUS);
}

static void on_request(struct fleet *fleet, void *state, uint32_t rider)
{
    struct districts *districts = state;
    const struct spot *origin = &fleet_riders(fleet)[rider].request.origin;
    const uint32_t index = district_at(fleet, districts, origin);
    struct district *district = &districts->items[index];
    const double now = fleet_now(fleet);

    update_demand(districts, index, now, 1);
    for (int moves = 0; moves < MOVES_PER_REQUEST && now >= district->retry_at;
         moves++) {
        if (is_well_supplied(district))
            return;
        if (!summon(fleet, districts, *origin,
                    -surplus(district->supply, district->root_wanted)))
            district->retry_at = now + RETRY_AFTER;
    }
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
