#include "config.h"

#include "travel/roads/roads.h"

#include "base/memory.h"
#include "base/words.h"

#include <stdlib.h>

void roads_free(struct roads *roads)
{
    router_free(&roads->router);
    free(roads->landmarks.of);
    finder_free(&roads->finder);
    free(roads->points);
    free(roads->zone_of);
    free(roads->inner);
    free(roads->classes);
}

static uint64_t fingerprint(const struct roads *roads)
{
    const struct digraph *graph = &roads->router.graph;
    const size_t nodes = graph->nodes;
    const uint32_t *first = graph->first[FORWARD];
    uint64_t hash = hash_bytes(0, first, nodes * sizeof *first);

    hash = hash_bytes(hash, graph->steps[FORWARD],
                      first[nodes] * sizeof(struct step));
    hash = hash_bytes(hash, roads->points, nodes * sizeof *roads->points);
    return roads->inner
               ? hash_bytes(hash, roads->inner, nodes * sizeof *roads->inner)
               : hash;
}

void roads_finish(struct travel *travel)
{
    struct roads *roads = travel->state;

    roads->landmarks = choose_landmarks(&roads->router.graph);
    travel->fingerprint = fingerprint(roads);
}

struct spot roads_snap(const struct roads *roads, struct point point)
{
    const struct nearest nearest = finder_nearest(&roads->finder, point);
    struct spot spot = node_spot(roads, nearest.node);

    if (nearest.metres > OFF_ROAD_METRES)
        spot.point = point;
    return spot;
}

static bool lies_off_road(const struct travel *travel, struct place place,
                          uint64_t number)
{
    const struct spot spot =
        travel->model->locate(travel, place, (struct stream){0, number});

    return is_off_road(travel->state, &spot);
}

bool roads_check_cover(struct travel *travel, const struct travel_input *input,
                       struct failure *failure)
{
    const struct demand *demand = travel->demand;
    const size_t end = input->end > 0 ? input->end : demand->count;
    size_t off = 0;

    for (size_t i = input->first; i < end; i++)
        off += lies_off_road(travel, demand->trips[i].origin, 2 * i) ||
               lies_off_road(travel, demand->trips[i].dest, 2 * i + 1);
    travel->off_road_share = (double)off / (double)(end - input->first);
    if (travel->off_road_share <= 0.5)
        return true;
    return FAIL(failure,
                "%s does not cover the trips: %s of them have an end more than "
                "%d m from its roads.\nIs it of another city, or of only a "
                "part of this one?",
                input->links ? input->links->name : input->streets->name,
                say_percent(travel->off_road_share).text, OFF_ROAD_METRES);
}

void roads_describe_cover(const struct travel *travel, char **text)
{
    if (travel->off_road_share > 0)
        append_text(text,
                    "; %s of requests leave the roads, in a straight line",
                    say_percent(travel->off_road_share).text);
}
