/* A taxi rank: the longest wait gets the taxi that has been idle longest. */
#include "config.h"

#include "fleet/dispatch.h"

static struct match head_of_rank(struct fleet *fleet, const struct rider *rider)
{
    return best_taxi(fleet, rider, OLDEST_FIRST);
}

static struct match head_of_queue(struct fleet *fleet, const struct taxi *taxi)
{
    return best_rider(fleet, taxi, OLDEST_FIRST);
}

const struct dispatch_rule fifo_rule = {
    .find_taxi = head_of_rank,
    .find_rider = head_of_queue,
    .keys_by_idle_time = true,
};
