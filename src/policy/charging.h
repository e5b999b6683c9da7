/* What charging rules share: choosing a site, and sending a taxi there. */
#ifndef POLICY_CHARGING_H
#define POLICY_CHARGING_H

#include "fleet/view.h"

/* Its times count from now. */
struct site_choice {
    uint32_t site; /* or NO_INDEX */
    double drive, finish;
};

enum queueing { MAY_QUEUE, MAY_NOT_QUEUE };

/* Where an idle taxi expects to finish soonest; ties go to the earlier site. */
struct site_choice best_site(const struct fleet *fleet, uint32_t taxi,
                             enum queueing queueing);
/* False if there is no such site, or the plan is refused. */
bool send_to_site(struct fleet *fleet, uint32_t taxi,
                  struct site_choice choice);

#endif
