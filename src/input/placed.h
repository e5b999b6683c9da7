/* A table with one place in each row, given as the trips or zones are. */
#ifndef INPUT_PLACED_H
#define INPUT_PLACED_H

#include "input/demand.h"
#include "input/zone_finder.h"

struct placed_table {
    struct table table;
    struct table_options options;
    const struct demand *demand; /* is clean, and gives the kind of place */
    const char *noun;            /* what a row is, such as "taxi" */
    bool must_all_be_near;
    double nearest;            /* of its places to the trips, in metres */
    struct zone_finder finder; /* has marks if coordinates stand for zones */
};

/* Fill in `options`, `demand` and `noun` first. Close it even if this fails. */
bool placed_open(struct placed_table *placed, const char *path,
                 enum table_kind kind, struct failure *failure);
/* False at the end, on a failure, or past `most` rows. */
bool placed_next(struct placed_table *placed, uint32_t most);
/* The current row's coordinates, to be read before table_postpone. */
struct point placed_point(struct placed_table *placed);
/* The row's place, from those coordinates or from its zone. */
bool placed_locate(struct placed_table *placed, struct point point,
                   struct place *place);
/* False if anything has failed, or the table has no rows near the trips. */
bool placed_close(struct placed_table *placed);

#endif
