#include "config.h"

#include "travel/zone_plane.h"

#include "base/memory.h"
#include "travel/centres.h"
#include "travel/layout.h"
#include "travel/outside.h"
#include "travel/plane.h"

#include <stdlib.h>

enum { FEWEST_METERED = 200 };
#define WIDEST_QUARTILES 1.5 /* of a meter that follows the map */

struct builder {
    struct zone_plane *plane;
    struct travel *travel;
    const struct zones *zones;
    uint32_t inside; /* the zones of the city come first */
    const struct ride *rides;
    size_t count;
    bool surveyed;
};

/* How far a ride with this median time goes. */
static double length_of(const struct builder *builder, double seconds)
{
    const struct travel *travel = builder->travel;

    return curve_length(&travel->curve, seconds / builder->plane->to_median *
                                            travel->usual_speed);
}

static void draw_regions(const struct builder *builder)
{
    struct zone_plane *plane = builder->plane;

    regions_free(&plane->regions);
    regions_draw(&plane->regions, builder->travel->demand, plane->points,
                 builder->surveyed,
                 length_of(builder, plane->pairs.inner_ride));
}

static double gap_between(const struct zone_plane *plane, struct place from,
                          struct place to)
{
    return region_gap(region_of(&plane->regions, from),
                      region_of(&plane->regions, to));
}

/*
 * People walk the shortest ways, so rides between neighbouring regions are
 * longer than their gap suggests.
 */
static bool lie_apart(const struct region *a, const struct region *b)
{
    return distance(a->middle, b->middle) > 2 * (a->spread + b->spread);
}

/* Copies the rides in the city that have a length, and says how many. */
static size_t measure_rides(const struct builder *builder, bool apart_only,
                            struct ride measured[])
{
    const struct regions *regions = &builder->plane->regions;
    size_t count = 0;

    for (const struct ride *ride = builder->rides;
         ride < builder->rides + builder->count; ride++) {
        const struct region *from = region_of(regions, ride->origin);
        const struct region *to = region_of(regions, ride->dest);

        measured[count] = *ride;
        measured[count].length = region_gap(from, to);
        if ((uint32_t)ride->dest.x < builder->inside &&
            measured[count].length > 0 && (!apart_only || lie_apart(from, to)))
            count++;
    }
    return count;
}

/* The meter over the gap; or NaN, unless most rides have it and they agree. */
static double meter_per_metre(const struct ride rides[], size_t count)
{
    double *ratios = allocate(count, sizeof *ratios);
    size_t known = 0;

    for (size_t i = 0; i < count; i++)
        if (rides[i].meter > 0)
            ratios[known++] = rides[i].meter / rides[i].length;

    const bool is_sound = known >= FEWEST_METERED && 2 * known > count &&
                          quantile(ratios, known, 0.75) <
                              WIDEST_QUARTILES * quantile(ratios, known, 0.25);
    const double ratio = is_sound ? median(ratios, known) : NAN;
    free(ratios);
    return ratio;
}

/*
 * Zones that lie apart are all farther than a pickup is, and the nearest are
 * small ones, where traffic is slow. So the meter gives the curve's shape, if
 * it can, and the rides between them only its level.
 */
static void fit_curve_and_speeds(const struct builder *builder,
                                 const struct ride apart[], size_t count)
{
    const double per_metre = meter_per_metre(apart, count);
    struct ride *metered = allocate(builder->count, sizeof *metered);
    size_t kept = 0;

    for (size_t i = 0; i < builder->count; i++) {
        metered[kept] = builder->rides[i];
        metered[kept].length = metered[kept].meter / per_metre;
        if (metered[kept].length >= SHORTEST_TELLING_RIDE)
            kept++;
    }
    if (kept > 0) {
        plane_fit(builder->travel, metered, kept);
        plane_fit_speeds(builder->travel, apart, count);
    } else {
        plane_fit(builder->travel, apart, count);
    }
    free(metered);
}

static void fit_to_regions(const struct builder *builder)
{
    struct ride *rides = allocate(builder->count, sizeof *rides);
    double *ratios = allocate(builder->count, sizeof *ratios);

    draw_regions(builder);

    size_t count = measure_rides(builder, true, rides);
    if (count <= builder->count / 10)
        count = measure_rides(builder, false, rides);
    if (count > 0 && builder->surveyed)
        fit_curve_and_speeds(builder, rides, count);
    else if (count > 0)
        plane_fit_speeds(builder->travel, rides, count);
    for (size_t i = 0; i < count; i++)
        ratios[i] =
            rides[i].seconds /
            plane_seconds(builder->travel, rides[i].length, rides[i].hour);
    builder->plane->to_median = count > 0 ? median(ratios, count) : 1;
    free(ratios);
    free(rides);
}

