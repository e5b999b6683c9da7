#include "config.h"

#include "fleet/space.h"

#include "base/memory.h"
#include "base/order.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_RIDES = 50000 };
#define SHORTEST_TELLING_RIDE 50 /* metres; less is a round trip or noise */

void space_set_speed(struct space *space, double speed)
{
    space->usual_speed = speed;
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        space->speeds[hour] = speed;
}

static void fit_speeds(struct space *space)
{
    size_t count = 0;
    struct ride *rides = sample_rides(space->demand, MOST_RIDES, &count);
    double *speeds = allocate(count, sizeof *speeds);
    size_t telling = 0;

    for (size_t i = 0; i < count; i++) {
        const double metres =
            distance(demand_point(space->demand, rides[i].origin),
                     demand_point(space->demand, rides[i].dest));

        speeds[telling] = metres / rides[i].seconds;
        rides[telling] = rides[i];
        telling += metres >= SHORTEST_TELLING_RIDE;
    }
    space->speed_is_fitted = telling > 0;
    if (space->speed_is_fitted) {
        space->usual_speed =
            hourly_medians(rides, speeds, telling, space->speeds);
        for (size_t i = 0; i < telling; i++)
            speeds[i] /= space->speeds[rides[i].hour];
        space->fit = judge_fit(speeds, telling);
    }
    free(speeds);
    free(rides);
}

/* Fails at the first trip in a zone that `links`, or else the centres, lack. */
static bool check_zones(const struct demand *demand, const struct links *links,
                        const char *complaint, struct failure *failure)
{
    for (size_t i = 0; i < 2 * demand->count; i++) {
        const struct trip *trip = &demand->trips[i / 2];
        const int32_t index = i % 2 ? trip->dest.x : trip->origin.x;
        const struct zone *zone = &demand->zones.items[index];

        if (links ? links->mentioned[index] : zone->sightings > 0)
            continue;

        const struct row_origin origin = demand_locate(demand, trip->row);
        return FAIL(failure, "%s:%" PRIu64 ": zone '%s' %s", origin.file,
                    origin.line, zone->name, complaint);
    }
    return true;
}

static bool build_from_zones(struct space *space, bool speed_given,
                             struct failure *failure)
{
    const struct demand *demand = space->demand;

    if (!speed_given && atlas_learn(&space->atlas, demand, &space->fit)) {
        space->kind = SPACE_LEARNED_ZONES;
        space->usual_speed = 1;
        for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
            space->speeds[hour] = 1 / space->atlas.slowness[hour];
        return true;
    }
    space->kind = SPACE_DRAWN_ZONES;
    atlas_draw(&space->atlas, &demand->zones);
    return check_zones(
        demand, NULL,
        speed_given ? "has no centre, so --speed has no distance to apply "
                      "to.\nGive the centres with "
                      "--zones, or leave --speed out to learn from the rides."
                    : "has no centre, and the trips have no durations to learn "
                      "from.\nGive "
                      "--travel-times FILE, or --zones FILE, or a duration or "
                      "dropoff_time column.",
        failure);
}

bool space_build(struct space *space, const struct demand *demand,
                 const struct links *links, bool speed_given,
                 struct failure *failure)
{
    *space = (struct space){.demand = demand, .fit = {0, NAN, NAN}};
    space_set_speed(space, links ? 1 : ASSUMED_SPEED);
    if (links) {
        space->kind = SPACE_NETWORK;
        if (!check_zones(demand, links, "is not in the --travel-times file",
                         failure))
            return false;
        network_build(&space->network, links, demand->zones.count);
        return true;
    }
    if (demand->place_kind == ZONE_IDS)
        return build_from_zones(space, speed_given, failure);
    if (!speed_given)
        fit_speeds(space);
    return true;
}

void space_free(struct space *space)
{
    atlas_free(&space->atlas);
    network_free(&space->network);
}

struct spot space_locate(const struct space *space, struct place place,
                         uint64_t seed, uint64_t stream)
{
    if (space->kind == SPACE_COORDINATES)
        return (struct spot){.point = demand_point(space->demand, place)};
    if (space->kind == SPACE_NETWORK)
        return (struct spot){.node = (uint32_t)place.x,
                             .zone = (uint32_t)place.x};

    const struct point centre = space->atlas.points[place.x];
    const double radius = space->atlas.radii[place.x];
    ts_rng rng;
    ts_rng_seed(&rng, seed, stream);
    for (;;) {
        const double x = 2 * ts_uniform(&rng) - 1;
        const double y = 2 * ts_uniform(&rng) - 1;

        if (x * x + y * y <= 1)
            return (struct spot){{centre.x + radius * x, centre.y + radius * y},
                                 0,
                                 (uint32_t)place.x};
    }
}

double space_ride(const struct space *space, const struct trip *trip,
                  double time)
{
    const double mean_chord =
        128 / (45 * PI); /* between two points of a unit disc */
    const double speed = space->speeds[hour_of_day(time)];
    const struct atlas *atlas = &space->atlas;
    const uint32_t from = (uint32_t)trip->origin.x;
    const uint32_t to = (uint32_t)trip->dest.x;

    if (space->kind == SPACE_LEARNED_ZONES)
        return atlas_ride(atlas, from, to, hour_of_day(time));
    if (space->kind == SPACE_DRAWN_ZONES)
        return (from == to ? mean_chord * atlas->radii[from]
                           : distance(atlas->points[from], atlas->points[to])) /
               speed;
    return space_drive(space, space_locate(space, trip->origin, 0, 0),
                       space_locate(space, trip->dest, 0, 0), speed);
}

struct spot leg_position(const struct space *space, struct leg *leg, double now,
                         double *delay)
{
    *delay = 0;
    if (now >= leg->end)
        return leg->to;
    if (space->kind != SPACE_NETWORK) {
        const double done = (now - leg->start) / (leg->end - leg->start);
        const struct point from = leg->from.point;

        return (struct spot){{from.x + done * (leg->to.point.x - from.x),
                              from.y + done * (leg->to.point.y - from.y)},
                             0,
                             done < 0.5 ? leg->from.zone : leg->to.zone};
    }
    /* Here `from` moves along: it is the next stop, reached at `start`. */
    while (leg->start < now && leg->from.node != leg->to.node) {
        const uint32_t stop =
            network_next_stop(&space->network, leg->from.node, leg->to.node);

        leg->start += network_time(&space->network, leg->from.node, stop);
        leg->from.node = leg->from.zone = stop;
    }
    *delay = larger(leg->start - now, 0);
    return leg->from;
}
