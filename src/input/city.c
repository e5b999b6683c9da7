#include "config.h"

#include "input/city.h"

#include "base/calendar.h"
#include "base/memory.h"
#include "base/order.h"

#define STREET_SPEED (30 / 3.6)
#define CITY_STREAM UINT64_MAX /* no run draws from it */
#define PEAK_INTENSITY 2.4

static double bump(double hour, double middle, double width)
{
    return exp(-pow(remainder(hour - middle, HOURS_A_DAY) / width, 2) / 2);
}

static double morning_rush(double hour)
{
    return 1.3 * bump(hour, 8.25, 1.1);
}

static double evening_rush(double hour)
{
    return 1.25 * bump(hour, 17.75, 1.4);
}

/* Averages 1 over a day. */
static double intensity(double hour)
{
    return 0.2 + morning_rush(hour) + evening_rush(hour) +
           0.9 * bump(hour, 14, 5);
}

static double draw_coordinate(struct city_walk *walk, double spread)
{
    double share = spread > 0 ? ts_normal(&walk->rng, 0.5, spread) : -1;

    if (share < 0 || share > 1)
        share = ts_uniform(&walk->rng);
    return share;
}

static struct point draw_point(struct city_walk *walk, double central_share)
{
    const double dice = ts_uniform(&walk->rng);
    double spread = dice < central_share ? 0.11 : 0;

    if (walk->city.shape == CITY_UNIFORM)
        spread = 0;
    if (walk->city.shape == CITY_AIRPORTS && dice < 0.08)
        return (struct point){dice < 0.04 ? 0 : round(walk->city.size), 0};
    if (walk->city.shape == CITY_AIRPORTS)
        spread = 0.025;

    const double x = draw_coordinate(walk, spread);
    const double y = draw_coordinate(walk, spread);
    return (struct point){round(x * walk->city.size),
                          round(y * walk->city.size)};
}

static struct place to_place(struct point point)
{
    return (struct place){(int32_t)point.x * 1000, (int32_t)point.y * 1000};
}

struct city_walk city_begin(const struct city *city)
{
    struct city_walk walk = {.city = *city};

    ts_rng_seed(&walk.rng, city->seed, CITY_STREAM);
    return walk;
}

bool city_next(struct city_walk *walk, struct trip *trip)
{
    const bool steady = walk->city.shape != CITY_CENTRE;
    const double mean_gap =
        HOUR / walk->city.rate / (steady ? 1 : PEAK_INTENSITY);

    do /* thinning turns a steady stream into one with rush hours */
        walk->time += ts_exponential(&walk->rng, mean_gap);
    while (!steady && walk->time < walk->city.length &&
           ts_uniform(&walk->rng) * PEAK_INTENSITY >
               intensity(walk->time / HOUR));
    if (walk->time >= walk->city.length)
        return false;

    /* Riders head inward in the morning and outward in the evening. */
    const double hour = walk->time / HOUR;
    const double inward =
        steady ? 0 : 0.2 * (morning_rush(hour) - evening_rush(hour));
    const struct point origin = draw_point(walk, 0.55 - inward);
    const struct point dest = draw_point(walk, 0.55 + inward);
    const double metres = distance(origin, dest);
    const double traffic = steady ? 1 : ts_lognormal(&walk->rng, 0.3, 0.2);

    /* Rounded as a file would be, so that both give the same results. */
    *trip = (struct trip){
        .time = round(walk->time * 1000) / 1000,
        .ride = clamp(round(metres / STREET_SPEED * traffic * 10) / 10, 1,
                      3 * HOUR),
        .origin = to_place(origin),
        .dest = to_place(dest),
        .fare = (float)(round(300 + 0.2 * metres) / 100),
        .row = walk->row++,
    };
    return true;
}

void city_fill(const struct city *city, struct demand *demand)
{
    struct city_walk walk = city_begin(city);
    struct trip trip;

    demand->place_kind = METRES;
    demand->steps_per_unit = 1000;
    demand->origins = allocate(1, sizeof *demand->origins);
    demand->origins[demand->origin_count++] =
        (struct row_origin){0, "the built-in city", 2};
    while (city_next(&walk, &trip)) {
        RESERVE(demand->trips, demand->capacity, demand->count + 1);
        demand->trips[demand->count++] = trip;
    }
}
