/* The shortest drive wins; ties go to the lower number or earlier request. */
#include "config.h"

#include "fleet/dispatch.h"

static struct match find_taxi(struct fleet *fleet, const struct rider *rider)
{
    return best_taxi(fleet, rider, NEAREST_FIRST);
}

static struct match find_rider(struct fleet *fleet, const struct taxi *taxi)
{
    return best_rider(fleet, taxi, NEAREST_FIRST);
}

const struct dispatch_rule nearest_rule = {
    .find_taxi = find_taxi,
    .find_rider = find_rider,
};
