/* Service is also judged by group: each hour, each day and each area. */
#ifndef FLEET_GROUPS_H
#define FLEET_GROUPS_H

#include "fleet/period.h"
#include "fleet/result.h"
#include "travel/travel.h"

enum group_kind { BY_HOUR, BY_DAY, BY_AREA, BY_HOUR_OF_EACH_DAY, GROUP_KINDS };
enum { FEWEST_TO_JUDGE = 30 }; /* requests */

struct area {
    uint32_t zone;      /* or NO_INDEX for a square of the map */
    struct point point; /* NaN if it has none */
};

/* Every run of a study numbers the groups alike, one kind after another. */
struct grouping {
    size_t first[GROUP_KINDS + 1];
    size_t first_day; /* on the demand's clock */
    struct area *areas;
    uint32_t *area_of; /* by trip, from the period's first */
    double square;     /* the side of an area where there are no zones */
    bool schematic;    /* points are learned, not surveyed */
};

struct grouping grouping_of(const struct period *period,
                            const struct travel *travel);
void grouping_free(struct grouping *grouping);

static inline size_t count_groups(const struct grouping *grouping,
                                  enum group_kind kind)
{
    return grouping->first[kind + 1] - grouping->first[kind];
}

/* The group BY_HOUR_OF_EACH_DAY that a time falls in. */
static inline size_t group_at(const struct grouping *grouping, double time)
{
    const double hour =
        time / HOUR - (double)(grouping->first_day * HOURS_A_DAY);
    const double last = (double)count_groups(grouping, BY_HOUR_OF_EACH_DAY) - 1;

    return grouping->first[BY_HOUR_OF_EACH_DAY] +
           (size_t)(int64_t)clamp(hour, 0, last);
}

/* Fills in the hours and the days from each hour of each day. */
void sum_hours_and_days(const struct grouping *grouping,
                        struct service groups[]);

/* Groups with no requests are in none of these. */
struct group_count {
    size_t judged, missed, thin;
    double thin_share; /* of the requests */
};

struct group_count judge_groups(const struct grouping *grouping,
                                const struct service groups[],
                                enum group_kind kind, double share);
/* Sets the results that count the groups under the target. */
void count_misses(const struct grouping *grouping,
                  const struct service groups[], double share,
                  double metrics[]);

#endif
