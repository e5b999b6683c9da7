/* A trip with an unknown place was still a trip: it borrows a likely place. */
#include "config.h"

#include "input/demand.h"

#include "base/memory.h"
#include "base/order.h"

#include <stdlib.h>

enum { DONORS_EACH_SIDE = 48 };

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

            if (score < least)
                least = score, best = donor;
        }
        if (!is_known(trip->origin))
            trip->origin = best->origin;
        if (!is_known(trip->dest))
            trip->dest = best->dest;
    }
    free(donors);
}
