/* The figures of a run, gathered as it goes. */
#ifndef FLEET_MEASURES_H
#define FLEET_MEASURES_H

#include "fleet/simulate.h"

struct span {
    double start, end;
};

/* Start as {.window = {start, start}}. */
struct measures {
    struct span window; /* its end is the latest drop-off so far */
    struct service hours[HOURS_A_DAY];
    double *waits;
    size_t served, wait_capacity;
    double fares;
    bool has_fares;
    double spent[TAXI_STATES];
    double on_shift;
    struct span *late_moves; /* that may yet fall outside the window */
    size_t late_count, late_capacity;
};

void measure_outcome(struct measures *measures, const struct outcome *outcome);
void measure_job(struct measures *measures, double sent, double pickup,
                 double dropoff);
void measure_move(struct measures *measures, struct span move);
/* Once the run is over, for each taxi. */
void measure_shift(struct measures *measures, struct span shift);
/* Frees what the measures hold. */
struct result measures_finish(struct measures *measures);

#endif
