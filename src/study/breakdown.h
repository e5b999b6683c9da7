/* How each hour, day and area fared, over the replications of one setting. */
#ifndef STUDY_BREAKDOWN_H
#define STUDY_BREAKDOWN_H

#include "study/runner.h"

struct breakdown {
    const struct scenario *scenario;
    size_t replications;
    /* By group. */
    struct service *sums, *means;
    ts_tally *levels;
};

struct breakdown breakdown_new(const struct scenario *scenario);
void breakdown_free(struct breakdown *breakdown);
void breakdown_join(struct breakdown *breakdown, const struct service groups[]);
/* Performs more replications, and joins their groups. */
bool breakdown_add(struct breakdown *breakdown, const struct study *study,
                   struct run runs[], size_t count);

static inline const struct service *means_by(const struct breakdown *breakdown,
                                             enum group_kind kind)
{
    return breakdown->means + breakdown->scenario->grouping.first[kind];
}

/* The group least on time, if several can be judged and some rider was late. */
const struct service *worst_of(const struct breakdown *breakdown,
                               enum group_kind kind);

struct ranked_area {
    struct area area;
    struct service service;
    /* 1 for the greatest share late or lost; 0 if it is too thin to judge. */
    size_t rank_by_share;
};

/* Those with requests, the most riders late or lost first. Free `items`. */
struct area_ranking {
    struct ranked_area *items;
    size_t count;
};

struct area_ranking rank_areas(const struct breakdown *breakdown);

#endif
