/* Where places are, and what it takes to drive between them. */
#ifndef TRAVEL_TRAVEL_H
#define TRAVEL_TRAVEL_H

#include "input/links.h"
#include "input/osm.h"
#include "travel/curve.h"
#include "travel/rides.h"
#include "travel/spot.h"

#include <taxisim.h>

#define ASSUMED_SPEED (20 / 3.6)

struct locator;

/* Runs share one. A run with speeds of its own takes a shallow copy. */
struct travel {
    const struct travel_model *model;
    const struct demand *demand;
    void *state; /* the model's own */
    void *memo;  /* what it remembers for one thread; or null */

    /* A model measures drives in any unit; these turn that into seconds. */
    double speeds[HOURS_A_DAY], usual_speed;
    struct curve curve; /* straight, unless a plane has learned it */
    double overhead;    /* effort that a drive on roads takes, however short */
    bool is_fitted;
    struct fit fit;
    uint32_t nodes;     /* every spot's is below this */
    bool has_dead_ends; /* some drives have no route */
    /* Of requests, those with an end far from the roads; NaN with no roads. */
    double off_road_share;
    /* The median error of roads that did worse than this model; else NaN. */
    double unused_roads_error;
    /* Where the zones lie, if that was learned and not surveyed. */
    const struct point *schematic;
    uint64_t fingerprint; /* of what the model read, beside the demand */
};

/* The random stream that places a rider within a zone. */
struct stream {
    uint64_t seed, number;
};

struct travel_model {
    const char *name; /* as results give it */
    bool in_metres;   /* so that its speeds are speeds */
    bool is_plane;    /* drives are straight lines, and every node is 0 */
    bool has_roads;   /* its state begins with a struct roads */

    struct spot (*locate)(const struct travel *travel, struct place place,
                          struct stream stream);
    struct cost (*drive)(const struct travel *travel, const struct spot *from,
                         const struct spot *to, double speed);
    /* The seconds of a ride that was not recorded. */
    double (*ride)(const struct travel *travel, const struct trip *trip,
                   double time);
    /* Of a taxi between the ends of its leg. Time must not go back. */
    struct position (*position)(const struct travel *travel, struct leg *leg,
                                double now);
    /* Spots with one key are within about DISTRICT_DRIVE of each other. */
    uint64_t (*district)(const struct travel *travel, const struct spot *spot);
    /* Visits every entry within the limits, and perhaps a few more. */
    void (*search)(const struct locator *locator, struct search *search);
    /* For the summary; to be freed. `speed` is the user's, or null. */
    char *(*describe)(const struct travel *travel, const char *speed);
    /* Optional: a floor under a drive's seconds, where that is quicker. */
    double (*least_drive)(const struct travel *travel, const struct spot *from,
                          const struct spot *to, double speed);
    /* Optional. */
    void (*free_state)(void *state);
    /* Optional: what one index needs for its searches, and its release. */
    void *(*open_search)(const struct travel *travel);
    void (*close_search)(void *workspace);
    /* Optional: likewise, a memo. */
    void *(*open_memo)(const struct travel *travel);
    void (*close_memo)(void *memo);
    /* Optional: whether a spot lies away from its node. */
    bool (*is_outlying)(const struct travel *travel, const struct spot *spot);
};

/* What there is to go on, beside the demand. All may be left zero. */
struct travel_input {
    const struct links *links;
    struct street_map *streets; /* is used up */
    bool speed_given;           /* so the model must be in metres */
    size_t first, end; /* the trips that roads must cover; with no end, all */
};

bool travel_build(struct travel *travel, const struct demand *demand,
                  const struct travel_input *input, struct failure *failure);
void travel_free(struct travel *travel);
/* For a shallow copy that one thread will ask much of. Its copies share it. */
void travel_open_memo(struct travel *travel);
void travel_close_memo(struct travel *travel);
void travel_set_speed(struct travel *travel, double speed);
/* Makes every drive take `factor` times as long. */
void travel_stretch(struct travel *travel, double factor);

/* A drive takes the speed of the hour in which it starts. */
static inline double travel_speed(const struct travel *travel, double time)
{
    return travel->speeds[hour_of_day(time)];
}

static inline struct cost travel_drive(const struct travel *travel,
                                       const struct spot *from,
                                       const struct spot *to, double time)
{
    return travel->model->drive(travel, from, to, travel_speed(travel, time));
}

/* The recorded ride, or else the model's. */
static inline double travel_ride(const struct travel *travel,
                                 const struct trip *trip, double time)
{
    return isnan(trip->ride) ? travel->model->ride(travel, trip, time)
                             : trip->ride;
}

static inline struct position travel_position(const struct travel *travel,
                                              struct leg *leg, double now)
{
    if (now >= leg->end)
        return (struct position){leg->to, 0};
    if (now <= leg->start)
        return (struct position){leg->from, leg->start - now};
    return travel->model->position(travel, leg, now);
}

#endif
