/*
 * A district's comfort says, in standard deviations, how far its supply of
 * taxis exceeds the requests that its recent past predicts. After a request in
 * an uncomfortable district, a taxi comes from one that can better spare it.
 * Nothing here looks ahead: not at requests, and not at how long rides last.
 */
#include "config.h"

#include "fleet/reposition.h"

#include "base/memory.h"
#include "base/order.h"

#include <stdlib.h>

#define MEMORY (30.0 * MINUTE) /* over which recent requests fade */
#define USUAL_WEIGHT 0.8    /* a lull counts as this much of the day's rate */
#define LEAD_WEIGHT 0.1     /* of each new arrival in a district's lead */
#define RESERVE_TIME 200    /* seconds of demand wanted beyond two leads */
#define COMFORTABLE 3       /* enough, so that no more counts */
#define AMPLE_STOCK 0.15    /* parked, against the requests of one lead */
#define ADEQUATE 1.5        /* enough, given that stock */
#define WORTHWHILE_GAIN 0.7 /* of comfort, for a move */
#define DRIVE_PER_GAIN 1000 /* seconds that a unit of comfort is worth */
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
    float comfort;      /* without that taxi */
    uint32_t district;
};

/* Where a taxi counts, and its place in that district's list if parked. */
struct posting {
    uint32_t district, previous, next;
    struct point point;
};

struct districts {
    struct keymap index;
    double per_unit;  /* in a plane, districts are squares */
    uint32_t *hub_of; /* in a network, they gather round hubs */
    struct district *items;
    size_t capacity;
    struct donor *donors;
    uint32_t donor_count, next_stale;
    struct posting *postings;
    double start, rescale_at, recent_to_rate, usual_to_rate;
};

static uint32_t *choose_hubs(const struct network *network, double radius)
{
    uint32_t *hub_of = allocate(network->nodes, sizeof *hub_of);

    for (uint32_t hub = 0; hub < network->nodes; hub++) {
        if (hub_of[hub])
            continue;
        hub_of[hub] = hub + 1;
        for (uint32_t i = hub + 1; i < network->nodes; i++)
            if (!hub_of[i] && network_time(network, hub, i) <= radius &&
                network_time(network, i, hub) <= radius)
                hub_of[i] = hub + 1;
    }
    return hub_of;
}

struct districts *districts_new(const struct fleet *fleet)
{
    struct districts *districts = allocate(1, sizeof *districts);
    const double drive = clamp(fleet->settings.within, 2 * MINUTE, 15 * MINUTE);

    districts->per_unit = 1 / (drive * fleet->space.usual_speed);
    if (fleet->space.kind == SPACE_NETWORK)
        districts->hub_of = choose_hubs(&fleet->space.network, drive / 2);
    districts->donors =
        allocate(fleet->settings.taxis, sizeof *districts->donors);
    districts->postings =
        allocate(fleet->settings.taxis, sizeof *districts->postings);
    districts->start = fleet->scenario->start;
    return districts;
}

void districts_free(struct districts *districts)
{
    if (!districts)
        return;
    free(districts->index.slots);
    free(districts->hub_of);
    free(districts->items);
    free(districts->donors);
    free(districts->postings);
    free(districts);
}

static inline uint32_t district_at(struct districts *districts,
                                   struct spot spot)
{
    const double middle = 0x1p31; /* keeps the column and row positive */
    const uint64_t column =
        (uint64_t)(int64_t)(spot.point.x * districts->per_unit + middle);
    const uint64_t row =
        (uint64_t)(int64_t)(spot.point.y * districts->per_unit + middle);
    const uint32_t known = districts->index.count;
    const uint32_t index = keymap_add(
        &districts->index,
        districts->hub_of ? districts->hub_of[spot.node] : column << 32 ^ row);

    if (index == known) {
        RESERVE(districts->items, districts->capacity, known + 1U);
        districts->items[index] =
            (struct district){.lead = 10 * MINUTE, .first_parked = NO_INDEX};
    }
    return index;
}

/* The square root makes a Poisson count nearly normal, with deviation 1/2. */
static inline double comfort(uint32_t supply, double root_demand)
{
    return 2 * (sqrt(supply + 1.0) - root_demand);
}

static inline void update_donor(struct districts *districts, uint32_t index)
{
    const struct district *district = &districts->items[index];

    if (district->first_parked != NO_INDEX)
        districts->donors[district->donor_slot] = (struct donor){
            districts->postings[district->first_parked].point,
            (float)smaller(comfort(district->supply - 1, district->root_wanted),
                           COMFORTABLE),
            index};
}

