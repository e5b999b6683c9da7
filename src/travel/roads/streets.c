/* Trips on the streets of an OpenStreetMap extract. */
#include "config.h"

#include "travel/models.h"

#include "base/memory.h"
#include "base/words.h"
#include "travel/centres.h"
#include "travel/plane.h"
#include "travel/roads/learn.h"
#include "travel/roads/lessons.h"
#include "travel/roads/scatter.h"
#include "travel/zone_plane.h"

#include <stdlib.h>

enum { ENOUGH_TO_JUDGE = 30 }; /* held-out rides */
/* With --speed, any will do for the weights. */
#define EVEN_SPEED 10.0

struct streets {
    struct roads roads;
    struct scatter scatter; /* if the trips have zones */
    double km;              /* of road, in one direction */
    /* The model without roads. With zones, it has their regions. */
    struct travel plain;
    double error_between_zones;
};

static struct spot locate(const struct travel *travel, struct place place,
                          struct stream stream)
{
    const struct streets *streets = travel->state;

    return streets->roads.scatters
               ? scatter_draw(&streets->scatter, &streets->roads, place, stream)
               : roads_locate(travel, place, stream);
}

/* Their pairs' medians know where in the zones people really go. */
static bool zones_time_rides(const struct streets *streets)
{
    return streets->roads.scatters && streets->plain.is_fitted;
}

static double ride(const struct travel *travel, const struct trip *trip,
                   double time)
{
    const struct streets *streets = travel->state;

    return zones_time_rides(streets)
               ? streets->plain.model->ride(&streets->plain, trip, time)
               : roads_ride(travel, trip, time);
}

static char *describe(const struct travel *travel, const char *speed)
{
    const struct streets *streets = travel->state;
    char *text = format_text("%s km of roads, (c) OpenStreetMap contributors, ",
                             say_count(streets->km).text);

    if (speed)
        append_text(&text, "at %s, as given", speed);
    else if (travel->is_fitted)
        append_text(&text, "at speeds learned from the rides");
    else
        append_text(&text, "in free flow, as no ride shows a speed; set it "
                           "with --speed");
    roads_describe_cover(travel, &text);
    if (!isnan(streets->error_between_zones))
        append_text(&text,
                    "; the roads' median error between zones is %.0f%%; rides "
                    "are timed by their zones",
                    100 * streets->error_between_zones);
    return text;
}

static void free_streets(void *state)
{
    struct streets *streets = state;

    roads_free(&streets->roads);
    scatter_free(&streets->scatter);
    travel_free(&streets->plain);
    free(streets);
}

static const struct travel_model model = {
    ROAD_OPERATIONS,      .name = "roads",
    .in_metres = true,    .locate = locate,
    .ride = ride,         .district = plane_district,
    .describe = describe, .free_state = free_streets,
};

static bool drive_evenly(struct roads *roads, struct roadmap *roadmap)
{
    for (size_t i = 0; i < roadmap->count; i++)
        roadmap->stretches[i].rules.speed = EVEN_SPEED;
    roads->speed = EVEN_SPEED;
    return learn_roads(&roads->router, &roads->overhead, roadmap, NULL, 0,
                       true);
}

static double km_of(const struct roadmap *roadmap)
{
    double metres = 0;

    for (size_t i = 0; i < roadmap->count; i++) {
        const struct stretch *stretch = &roadmap->stretches[i];

        metres += stretch->metres /
                  (double)(stretch->rules.forward + stretch->rules.backward);
    }
    return metres / 1000;
}

static bool build(struct travel *travel, struct roadmap *roadmap,
                  const struct travel_input *input, struct failure *failure)
{
    const struct demand *demand = travel->demand;
    const struct projection projection = demand->place_kind == ZONE_IDS
                                             ? zone_projection(&demand->zones)
                                             : demand->projection;
    const char *name = input->streets->name;
    struct streets *streets = travel->state;
    struct roads *roads = &streets->roads;

    if (!roadmap_build(roadmap, input->streets, &projection, failure))
        return false;
    *roads = (struct roads){.points = roadmap->points,
                            .finder = roadmap->finder,
                            .spur_effort = 1,
                            .curve = STRAIGHT_CURVE,
                            .has_metres = true,
                            .scatters = demand->place_kind == ZONE_IDS};
    if (roads->scatters)
        scatter_build(&streets->scatter, roads, roadmap, &demand->zones,
                      &((struct zone_plane *)streets->plain.state)->regions);
    roads->classes = allocate(roadmap->count, sizeof *roads->classes);
    for (size_t i = 0; i < roadmap->count; i++)
        roads->classes[i] = roadmap->stretches[i].rules.class;
    streets->km = km_of(roadmap);
    travel->nodes = roadmap->nodes;

    const bool ok =
        roads_check_cover(travel, input, failure) &&
        ((input->speed_given ? drive_evenly(roads, roadmap)
                             : learn_from_rides(travel, roadmap)) ||
         FAIL(failure, "%s is too tangled to route on.\n" HOW_TO_CUT, name));
    /* The roads own these now. */
    roadmap->points = NULL;
    roadmap->finder = (struct finder){0};
    return ok;
}

/* Roads that predict worse than straight lines are not the ones driven. */
static void keep_the_better(struct travel *travel)
{
    struct streets *streets = travel->state;
    struct travel plain = streets->plain;

    if (zones_time_rides(streets)) {
        streets->error_between_zones = travel->fit.error;
        travel->fit = plain.fit;
    }
    if (travel->fit.rides < ENOUGH_TO_JUDGE ||
        !(travel->fit.error > plain.fit.error))
        return;
    plain.off_road_share = travel->off_road_share;
    plain.unused_roads_error = travel->fit.error;
    streets->plain = (struct travel){0};
    travel_free(travel);
    *travel = plain;
}

bool use_roads(struct travel *travel, const struct travel_input *input,
               struct failure *failure)
{
    if (travel->schematic)
        return FAIL(failure,
                    "--roads needs the outlines or centres of the "
                    "zones in which most recorded rides begin and end");

    struct streets *streets = allocate(1, sizeof *streets);
    struct roadmap roadmap;
    streets->plain = *travel;
    streets->error_between_zones = NAN;
    *travel = plain_travel(travel->demand);
    travel->model = &model;
    travel->state = streets;

    const bool ok = build(travel, &roadmap, input, failure);
    roadmap_free(&roadmap);
    if (ok) {
        roads_finish(travel);
        keep_the_better(travel);
    }
    return ok;
}
