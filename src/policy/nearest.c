/* The shortest drive wins; ties go to the lower number or earlier request. */
#include "config.h"

#include "policy/candidates.h"
#include "policy/rules.h"

static void on_request(struct fleet *fleet, void *state, uint32_t rider)
{
    (void)state;
    send_best_taxi(fleet, rider, NEAREST_FIRST);
}

static void on_free_taxi(struct fleet *fleet, void *state,
                         const struct taxi *taxi)
{
    (void)state;
    send_to_best_rider(fleet, taxi->index, NEAREST_FIRST);
}

const struct rule nearest_rule = {
    .setting = SETTING_DISPATCH,
    .name = "nearest",
    .assumption = "nearest dispatch",
    .on_request = on_request,
    .on_free_taxi = on_free_taxi,
};