static inline void park(struct districts *districts, const struct taxi *taxi)
{
    struct posting *posting = &districts->postings[taxi->index];
    struct district *district = &districts->items[posting->district];

    *posting = (struct posting){posting->district, NO_INDEX,
                                district->first_parked, taxi->spot.point};
    district->first_parked = taxi->index;
    district->parked++;
    if (posting->next != NO_INDEX)
        districts->postings[posting->next].previous = taxi->index;
    else
        district->donor_slot = districts->donor_count++;
}

static inline void unpark(struct districts *districts,
                          const struct posting *posting)
{
    struct district *district = &districts->items[posting->district];

    *(posting->previous == NO_INDEX
          ? &district->first_parked
          : &districts->postings[posting->previous].next) = posting->next;
    if (posting->next != NO_INDEX)
        districts->postings[posting->next].previous = posting->previous;
    if (--district->parked > 0)
        return;

    const struct donor last = districts->donors[--districts->donor_count];
    districts->donors[district->donor_slot] = last;
    districts->items[last.district].donor_slot = district->donor_slot;
}

static inline void note_lead(struct district *district, const struct taxi *taxi)
{
    const struct fleet *fleet = taxi->fleet;
    const double expected = taxi->leg.start - ts_now(fleet->sim) +
                            space_drive(&fleet->space, taxi->leg.from,
                                        taxi->leg.to, fleet_speed(fleet));

    district->lead +=
        (smaller(expected, 2 * HOUR) - district->lead) * LEAD_WEIGHT;
}

void districts_track(const struct taxi *taxi, enum taxi_state before)
{
    struct districts *districts = taxi->fleet->districts;
    struct posting *posting = &districts->postings[taxi->index];
    const bool sets_off =
        taxi->state == TAXI_PICKUP || taxi->state == TAXI_REPOSITION;

    if (taxi->state == TAXI_OCCUPIED)
        return;
    if (before == TAXI_IDLE)
        unpark(districts, posting);
    if (before != TAXI_OFF && (sets_off || taxi->state == TAXI_OFF)) {
        districts->items[posting->district].supply--;
        update_donor(districts, posting->district);
    }
    if (taxi->state == TAXI_OFF)
        return;
    if (sets_off || before == TAXI_OFF) {
        posting->district =
            district_at(districts, sets_off ? taxi->leg.to : taxi->spot);
        districts->items[posting->district].supply++;
    }
    if (sets_off)
        note_lead(&districts->items[posting->district], taxi);
    else
        park(districts, taxi);
    update_donor(districts, posting->district);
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

static bool summon(struct fleet *fleet, struct spot stand, double discomfort)
{
    struct districts *districts = fleet->districts;
    const double now = ts_now(fleet->sim);
    const double speed = fleet_speed(fleet);
    struct taxi *best = NULL;
    double best_gain = WORTHWHILE_GAIN;
    double best_drive = 0;

    /* Demand fades without requests too; donors take turns to notice. */
    if (districts->donor_count > 0)
        update_demand(
            districts,
            districts->donors[districts->next_stale++ % districts->donor_count]
                .district,
            now, 0);
    for (const struct donor *donor = districts->donors;
         donor < districts->donors + districts->donor_count; donor++) {
        const double range = (donor->comfort + (discomfort - best_gain)) *
                             (DRIVE_PER_GAIN * speed);
        const double x = donor->point.x - stand.point.x;
        const double y = donor->point.y - stand.point.y;

        if (x * x + y * y >= range * fabs(range))
            continue;

        struct taxi *taxi =
            &fleet->taxis[districts->items[donor->district].first_parked];
        const double drive =
            space_drive(&fleet->space, taxi->spot, stand, speed);
        const double gain =
            donor->comfort + discomfort - drive / DRIVE_PER_GAIN;
        if (gain > best_gain && now + drive < taxi->shift_end) {
            best_gain = gain;
            best_drive = drive;
            best = taxi;
        }
    }
    if (best)
        taxi_reposition(best, stand, best_drive);
    return best != NULL;
}

static inline bool is_well_supplied(const struct district *district)
{
    const double demand = district->root_least * district->root_least;
    const bool stocked = district->parked >= 2 + AMPLE_STOCK * demand;

    return comfort(district->supply, district->root_least) >=
           (stocked ? ADEQUATE : COMFORTABLE);
}

void districts_respond(struct fleet *fleet, const struct rider *rider)
{
    struct districts *districts = fleet->districts;
    const uint32_t index = district_at(districts, rider->origin);
    struct district *district = &districts->items[index];
    const double now = ts_now(fleet->sim);

    update_demand(districts, index, now, 1);
    for (int moves = 0; moves < MOVES_PER_REQUEST && now >= district->retry_at;
         moves++) {
        if (is_well_supplied(district))
            return;
        if (!summon(fleet, rider->origin,
                    -comfort(district->supply, district->root_wanted)))
            district->retry_at = now + RETRY_AFTER;
    }
}
