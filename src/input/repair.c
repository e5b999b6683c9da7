/*
 * A trip with an unknown place was still a trip: it borrows a likely place.
 * One that is known to leave the city goes to a zone outside it.
 */
#include "config.h"

#include "input/cleaning.h"

#include "base/memory.h"
#include "base/order.h"

#include <stdlib.h>

enum { DONORS_EACH_SIDE = 48 };

/* The TLC's numbers for an unknown place, and for one outside the city. */
struct odd_zones {
    uint32_t unknown, outside;
};

/* Another city's zones may have the TLC's column names, but not its numbers. */
static struct odd_zones find_odd_zones(const struct demand *demand)
{
    const struct zones *sorted = &demand->zones;

    if (demand->publisher != NEW_YORK_TLC || sorted->count == 0 ||
        strtod(sorted->items[sorted->count - 1].name, NULL) > 265)
        return (struct odd_zones){NO_INDEX, NO_INDEX};
    return (struct odd_zones){zones_find(sorted, cell_of("264")),
                              zones_find(sorted, cell_of("265"))};
}

static inline bool check_place(const struct demand *demand,
                               struct odd_zones odd, struct place *place)
{
    if (!is_known(*place))
        return false;
    if (demand->place_kind != ZONE_IDS) {
        if (distance(demand_point(demand, *place), demand->middle) >
            demand->radius)
            *place = (struct place){NOWHERE, 0};
    } else if ((uint32_t)place->x == odd.unknown) {
        *place = (struct place){NOWHERE, 0};
    } else if ((uint32_t)place->x == odd.outside) {
        *place = (struct place){NOWHERE, BEYOND_CITY};
    }
    return is_known(*place);
}

/* A network has no place for the outside, and no model could time the ride. */
static bool leaves_city(const struct demand *demand, const struct trip *trip)
{
    return is_known(trip->origin) && !is_known(trip->dest) &&
           trip->dest.y == BEYOND_CITY && !isnan(trip->ride) &&
           !demand->options.has_network;
}

/* The zones are made in their origins' order, whatever that of the trips. */
static void send_outside(struct demand *demand)
{
    const uint32_t inside = demand->zones.count;
    uint32_t *outside = allocate(inside, sizeof *outside);

    for (size_t i = 0; i < demand->count; i++)
        if (leaves_city(demand, &demand->trips[i]))
            outside[demand->trips[i].origin.x] = 1;
    for (uint32_t zone = 0; zone < inside; zone++)
        if (outside[zone])
            outside[zone] = zones_add_outside(&demand->zones, zone);
    for (struct trip *trip = demand->trips;
         trip < demand->trips + demand->count; trip++)
        if (leaves_city(demand, trip))
            trip->dest = (struct place){(int32_t)outside[trip->origin.x], 0};
    free(outside);
}

void judge_places(struct demand *demand)
{
    const struct odd_zones odd = find_odd_zones(demand);
    size_t kept = 0;

    for (size_t i = 0; i < demand->count; i++) {
        struct trip *trip = &demand->trips[i];
        const bool origin_known = check_place(demand, odd, &trip->origin);

        if (!check_place(demand, odd, &trip->dest) || !origin_known) {
            if (leaves_city(demand, trip)) {
                demand->left_city++;
            } else if (isnan(trip->ride) || demand->options.no_repair) {
                note_flaw(demand, trip->row,
                          isnan(trip->ride) ? NO_PLACE_OR_RIDE : UNKNOWN_PLACE);
                continue;
            } else {
                note_flaw(demand, trip->row, REPAIRED_PLACE);
            }
        }
        demand->trips[kept++] = *trip;
    }
    demand->count = kept;
    if (demand->left_city > 0)
        send_outside(demand);
}

/* 0 for the same place, and 1 for a place that is nothing like it. */
static double mismatch(const struct demand *demand, struct place own,
                       struct place other)
{
    if (!is_known(own))
        return 0;
    if (demand->place_kind == ZONE_IDS)
        return own.x != other.x;
    return smaller(
        distance(demand_point(demand, own), demand_point(demand, other)) / 3000,
        1);
}

static double unlikeness(const struct demand *demand, const struct trip *trip,
                         const struct trip *donor)
{
    const double rides = isnan(donor->ride) ? 1
                                            : fabs(trip->ride - donor->ride) /
                                                  (trip->ride + donor->ride);

    return 2 * rides + mismatch(demand, trip->origin, donor->origin) +
           mismatch(demand, trip->dest, donor->dest);
}

static bool is_whole(const struct trip *trip)
{
    return is_known(trip->origin) && is_known(trip->dest);
}

static bool ends_outside(const struct demand *demand, const struct trip *trip)
{
    return demand->left_city > 0 &&
           demand->zones.items[trip->dest.x].outside_of != NO_INDEX;
}

/* A destination outside is its origin's alone, so that stands in for it. */
static struct place dest_to_lend(const struct demand *demand,
                                 const struct trip *donor)
{
    return ends_outside(demand, donor) ? donor->origin : donor->dest;
}

void borrow_places(struct demand *demand)
{
    uint32_t *donors = allocate(demand->count, sizeof *donors);
    size_t donor_count = 0;
    size_t passed = 0;

    for (size_t i = 0; i < demand->count; i++)
        if (is_whole(&demand->trips[i]))
            donors[donor_count++] = (uint32_t)i;

    for (size_t i = 0; i < demand->count && donor_count > 0; i++) {
        struct trip *trip = &demand->trips[i];
        const struct trip *best = &demand->trips[donors[0]];
        double least = INFINITY;

        if (is_whole(trip)) {
            passed++;
            continue;
        }
        for (size_t at = passed > DONORS_EACH_SIDE ? passed - DONORS_EACH_SIDE
                                                   : 0;
             at < donor_count && at < passed + DONORS_EACH_SIDE; at++) {
            const struct trip *donor = &demand->trips[donors[at]];
            /* The last term breaks ties toward the nearest in time. */
            const double score = unlikeness(demand, trip, donor) +
                                 1e-3 * fabs((double)at - (double)passed);

            if (score < least) {
                least = score;
                best = donor;
            }
        }
        /* With neither end, it is as like a trip that left as any other. */
        const bool same_origin =
            !is_known(trip->origin) || trip->origin.x == best->origin.x;
        if (!is_known(trip->origin))
            trip->origin = best->origin;
        if (!is_known(trip->dest))
            trip->dest = same_origin ? best->dest : dest_to_lend(demand, best);
    }
    free(donors);
}
