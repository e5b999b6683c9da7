#include "config.h"

#include "fleet/groups.h"

#include "base/memory.h"
#include "travel/centres.h"

#include <stdlib.h>

enum { MOST_DAYS = 3660, SQUARES_ACROSS = 20, EXTENT_SAMPLE = 1000 };

static double choose_square(const struct demand *demand)
{
    double xs[EXTENT_SAMPLE];
    double ys[EXTENT_SAMPLE];
    size_t count = 0;

    for (size_t i = 0; i < demand->count;
         i += demand->count / EXTENT_SAMPLE + 1, count++) {
        const struct point point =
            demand_point(demand, demand->trips[i].origin);

        xs[count] = point.x;
        ys[count] = point.y;
    }

    const double extent =
        larger(quantile(xs, count, 0.98) - quantile(xs, count, 0.02),
               quantile(ys, count, 0.98) - quantile(ys, count, 0.02));
    return 250 * exp2(ceil(log2(larger(extent / SQUARES_ACROSS / 250, 1))));
}

static size_t group_by_square(struct grouping *grouping,
                              const struct period *period)
{
    const struct demand *demand = period->demand;
    struct keymap index = {0};
    size_t capacity = 0;

    grouping->square = choose_square(demand);
    for (size_t i = period->first; i < period->end; i++) {
        const struct square square = square_at(
            demand_point(demand, demand->trips[i].origin), grouping->square);
        const uint32_t known = index.count;
        const uint32_t area = keymap_add(&index, square_key(square));

        grouping->area_of[i - period->first] = area;
        if (area < known)
            continue;
        RESERVE(grouping->areas, capacity, index.count);
        grouping->areas[area] =
            (struct area){NO_INDEX, square_centre(square, grouping->square)};
    }
    free(index.slots);
    return index.count;
}

static size_t group_by_zone(struct grouping *grouping,
                            const struct period *period,
                            const struct travel *travel)
{
    const struct demand *demand = period->demand;
    struct point *centres = zone_centres(&demand->zones);
    const struct point *points =
        travel->schematic ? travel->schematic : centres;
    struct keymap index = {0};

    grouping->schematic = travel->schematic != NULL;
    grouping->areas = allocate(demand->zones.count, sizeof *grouping->areas);
    for (size_t i = period->first; i < period->end; i++) {
        const uint32_t zone = (uint32_t)demand->trips[i].origin.x;
        const uint32_t area = keymap_add(&index, zone);

        grouping->area_of[i - period->first] = area;
        grouping->areas[area] = (struct area){zone, points[zone]};
    }
    free(index.slots);
    free(centres);
    return index.count;
}

struct grouping grouping_of(const struct period *period,
                            const struct travel *travel)
{
    /* Spreading a rounded 00:00 must not make a day of the minutes before. */
    const double first_day =
        floor(period->demand->trips[period->first].time / DAY);
    const size_t days = (size_t)smaller(
        floor(period_closes(period) / DAY) - first_day + 1, MOST_DAYS);
    struct grouping grouping = {
        .first_day = (size_t)first_day,
        .area_of = allocate(period->end - period->first, sizeof(uint32_t)),
    };
    size_t counts[GROUP_KINDS] = {[BY_HOUR] = HOURS_A_DAY,
                                  [BY_DAY] = days,
                                  [BY_HOUR_OF_EACH_DAY] = days * HOURS_A_DAY};

    counts[BY_AREA] = period->demand->place_kind == ZONE_IDS
                          ? group_by_zone(&grouping, period, travel)
                          : group_by_square(&grouping, period);
    for (size_t kind = 0; kind < GROUP_KINDS; kind++)
        grouping.first[kind + 1] = grouping.first[kind] + counts[kind];
    return grouping;
}

void grouping_free(struct grouping *grouping)
{
    free(grouping->areas);
    free(grouping->area_of);
}

void sum_hours_and_days(const struct grouping *grouping,
                        struct service groups[])
{
    const size_t *first = grouping->first;

    for (size_t i = 0; i < count_groups(grouping, BY_HOUR_OF_EACH_DAY); i++) {
        const struct service *part = &groups[first[BY_HOUR_OF_EACH_DAY] + i];

        service_join(&groups[first[BY_HOUR] + i % HOURS_A_DAY], part);
        service_join(&groups[first[BY_DAY] + i / HOURS_A_DAY], part);
    }
}

struct group_count judge_groups(const struct grouping *grouping,
                                const struct service groups[],
                                enum group_kind kind, double share)
{
    struct group_count count = {0};
    double requests = 0;
    double in_thin = 0;

    for (size_t i = grouping->first[kind]; i < grouping->first[kind + 1]; i++) {
        requests += groups[i].requests;
        if (groups[i].requests >= FEWEST_TO_JUDGE) {
            count.judged++;
            count.missed += level_of_service(&groups[i]) < share - 1e-12;
        } else if (groups[i].requests > 0) {
            count.thin++;
            in_thin += groups[i].requests;
        }
    }
    count.thin_share = in_thin / requests;
    return count;
}

void count_misses(const struct grouping *grouping,
                  const struct service groups[], double share, double metrics[])
{
    metrics[METRIC_HOURS_MISSED] =
        (double)judge_groups(grouping, groups, BY_HOUR, share).missed;
    metrics[METRIC_DAYS_MISSED] =
        (double)judge_groups(grouping, groups, BY_DAY, share).missed;
    metrics[METRIC_ZONES_MISSED] =
        (double)judge_groups(grouping, groups, BY_AREA, share).missed;
}
