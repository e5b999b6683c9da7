/* At every instant a taxi is in one state. */
#ifndef FLEET_STATE_H
#define FLEET_STATE_H

#include "fleet/result.h"

#include <stdbool.h>

enum taxi_state {
#define STATE(id, ...) id,
#include "fleet/states.def"
#undef STATE
    TAXI_OFF,
    TAXI_STATES
};

struct state_kind {
    const char *name;  /* in --events */
    const char *label; /* for people */
    enum metric share; /* of the time on duty; states may have one in common */
    int colour;        /* its place in the charts' palette */
    enum metric km;    /* if it drives */
    bool drives, drives_empty;
    bool is_available; /* the taxi can be given any plan */
    bool is_for_charging;
};

extern const struct state_kind state_kinds[TAXI_STATES];

#endif
