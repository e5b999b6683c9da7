/* The built-in city: synthetic demand on a square. */
#ifndef INPUT_CITY_H
#define INPUT_CITY_H

#include "input/demand.h"

#include <taxisim.h>

enum city_shape {
    CITY_CENTRE,  /* a busy centre and two rush hours */
    CITY_UNIFORM, /* the same everywhere and at all hours */
    CITY_AIRPORTS /* a packed centre, and two airports at the edge */
};

struct city {
    enum city_shape shape;
    double size;   /* metres along a side */
    double rate;   /* requests an hour, on average over a day */
    double length; /* seconds from midnight */
    uint64_t seed;
};

/* A city's trips, one at a time. */
struct city_walk {
    struct city city;
    ts_rng rng;
    double time;
    uint32_t row;
};

struct city_walk city_begin(const struct city *city);
/* Places are in millimetres. False at the end. */
bool city_next(struct city_walk *walk, struct trip *trip);
/* The same trips as a file of them would give, before cleaning. */
void city_fill(const struct city *city, struct demand *demand);

#endif
