/* The rows of the three .def files, as arrays. */
#include "config.h"

#include "fleet/settings.h"
#include "fleet/state.h"
#include "input/roster.h"
#include "input/stations.h"

#define SETTING(id, ...) [id] = {__VA_ARGS__},
const struct setting_kind setting_kinds[SETTING_COUNT] = {
#include "fleet/settings.def"
};

#define METRIC(id, ...) [id] = {__VA_ARGS__},
const struct metric_kind metric_kinds[METRIC_COUNT] = {
#include "fleet/metrics.def"
};

#define STATE(id, ...) [id] = {__VA_ARGS__},
const struct state_kind state_kinds[TAXI_STATES] = {
#include "fleet/states.def"
    [TAXI_OFF] = {.name = "off", .label = "off duty"},
};
