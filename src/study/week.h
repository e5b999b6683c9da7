/* The days of the week on which a plan's shifts work. */
#ifndef STUDY_WEEK_H
#define STUDY_WEEK_H

#include "fleet/scenario.h"

struct week {
    unsigned days; /* that are served, a bit each from Sunday */
    unsigned days_with_requests[HOURS_A_DAY];
    double run_up; /* how long before an hour its riders can be waiting */
};

/* A period of a week or more shows which days have no service. */
struct week week_of(const struct scenario *scenario);
/* Those on which it starts: each on which it would meet a rider. */
unsigned weekdays_of_shift(const struct week *week, const struct shift *shift);

#endif
