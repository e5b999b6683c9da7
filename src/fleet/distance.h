/* How far taxis drive on the street. Each is NaN where nothing tells. */
#ifndef FLEET_DISTANCE_H
#define FLEET_DISTANCE_H

#include "fleet/scenario.h"

#define ASSUMED_CIRCUITY 1.3

/* Only in a plane is a drive a straight line, which streets are longer than. */
static inline bool needs_circuity(const struct travel *travel)
{
    return travel->model->in_metres && travel->nodes == 1;
}

/* Of a drive by the travel model. */
static inline double street_metres(const struct travel *travel,
                                   const struct settings *settings,
                                   struct cost drive)
{
    return needs_circuity(travel)
               ? drive.metres * settings->values[SETTING_CIRCUITY]
               : drive.metres;
}

/* Of a ride as recorded: the meter's if that is believable, else `modelled`. */
double ride_metres(const struct scenario *scenario, const struct trip *trip,
                   double modelled);

/* About how long a trip is, whatever the run; 0 if it has no route. */
double trip_metres(const struct scenario *scenario, const struct trip *trip);

struct street_lengths learn_street_lengths(const struct travel *travel);

#endif
