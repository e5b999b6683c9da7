/* A drive on the roads: a spur, the quickest way, and another spur. */
#include "config.h"

#include "travel/roads/roads.h"

#include "base/order.h"
#include "travel/plane.h"

enum { DRAWS_A_RIDE = 8 }; /* for the mean drive between two zones */

struct spot roads_locate(const struct travel *travel, struct place place,
                         struct stream stream)
{
    (void)stream;
    return roads_snap(travel->state, demand_point(travel->demand, place));
}

struct cost roads_drive(const struct travel *travel, const struct spot *from,
                        const struct spot *to, double speed)
{
    const struct roads *roads = travel->state;

    if (is_direct(roads, from, to))
        return direct_cost(roads, distance(from->point, to->point), speed);

    const uint64_t weight = roads_weight(travel, from->node, to->node);
    const struct cost out = spur_cost(roads, from, speed);
    const struct cost in = spur_cost(roads, to, speed);
    return (struct cost){way_seconds(roads, to->node, weight, speed) +
                             (out.seconds + in.seconds),
                         roads->has_metres
                             ? weight_metres(weight) + out.metres + in.metres
                             : NAN};
}

double roads_least_drive(const struct travel *travel, const struct spot *from,
                         const struct spot *to, double speed)
{
    const struct roads *roads = travel->state;
    const struct landmarks *landmarks = &roads->landmarks;
    const double seconds =
        seconds_to_rise(landmarks, greatest_rise(&landmarks->of[from->node],
                                                 &landmarks->of[to->node]));

    if (seconds <= 0 || is_direct(roads, from, to))
        return 0;
    return (roads->overhead + seconds) * (roads->speed / speed);
}

double roads_ride(const struct travel *travel, const struct trip *trip,
                  double time)
{
    const struct roads *roads = travel->state;
    const uint64_t draws = roads->scatters ? DRAWS_A_RIDE : 1;
    double seconds = 0;

    for (uint64_t i = 0; i < draws; i++) {
        const struct spot from =
            travel->model->locate(travel, trip->origin, (struct stream){0, i});
        const struct spot to =
            travel->model->locate(travel, trip->dest, (struct stream){1, i});

        seconds += travel_drive(travel, &from, &to, time).seconds;
    }
    return seconds / (double)draws;
}

/* Off the roads, a taxi can turn anywhere. */
static struct position across_country(const struct travel *travel,
                                      struct leg leg, double now)
{
    const struct roads *roads = travel->state;
    struct position position = plane_position(travel, &leg, now);
    const struct point point = position.spot.point;

    position.spot.node = distance(point, roads->points[leg.from.node]) <
                                 distance(point, roads->points[leg.to.node])
                             ? leg.from.node
                             : leg.to.node;
    return position;
}

/*
 * Every part of a leg is slowed alike to fill its time. That shares out the
 * overhead, and keeps to the speed at which the taxi set off.
 */
static struct headway set_off(const struct travel *travel,
                              const struct leg *leg)
{
    const struct roads *roads = travel->state;
    const double out = spur_cost(roads, &leg->from, roads->speed).seconds;
    const double in = spur_cost(roads, &leg->to, roads->speed).seconds;
    const uint64_t left = roads_weight(travel, leg->from.node, leg->to.node);
    const double whole = out + weight_seconds(left) + in;
    const double slowness = whole > 0 ? (leg->end - leg->start) / whole : 1;

    return (struct headway){.node = leg->from.node,
                            .time = leg->start + slowness * out,
                            .left = left,
                            .slowness = slowness};
}

/* If no other step is on the way, the last needs no test. */
static const struct step *next_step(const struct travel *travel,
                                    const struct headway *ahead, uint32_t to)
{
    const struct roads *roads = travel->state;
    const struct steps steps =
        steps_from(&roads->router.graph, ahead->node, FORWARD);
    const struct step *step = steps.begin;

    while (step + 1 < steps.end &&
           step->weight + roads_weight(travel, step->node, to) != ahead->left)
        step++;
    return step;
}

/* On a link a taxi cannot turn round, so it is as good as at the node ahead. */
struct position roads_position(const struct travel *travel, struct leg *leg,
                               double now)
{
    const struct roads *roads = travel->state;
    struct headway *ahead = &leg->headway;

    if (is_direct(roads, &leg->from, &leg->to))
        return across_country(travel, *leg, now);
    if (ahead->slowness == 0)
        *ahead = set_off(travel, leg);
    while (ahead->time < now && ahead->left > 0) {
        const struct step *step = next_step(travel, ahead, leg->to.node);

        ahead->node = step->node;
        ahead->time += ahead->slowness * weight_seconds(step->weight);
        ahead->left -= step->weight;
    }

    const struct spot node = node_spot(roads, ahead->node);
    struct leg spur = *leg;
    if (ahead->time < now && is_off_road(roads, &leg->to)) {
        spur.from = node;
        spur.start = ahead->time;
        return across_country(travel, spur, now);
    }
    if (ahead->node == leg->from.node && is_off_road(roads, &leg->from) &&
        now < ahead->time) {
        spur.to = node;
        spur.end = ahead->time;
        return across_country(travel, spur, now);
    }
    return (struct position){node, larger(ahead->time - now, 0)};
}
