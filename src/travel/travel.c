/* Chooses the travel model that the input allows. */
#include "config.h"

#include "travel/models.h"

#include "travel/network.h"

#include <inttypes.h>
#include <stdlib.h>

void travel_set_speed(struct travel *travel, double speed)
{
    travel->usual_speed = speed;
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        travel->speeds[hour] = speed;
}

void travel_stretch(struct travel *travel, double factor)
{
    travel->usual_speed /= factor;
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        travel->speeds[hour] /= factor;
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

static bool has_centres(const struct zones *zones)
{
    for (uint32_t i = 0; i < zones->count; i++)
        if (zones->items[i].sightings > 0)
            return true;
    return false;
}

static bool check_centres(const struct travel *travel, bool speed_given,
                          struct failure *failure)
{
    if (!speed_given && has_recorded_ride(travel->demand))
        return true;
    if (has_centres(&travel->demand->zones))
        return check_zones(travel->demand, NULL,
                           "has no centre in --zones.\nAdd it there, or mend "
                           "its spelling here.",
                           failure);
    return check_zones(
        travel->demand, NULL,
        speed_given ? "has no centre, so --speed has no distance to apply "
                      "to.\nGive the centres with --zones, or leave --speed "
                      "out to learn from the rides."
                    : "has no centre, and the trips have no durations to learn "
                      "from.\nGive --travel-times FILE, or --zones FILE, or a "
                      "duration or dropoff_time column.",
        failure);
}

static bool build_from_links(struct travel *travel,
                             const struct travel_input *input,
                             struct failure *failure)
{
    const struct demand *demand = travel->demand;
    const struct links *links = input->links;

    if (demand->place_kind != ZONE_IDS)
        return use_graph(travel, input, failure);
    if (!check_zones(demand, links, "is not in the --travel-times file",
                     failure))
        return false;
    if (may_be_a_matrix(links) && demand->zones.count > MOST_ZONES)
        return FAIL(failure,
                    "%s is a matrix, so it and --zones may have %d places, "
                    "not %" PRIu32 ".\nA graph of the roads may have more.",
                    links->name, MOST_ZONES, demand->zones.count);
    return use_matrix(travel, links, false) ||
           use_graph(travel, input, failure);
}

static bool lacks_a_place(const struct demand *demand, struct place place)
{
    const struct zone *zone = &demand->zones.items[place.x];

    return zone->sightings == 0 && zone->outside_of == NO_INDEX;
}

static bool check_for_roads(const struct demand *demand,
                            struct failure *failure)
{
    size_t unplaced = 0;

    if (demand->place_kind == METRES || demand->zones.centres_in_metres)
        return FAIL(failure, "--roads needs places in latitude and longitude, "
                             "and these are in x and y");
    for (size_t i = 0; i < demand->count && demand->place_kind == ZONE_IDS; i++)
        unplaced += lacks_a_place(demand, demand->trips[i].origin) ||
                    lacks_a_place(demand, demand->trips[i].dest);
    /* The rides can place a few zones among the rest. */
    return 10 * unplaced < demand->count ||
           check_zones(demand, NULL,
                       "has no place on the map, which --roads needs.\nGive "
                       "the zones' outlines or centres with --zones.",
                       failure);
}

struct travel plain_travel(const struct demand *demand)
{
    struct travel travel = {.demand = demand,
                            .curve = STRAIGHT_CURVE,
                            .fit = {0, NAN, NAN},
                            .nodes = 1,
                            .off_road_share = NAN,
                            .unused_roads_error = NAN};

    travel_set_speed(&travel, ASSUMED_SPEED);
    return travel;
}

bool travel_build(struct travel *travel, const struct demand *demand,
                  const struct travel_input *input, struct failure *failure)
{
    *travel = plain_travel(demand);
    if (input->links)
        return build_from_links(travel, input, failure) &&
               check_links(travel, input->links, failure);
    if (input->streets && !check_for_roads(demand, failure))
        return false;
    if (demand->place_kind != ZONE_IDS)
        use_coordinates(travel, input->speed_given);
    else if (check_centres(travel, input->speed_given, failure))
        use_zones(travel, input->speed_given);
    else
        return false;
    return !input->streets || use_roads(travel, input, failure);
}

void travel_free(struct travel *travel)
{
    if (travel->model && travel->model->free_state)
        travel->model->free_state(travel->state);
}

void travel_open_memo(struct travel *travel)
{
    if (travel->model->open_memo)
        travel->memo = travel->model->open_memo(travel);
}

void travel_close_memo(struct travel *travel)
{
    if (travel->memo)
        travel->model->close_memo(travel->memo);
    travel->memo = NULL;
}
