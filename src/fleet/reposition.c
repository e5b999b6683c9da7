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

#include <stdio.h>
static double P[12] = {0.7, 1800, 1, 1.5, 0.5, 600, 3, 2, 60, 0.5, 1, 0};
__attribute__((constructor)) static void tune(void)
{
    char *e = getenv("TUNE");
    for (int i = 0; e && *e; i++)
        P[i] = strtod(e, &e);
}
#define DISTRICT_SIZE P[0] /* of the drive that --within allows */
#define MEMORY P[1]        /* seconds over which requests are averaged */
#define HORIZON P[2]       /* of a usual job */
#define COMFORTABLE P[3]
#define WORTHWHILE_GAIN P[4]
#define DRIVE_PER_GAIN P[5] /* seconds */
#define PLENTY P[6]         /* no district counts as more comfortable */
#define MOVES_PER_REQUEST P[7]
#define RETRY_AFTER P[8] /* seconds, when no district could spare a taxi */
#define SLOW P[9]

struct district {
    double recent, usual; /* requests, fading over MEMORY and over a day */
    double noted_at, retry_at;
    double root_demand;
    uint32_t supply;       /* taxis parked here or bound for here */
    uint32_t first_parked; /* or NO_INDEX */
    uint32_t stocked_slot;
};

/* Where a taxi counts, and its place in that district's list if parked. */
struct posting {
    uint32_t district, previous, next;
    double hired_at;
};

struct districts {
    struct keymap index;
    double per_unit;  /* in a plane, districts are squares */
    uint32_t *hub_of; /* in a network, they gather round hubs */
    struct district *items;
    size_t capacity;
    uint32_t *stocked, stocked_count; /* those with a parked taxi */
    struct posting *postings;
    double job_time, jobs; /* of finished jobs */
    double start;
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
    const double drive =
        DISTRICT_SIZE * clamp(fleet->settings.within, 2 * MINUTE, 15 * MINUTE);

    districts->per_unit = 1 / (drive * fleet->space.usual_speed);
    if (fleet->space.kind == SPACE_NETWORK)
        districts->hub_of = choose_hubs(&fleet->space.network, drive * 0.6);
    districts->stocked =
        allocate(fleet->settings.taxis, sizeof *districts->stocked);
    districts->postings =
        allocate(fleet->settings.taxis, sizeof *districts->postings);
    districts->job_time = 10 * MINUTE; /* a first guess */
    districts->jobs = 1;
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
    free(districts->stocked);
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
        districts->items[index] = (struct district){.first_parked = NO_INDEX};
    }
    return index;
}

static inline void park(struct districts *districts, uint32_t taxi)
{
    struct posting *posting = &districts->postings[taxi];
    struct district *district = &districts->items[posting->district];

    posting->previous = NO_INDEX;
    posting->next = district->first_parked;
    district->first_parked = taxi;
    if (posting->next != NO_INDEX) {
        districts->postings[posting->next].previous = taxi;
        return;
    }
    district->stocked_slot = districts->stocked_count++;
    districts->stocked[district->stocked_slot] = posting->district;
}

static inline void unpark(struct districts *districts, uint32_t taxi)
{
    const struct posting *posting = &districts->postings[taxi];
    struct district *district = &districts->items[posting->district];

    *(posting->previous == NO_INDEX
          ? &district->first_parked
          : &districts->postings[posting->previous].next) = posting->next;
    if (posting->next != NO_INDEX)
        districts->postings[posting->next].previous = posting->previous;
    if (district->first_parked != NO_INDEX)
        return;

    const uint32_t last = districts->stocked[--districts->stocked_count];
    districts->stocked[district->stocked_slot] = last;
    districts->items[last].stocked_slot = district->stocked_slot;
}

void districts_track(const struct taxi *taxi, enum taxi_state before)
{
    struct districts *districts = taxi->fleet->districts;
    struct posting *posting = &districts->postings[taxi->index];
    const bool sets_off =
        taxi->state == TAXI_PICKUP || taxi->state == TAXI_REPOSITION;

    if (before == TAXI_IDLE)
        unpark(districts, taxi->index);
    if (before == TAXI_OCCUPIED) {
        districts->job_time += ts_now(taxi->fleet->sim) - posting->hired_at;
        districts->jobs++;
    }
    if (before != TAXI_OFF && (sets_off || taxi->state == TAXI_OFF))
        districts->items[posting->district].supply--;
    if (sets_off || (before == TAXI_OFF && taxi->state == TAXI_IDLE)) {
        posting->district =
            district_at(districts, sets_off ? taxi->leg.to : taxi->spot);
        posting->hired_at = ts_now(taxi->fleet->sim);
        districts->items[posting->district].supply++;
    }
    if (taxi->state == TAXI_IDLE)
        park(districts, taxi->index);
}

/* About exp(-x), and far cheaper. */
static inline double fade(double x)
{
    return 1 / (1 + x * (1 + x / 2));
}

static void update_demand(const struct districts *districts,
                          struct district *district, double now,
                          double requests)
{
    const double age = now - district->noted_at;
    const double seen = now - districts->start + 5 * MINUTE;

    district->recent = district->recent * fade(age / MEMORY) + requests;
    district->usual = district->usual * fade(age / DAY) + requests;
    district->noted_at = now;

    const double rate =
        larger(district->recent / (MEMORY * (1 - fade(seen / MEMORY))),
               SLOW * district->usual / (DAY * (1 - fade(seen / DAY))));
    district->root_demand =
        sqrt(rate * HORIZON * districts->job_time / districts->jobs);
}

/* The square root makes a Poisson count nearly normal, with deviation 1/2. */
static inline double comfort(const struct district *district, uint32_t supply)
{
    return 2 * (sqrt(supply + 1.0) - district->root_demand);
}

static bool summon(struct fleet *fleet, struct spot stand, double discomfort)
{
    struct districts *districts = fleet->districts;
    const double now = ts_now(fleet->sim);
    const double speed = fleet_speed(fleet);
    struct taxi *best = NULL;
    double best_gain = WORTHWHILE_GAIN;
    double best_drive = 0;

    for (uint32_t i = 0; i < districts->stocked_count; i++) {
        struct district *donor = &districts->items[districts->stocked[i]];

        if (now - donor->noted_at > MEMORY / 10)
            update_demand(districts, donor, now, 0);

        const double gain =
            smaller(comfort(donor, donor->supply - 1), PLENTY) + discomfort;
        if (gain <= best_gain)
            continue;

        struct taxi *taxi = &fleet->taxis[donor->first_parked];
        const double drive =
            space_drive(&fleet->space, taxi->spot, stand, speed);
        if (gain - drive / DRIVE_PER_GAIN > best_gain &&
            now + drive < taxi->shift_end) {
            best_gain = gain - drive / DRIVE_PER_GAIN;
            best_drive = drive;
            best = taxi;
        }
    }
    if (best)
        taxi_reposition(best, stand, best_drive);
    return best != NULL;
}

void districts_respond(struct fleet *fleet, const struct rider *rider)
{
    struct districts *districts = fleet->districts;
    const uint32_t index = district_at(districts, rider->origin);
    struct district *district = &districts->items[index];
    const double now = ts_now(fleet->sim);

    update_demand(districts, district, now, 1);
    for (int moves = 0; moves < MOVES_PER_REQUEST && now >= district->retry_at;
         moves++) {
        const double level = comfort(district, district->supply);

        if (level >= COMFORTABLE)
            return;
        if (!summon(fleet, rider->origin, -level))
            district->retry_at = now + RETRY_AFTER;
    }
}