static bool lacks_a_point(const struct builder *builder)
{
    for (uint32_t zone = 0; zone < builder->inside; zone++)
        if (isnan(builder->plane->points[zone].x))
            return true;
    return false;
}

static size_t make_springs(const struct builder *builder,
                           struct spring springs[])
{
    const struct zone_pairs *pairs = &builder->plane->pairs;
    size_t count = 0;

    for (const struct zone_pair *pair = pairs->items;
         pair < pairs->items + pairs->index.count; pair++) {
        const double seconds = exp(pair->log_seconds);

        /* A meter stopped at once must not fold the city in two. */
        if (pair->a != pair->b && pair->a < builder->inside &&
            pair->b < builder->inside &&
            (pair->rides >= 3 || seconds >= pairs->usual_ride / 8))
            springs[count++] = (struct spring){
                pair->a, pair->b, larger(length_of(builder, seconds), 1),
                pair->rides};
    }
    return count;
}

static void lay_zones_out(const struct builder *builder)
{
    struct zone_plane *plane = builder->plane;
    struct spring *springs =
        allocate(plane->pairs.index.count, sizeof *springs);
    const size_t count = make_springs(builder, springs);
    const double stranded = length_of(builder, plane->pairs.long_ride);

    if (builder->surveyed)
        lay_out_rest(springs, count, stranded, plane->points, builder->inside);
    else
        lay_out(springs, count, stranded, plane->points, builder->inside);
    free(springs);
}

static void place_the_outside(const struct builder *builder)
{
    const struct zones *zones = builder->zones;
    const struct zone_pairs *pairs = &builder->plane->pairs;
    double *lengths = allocate(zones->count, sizeof *lengths);

    for (uint32_t zone = builder->inside; zone < zones->count; zone++) {
        const struct zone_pair *pair =
            pairs_find(pairs, zones->items[zone].outside_of, zone);

        lengths[zone] = length_of(builder, pair ? exp(pair->log_seconds)
                                                : pairs->long_ride);
    }
    place_outside_zones(zones, builder->plane->points, lengths);
    free(lengths);
}

/* Fleets depend on means, so modelled rides add up to the recorded. */
static void match_total(const struct builder *builder)
{
    double recorded = 0;
    double modelled = 0;

    for (const struct ride *ride = builder->rides;
         ride < builder->rides + builder->count; ride++) {
        const double seconds =
            zone_plane_ride(builder->plane, builder->travel, ride->origin,
                            ride->dest, ride->hour);

        recorded += smaller(ride->seconds, WILDEST_RATIO * seconds);
        modelled += seconds;
    }
    builder->plane->to_mean = recorded / modelled;
}

void zone_plane_build(struct zone_plane *plane, struct travel *travel,
                      const struct ride rides[], size_t count, bool surveyed)
{
    const struct zones *zones = &travel->demand->zones;
    const struct builder builder = {plane, travel, zones,   zones_inside(zones),
                                    rides, count,  surveyed};

    *plane = (struct zone_plane){
        .points = zone_centres(zones), .to_median = 1, .to_mean = 1};
    if (count == 0) {
        place_the_outside(&builder);
        draw_regions(&builder);
        return;
    }
    pairs_learn(&plane->pairs, rides, count);
    if (surveyed)
        fit_to_regions(&builder);
    else /* at the assumed speed, so that the plane is roughly in metres */
        travel->curve =
            curve_of_power(pairs_power(&plane->pairs, builder.inside),
                           plane->pairs.usual_ride * travel->usual_speed);
    if (!surveyed || lacks_a_point(&builder)) {
        lay_zones_out(&builder);
        fit_to_regions(&builder);
    }
    place_the_outside(&builder);
    draw_regions(&builder);
    match_total(&builder);
}

void zone_plane_free(struct zone_plane *plane)
{
    free(plane->points);
    regions_free(&plane->regions);
    pairs_free(&plane->pairs);
}

double zone_plane_ride(const struct zone_plane *plane,
                       const struct travel *travel, struct place from,
                       struct place to, unsigned hour)
{
    const double guess =
        curve_effort(&travel->curve, gap_between(plane, from, to)) /
        travel->usual_speed * plane->to_median;

    return pairs_ride(&plane->pairs, (uint32_t)from.x, (uint32_t)to.x, guess) *
           plane->pairs.slowness[hour] * plane->to_mean;
}
