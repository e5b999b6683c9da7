#include "config.h"

#include "study/breakdown.h"

#include "base/memory.h"
#include "base/minheap.h"
#include "study/interval.h"

#include <stdlib.h>

enum { RUNS_A_THREAD = 32 }; /* at a time, since each holds its groups */

static size_t all_groups(const struct breakdown *breakdown)
{
    return breakdown->scenario->grouping.first[GROUP_KINDS];
}

struct breakdown breakdown_new(const struct scenario *scenario)
{
    struct breakdown breakdown = {.scenario = scenario};
    const size_t groups = all_groups(&breakdown);

    breakdown.sums = allocate(groups, sizeof *breakdown.sums);
    breakdown.means = allocate(groups, sizeof *breakdown.means);
    breakdown.levels = allocate(groups, sizeof *breakdown.levels);
    return breakdown;
}

void breakdown_free(struct breakdown *breakdown)
{
    free(breakdown->sums);
    free(breakdown->means);
    free(breakdown->levels);
}

void breakdown_join(struct breakdown *breakdown, const struct service groups[])
{
    const double runs = (double)++breakdown->replications;

    for (size_t i = 0; i < all_groups(breakdown); i++) {
        struct service *sum = &breakdown->sums[i];

        service_join(sum, &groups[i]);
        observe(&breakdown->levels[i], level_of_service(&groups[i]));
        breakdown->means[i] =
            (struct service){sum->requests / runs, sum->on_time / runs,
                             sum->lost / runs, sum->waited / runs};
    }
}

bool breakdown_add(struct breakdown *breakdown, const struct study *study,
                   struct run runs[], size_t count)
{
    const size_t groups = all_groups(breakdown);
    const size_t most = RUNS_A_THREAD * study->threads;

    for (size_t first = 0; first < count && !has_failed(study->failure);
         first += most) {
        const size_t size = count - first < most ? count - first : most;
        struct service *held = allocate(size * groups, sizeof *held);

        for (size_t i = 0; i < size; i++)
            runs[first + i].groups = held + i * groups;
        study_perform(study, runs + first, size);
        for (size_t i = 0; i < size; i++) {
            breakdown_join(breakdown, runs[first + i].groups);
            runs[first + i].groups = NULL;
        }
        free(held);
    }
    return !has_failed(study->failure);
}

const struct service *worst_of(const struct breakdown *breakdown,
                               enum group_kind kind)
{
    const struct service *groups = means_by(breakdown, kind);
    const struct service *worst = NULL;
    size_t judged = 0;

    for (size_t i = 0; i < count_groups(&breakdown->scenario->grouping, kind);
         i++) {
        if (groups[i].requests < FEWEST_TO_JUDGE)
            continue;
        judged++;
        if (!worst || level_of_service(&groups[i]) < level_of_service(worst))
            worst = &groups[i];
    }
    return judged > 1 && badly_served(worst) > 0 ? worst : NULL;
}

static int compare_areas(const void *left, const void *right)
{
    const struct ranked_area *a = left;
    const struct ranked_area *b = right;
    const double keys[][2] = {
        {badly_served(&b->service), badly_served(&a->service)},
        {b->service.requests, a->service.requests},
        {a->area.zone, b->area.zone},
        {a->area.point.x, b->area.point.x},
        {a->area.point.y, b->area.point.y}};

    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i][0] != keys[i][1])
            return COMPARE(keys[i][0], keys[i][1]);
    return 0;
}

static void rank_by_share(const struct area_ranking *ranking)
{
    struct keyed *order = allocate(ranking->count, sizeof *order);
    size_t count = 0;

    for (size_t i = 0; i < ranking->count; i++) {
        const struct service *service = &ranking->items[i].service;

        if (service->requests >= FEWEST_TO_JUDGE)
            order[count++] = (struct keyed){level_of_service(service), i};
    }
    qsort(order, count, sizeof *order, compare_keyed);
    for (size_t i = 0; i < count; i++)
        ranking->items[order[i].value].rank_by_share = i + 1;
    free(order);
}

struct area_ranking rank_areas(const struct breakdown *breakdown)
{
    const struct grouping *grouping = &breakdown->scenario->grouping;
    const struct service *means = means_by(breakdown, BY_AREA);
    const size_t count = count_groups(grouping, BY_AREA);
    struct area_ranking ranking = {allocate(count, sizeof *ranking.items), 0};

    for (size_t i = 0; i < count; i++)
        if (means[i].requests > 0)
            ranking.items[ranking.count++] =
                (struct ranked_area){grouping->areas[i], means[i], 0};
    qsort(ranking.items, ranking.count, sizeof *ranking.items, compare_areas);
    rank_by_share(&ranking);
    return ranking;
}
