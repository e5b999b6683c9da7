/*
 * Estimates how long each stretch of road takes, from rides whose routes are
 * taken as known. A ride takes a start-and-stop time plus its stretches' times,
 * all multiplied by a factor for its hour.
 */
#ifndef TRAVEL_ROADS_PACE_H
#define TRAVEL_ROADS_PACE_H

#include "base/calendar.h"
#include "travel/roads/roadmap.h"

struct road_ride {
    uint32_t from, to; /* nodes */
    double seconds;
    unsigned hour;
};

/* Ride i drives the stretches from first[i] up to first[i + 1]. */
struct routes {
    const struct road_ride *rides;
    size_t count;
    size_t *first;
    uint32_t *stretches;
    size_t capacity;
};

/*
 * A stretch's time in free flow is multiplied by a factor from each of these.
 * So a road that few rides use takes after its street, area and class.
 */
enum level {
    LEVEL_CITY,
    LEVEL_CLASS,
    LEVEL_DISTRICT,
    LEVEL_BEARING, /* one of eight, within a district */
    LEVEL_BLOCK,
    LEVEL_STREET,
    LEVEL_LINK,
    LEVELS
};

struct paces {
    const struct roadmap *roadmap;
    double *seconds; /* by stretch */
    double overhead; /* of starting and stopping */

    uint32_t (*factors_of)[LEVELS]; /* by stretch */
    size_t factor_count;
    double *logs;      /* of the factors */
    double *stiffness; /* how firmly each log is drawn to 0 */
};

/* Where rides' ends are only guessed, they cannot show the overhead. */
void paces_init(struct paces *paces, const struct roadmap *roadmap,
                bool ends_are_known);
void paces_free(struct paces *paces);

/* Improves the estimates. There must be a ride, and each must have a route. */
void paces_fit(struct paces *paces, const struct routes *routes);

#endif
