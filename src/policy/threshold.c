/* A taxi that is down to --charge-at goes to charge as soon as it is free. */
#include "config.h"

#include "policy/charging.h"
#include "policy/rules.h"

static void on_free_taxi(struct fleet *fleet, void *state,
                         const struct taxi *taxi)
{
    (void)state;
    if (taxi->state == TAXI_IDLE && (must_charge(fleet, taxi->index) ||
                                     starts_by_charging(fleet, taxi->index)))
        send_to_site(fleet, taxi->index,
                     best_site(fleet, taxi->index, MAY_QUEUE));
}

const struct rule low_battery_rule = {
    .setting = SETTING_COUNT,
    .needs_batteries = true,
    .on_free_taxi = on_free_taxi,
};

/* That happens under every rule, and this one adds nothing to it. */
const struct rule threshold_rule = {
    .setting = SETTING_CHARGING,
    .name = "threshold",
    .assumption = "no top-ups",
    .needs_batteries = true,
};
