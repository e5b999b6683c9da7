/* A CSV file with a row for each taxi: what it did in the period. */
#ifndef OUTPUT_VEHICLES_H
#define OUTPUT_VEHICLES_H

#include "fleet/observer.h"
#include "fleet/period.h"

struct vehicle_log {
    const struct period *period;
    struct vehicle *vehicles;
    size_t count, capacity;
    /* Where the period ends is known only afterwards. */
    struct turn *turns;
    size_t turn_count, turn_capacity;
    double first_request, last_request, last_dropoff;
    bool has_fares;
};

struct observer vehicle_log_begin(struct vehicle_log *log,
                                  const struct period *period);
/* Writes a row for each of `count` taxis, and frees the log. */
void vehicle_log_end(struct vehicle_log *log, FILE *out, size_t count);

#endif
