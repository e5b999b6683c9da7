#include "config.h"

#include "fleet/distance.h"

#include "base/memory.h"
#include "base/order.h"

#include <stdlib.h>

#define TOP_SPEED (160 / 3.6)
/* A meter can fall this far short of the straight line, by rounding and GPS. */
#define SHORTFALL 0.8
#define MOST_CIRCUITY 10.0
enum { MOST_SAMPLES = 20000, FEWEST_SAMPLES = 10 };

static double believable_metres(const struct demand *demand,
                                const struct trip *trip)
{
    const double metres = demand_recorded_metres(demand, trip->row);

    if (!(metres > 0) || metres > TOP_SPEED * trip->ride)
        return NAN;
    if (demand->place_kind == ZONE_IDS)
        return isnan(trip->ride) && metres > TOP_SPEED * HOUR ? NAN : metres;

    const double straight = distance(demand_point(demand, trip->origin),
                                     demand_point(demand, trip->dest));
    if (isnan(trip->ride) &&
        metres > MOST_CIRCUITY * larger(straight, SHORTEST_TELLING_RIDE))
        return NAN;
    /* A borrowed place says nothing against the meter. */
    return metres >= SHORTFALL * straight || demand_repaired(demand, trip->row)
               ? metres
               : NAN;
}

double ride_metres(const struct scenario *scenario, const struct trip *trip,
                   double modelled)
{
    const double recorded = believable_metres(scenario->demand, trip);

    if (!isnan(recorded))
        return recorded;
    if (!isnan(modelled))
        return modelled;
    return scenario->streets.speed *
           travel_ride(scenario->travel, trip, trip->time);
}

/* The travel model's drive for a trip, from some spot at each end. */
static struct cost probe(const struct travel *travel, const struct trip *trip)
{
    const struct spot from = travel->model->locate(
        travel, trip->origin, (struct stream){0, trip->row});
    const struct spot to = travel->model->locate(travel, trip->dest,
                                                 (struct stream){1, trip->row});

    return travel_drive(travel, &from, &to, trip->time);
}

double trip_metres(const struct scenario *scenario, const struct trip *trip)
{
    const double circuity = isnan(scenario->streets.circuity)
                                ? ASSUMED_CIRCUITY
                                : scenario->streets.circuity;
    const double metres =
        ride_metres(scenario, trip,
                    probe(scenario->travel, trip).metres *
                        (needs_circuity(scenario->travel) ? circuity : 1));

    return isfinite(metres) ? metres : 0;
}

struct street_lengths learn_street_lengths(const struct travel *travel)
{
    const struct demand *demand = travel->demand;
    double *ratios = allocate(MOST_SAMPLES, sizeof *ratios);
    double *speeds = allocate(MOST_SAMPLES, sizeof *speeds);
    size_t ratio_count = 0;
    size_t speed_count = 0;

    for (size_t i = 0; i < demand->count;
         i += demand->count / MOST_SAMPLES + 1) {
        const struct trip *trip = &demand->trips[i];
        const double metres = believable_metres(demand, trip);

        if (isnan(metres) || demand_repaired(demand, trip->row))
            continue;

        const double seconds = travel_ride(travel, trip, trip->time);
        const double straight =
            needs_circuity(travel) ? probe(travel, trip).metres : 0;
        if (seconds > 0)
            speeds[speed_count++] = metres / seconds;
        if (straight >= SHORTEST_TELLING_RIDE)
            ratios[ratio_count++] = metres / straight;
    }

    struct street_lengths lengths = {
        NAN, median(speeds, speed_count),
        !isnan(probe(travel, demand->trips).metres)};
    if (ratio_count >= FEWEST_SAMPLES)
        lengths.circuity =
            round(100 * clamp(median(ratios, ratio_count), 1, MOST_CIRCUITY)) /
            100;
    free(ratios);
    free(speeds);
    return lengths;
}
