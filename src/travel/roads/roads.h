/* What the models that drive on a graph share: streets.c and linked.c. */
#ifndef TRAVEL_ROADS_ROADS_H
#define TRAVEL_ROADS_ROADS_H

#include "travel/roads/finder.h"
#include "travel/roads/landmarks.h"
#include "travel/roads/router.h"
#include "travel/travel.h"

#define OFF_ROAD_METRES 250

/*
 * A spot on the roads is a node, and has that node's point. A spot off them
 * has its own, and a straight spur joins it to its node.
 *
 * A model's state begins with one of these.
 */
struct roads {
    struct router router;
    struct landmarks landmarks;
    struct point *points;   /* by node; all 0 if no spot is off the roads */
    struct finder finder;   /* empty in that case */
    uint32_t *zone_of;      /* by node, or null */
    double *inner;          /* by node, or null: a drive that stays there */
    double overhead;        /* added to every other drive on the roads */
    double speed;           /* at which those two and the weights are seconds */
    double spur_effort;     /* for each metre of a spur */
    struct curve curve;     /* of a drive that never reaches the roads */
    unsigned char *classes; /* by edge, for maps; null on a plain graph */
    bool has_metres;
    bool scatters; /* a place is a zone, with many spots */
};

/* Completes a model whose router is built. */
void roads_finish(struct travel *travel);
void roads_free(struct roads *roads);

/* The nearest road's node, or the point itself if that road is too far. */
struct spot roads_snap(const struct roads *roads, struct point point);
/*
 * Sets the share of requests with an end off the roads, and fails if that is
 * most of them.
 */
bool roads_check_cover(struct travel *travel, const struct travel_input *input,
                       struct failure *failure);
/* Adds that share to a description, if there is any. */
void roads_describe_cover(const struct travel *travel, char **text);

/* drive.c: operations of a struct travel_model. */
struct spot roads_locate(const struct travel *travel, struct place place,
                         struct stream stream);
double roads_least_drive(const struct travel *travel, const struct spot *from,
                         const struct spot *to, double speed);
struct cost roads_drive(const struct travel *travel, const struct spot *from,
                        const struct spot *to, double speed);
double roads_ride(const struct travel *travel, const struct trip *trip,
                  double time);
struct position roads_position(const struct travel *travel, struct leg *leg,
                               double now);
/* memo.c: likewise, and the router's weight by way of any memo. */
void *roads_open_memo(const struct travel *travel);
void roads_close_memo(void *state);
uint64_t roads_weight(const struct travel *travel, uint32_t from, uint32_t to);
/* nearby.c: more operations. */
bool roads_is_outlying(const struct travel *travel, const struct spot *spot);
void *roads_open_search(const struct travel *travel);
void roads_close_search(void *state);
void roads_search(const struct locator *locator, struct search *search);

/* Those of them that every such model has, for its table. */
#define ROAD_OPERATIONS                                                        \
    .drive = roads_drive, .least_drive = roads_least_drive,                    \
    .position = roads_position, .search = roads_search,                        \
    .open_search = roads_open_search, .close_search = roads_close_search,      \
    .open_memo = roads_open_memo, .close_memo = roads_close_memo,              \
    .is_outlying = roads_is_outlying, .has_roads = true

static inline struct spot node_spot(const struct roads *roads, uint32_t node)
{
    return (struct spot){roads->points[node], node,
                         roads->zone_of ? roads->zone_of[node] : 0};
}

static inline bool is_off_road(const struct roads *roads,
                               const struct spot *spot)
{
    return spot->point.x != roads->points[spot->node].x ||
           spot->point.y != roads->points[spot->node].y;
}

static inline double spur_metres(const struct roads *roads,
                                 const struct spot *spot)
{
    return distance(spot->point, roads->points[spot->node]);
}

/* Where spurs would be half of the way, the roads are not used at all. */
static inline bool is_direct(const struct roads *roads, const struct spot *a,
                             const struct spot *b)
{
    return is_off_road(roads, a) && is_off_road(roads, b) &&
           distance(a->point, b->point) <=
               2 * (spur_metres(roads, a) + spur_metres(roads, b));
}

/* Of the way, of a given weight, between a node and another or itself. */
static inline double way_seconds(const struct roads *roads, uint32_t node,
                                 uint64_t weight, double speed)
{
    const double seconds = weight > 0 ? roads->overhead + weight_seconds(weight)
                           : roads->inner ? roads->inner[node]
                                          : 0;

    return seconds * (roads->speed / speed);
}

static inline struct cost direct_cost(const struct roads *roads, double metres,
                                      double speed)
{
    return (struct cost){curve_effort(&roads->curve, metres) / speed, metres};
}

static inline struct cost spur_cost(const struct roads *roads,
                                    const struct spot *spot, double speed)
{
    const double metres =
        is_off_road(roads, spot) ? spur_metres(roads, spot) : 0;

    return (struct cost){metres * roads->spur_effort / speed, metres};
}

#endif
