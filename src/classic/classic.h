/* The two teaching models: taxis that leave, make some trips and go home. */
#ifndef CLASSIC_CLASSIC_H
#define CLASSIC_CLASSIC_H

#include "base/failure.h"

#include <stdint.h>

enum classic_model { MODEL_EXPONENTIAL, MODEL_UNIFORM };
enum classic_action { LEAVE_GARAGE, PICK_UP, DROP_OFF, GO_HOME };

struct classic_settings {
    enum classic_model model;
    const char *seed; /* a decimal integer of any size */
    double end_time;
    int32_t taxis;
    int64_t departure_interval;
    int64_t max_trips;   /* 0 for the model's own */
    double search, trip; /* likewise */
};

struct classic_event {
    int64_t time;
    int32_t taxi;
    enum classic_action action;
};

/* Returns false to stop the simulation. */
typedef bool classic_listener(void *context, struct classic_event event);

struct classic_ending {
    bool out_of_time;
    int32_t pending;
};

bool classic_run(const struct classic_settings *settings,
                 classic_listener *listener, void *context,
                 struct classic_ending *ending, struct failure *failure);

#endif
