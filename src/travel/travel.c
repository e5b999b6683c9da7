/* Chooses the travel model that the input allows. */
#include "config.h"

#include "travel/models.h"

#include <inttypes.h>
#include <stdlib.h>

void travel_set_speed(struct travel *travel, double speed)
{
    travel->usual_speed = speed;
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        travel->speeds[hour] = speed;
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

static bool has_recorded_ride(const struct demand *demand)
{
    size_t count = 0;

    free(sample_rides(demand, 1000, &count));
    return count > 0;
}

static bool check_centres(const struct travel *travel, bool speed_given, struct failure *failure)
{
    if (!speed_given && has_recorded_ride(travel->demand))
        return true;
    return check_zones(travel->demand, NULL,
speed_given ? "has no centre, so --speed has no distance to apply "
                      "to.\nGive the centres with --zones, or leave --speed "
                      "out to learn from the rides."
                    : "has no centre, and the trips have no durations to learn "
                      "from.\nGive --travel-times FILE, or --zones FILE, or a "
                      "duration or dropoff_time column.",
        failure);
}

bool travel_build(struct travel *travel, const struct demand *demand,
                  const struct links *links, bool speed_given,
                  struct failure *failure)
{
    *travel = (struct travel){.demand = demand,
                              .curve = STRAIGHT_CURVE,
                              .fit = {0, NAN, NAN},
                              .nodes = 1};
    travel_set_speed(travel, ASSUMED_SPEED);
    if (links) {
        if (!check_zones(demand, links, "is not in the --travel-times file",
                         failure))
            return false;
        use_matrix(travel, links);
        return true;
    }
    if (demand->place_kind != ZONE_IDS) {
        use_coordinates(travel, speed_given);
        return true;
    }
    if (!check_centres(travel, speed_given, failure))
        return false;
    use_zones(travel, speed_given);
    return true;
}

void travel_free(struct travel *travel)
{
    if (travel->model && travel->model->free_state)
        travel->model->free_state(travel->state);
}
