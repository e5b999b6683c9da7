/* Refuses a travel-times file that looks misread. */
#include "config.h"

#include "travel/models.h"

#include "travel/network.h"

#include <inttypes.h>
#include <stdlib.h>

static double time_by_links(const struct travel *travel,
                            const struct ride *ride)
{
    const struct trip trip = {.origin = ride->origin, .dest = ride->dest};

    return ride->origin.x == ride->dest.x && ride->origin.y == ride->dest.y
               ? 0
               : travel->model->ride(travel, &trip, 0);
}

static bool check_unit(const struct travel *travel, const struct links *links,
                       struct failure *failure)
{
    enum { SAMPLED = 1000, ENOUGH = 20, FAR_OUT = 15 /* times */ };
    size_t count = 0;

    if (links->has_unit)
        return true;

    struct ride *rides = sample_rides(travel->demand, SAMPLED, &count);
    const double ratio = judge_fit(travel, time_by_links, rides, count).ratio;
    free(rides);
    if (count < ENOUGH || ratio == 0 || isinf(ratio) ||
        fabs(log(ratio)) < log(FAR_OUT))
        return true;
    return FAIL(failure,
                "%s: read as seconds, its times are %.2g times as long as the "
                "recorded rides.\n"
                "Say which with --unit travel_time=%s or --unit travel_time=s.",
                links->name, ratio, nearest_unit(1 / ratio, OF_TIME)->symbol);
}

static double time_between(const struct travel *travel, uint32_t from,
                           uint32_t to)
{
    const struct ride ride = {.origin.x = (int32_t)from, .dest.x = (int32_t)to};

    return time_by_links(travel, &ride);
}

/* Places with no time between them are about as far as each other from all. */
static bool check_zero(const struct travel *travel, const struct links *links,
                       const struct zero_link *zero, struct failure *failure)
{
    enum { WIDEST_GAP = 10 * MINUTE };
    const struct zones *zones = &travel->demand->zones;

    for (uint32_t other = 0; other < zones->count; other++) {
        const double gap = time_between(travel, zero->from, other) -
                           time_between(travel, zero->to, other);

        if (isfinite(gap) && fabs(gap) > WIDEST_GAP)
            return FAIL(failure,
                        "%s:%" PRIu64 ": the time from '%s' to '%s' is 0, yet "
                        "their times to '%s' differ by %.0f min.\n"
                        "If 0 stands for an unknown time, leave such cells "
                        "empty; if it is meant, write 1.",
                        links->name, zero->line, zones->items[zero->from].name,
                        zones->items[zero->to].name, zones->items[other].name,
                        fabs(gap) / MINUTE);
    }
    return true;
}

bool check_links(const struct travel *travel, const struct links *links,
                 struct failure *failure)
{
    /* Only rides with dates are surely of a real city. */
    if (travel->demand->clock != CALENDAR_TIME)
        return true;
    if (travel->demand->place_kind == ZONE_IDS && may_be_a_matrix(links))
        for (size_t i = 0; i < links->zero_count; i++)
            if (!check_zero(travel, links, &links->zeros[i], failure))
                return false;
    return check_unit(travel, links, failure);
}
