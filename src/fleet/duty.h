/* When the taxis of a fleet file are on duty. */
#ifndef FLEET_DUTY_H
#define FLEET_DUTY_H

#include "fleet/period.h"
#include "input/roster.h"

/* Taxis start at origins drawn from an hour's requests, or from this many. */
enum { FEWEST_EARLY_REQUESTS = 200 };

/* One turn of a shift, on the demand's clock. */
struct duty {
    double start, end;
};

/* The first turn that ends after a time. It starts at INFINITY if none does. */
struct duty duty_after(const struct shift *shift, const struct period *period,
                       double time);
/* Daily shifts count within the period, and the others whenever they are. */
uint32_t most_on_duty(const struct roster *roster, const struct period *period);
bool has_shifts_that_end(const struct roster *roster);

#endif
