/* A taxi rank: the longest wait gets the taxi that has been idle longest. */
#include "config.h"

#include "policy/candidates.h"
#include "policy/rules.h"

static void on_request(struct fleet *fleet, void *state, uint32_t rider)
{
    (void)state;
    send_best_taxi(fleet, rider, OLDEST_FIRST);
}

static void on_free_taxi(struct fleet *fleet, void *state,
                         const struct taxi *taxi)
{
    (void)state;
    send_to_best_rider(fleet, taxi->index, OLDEST_FIRST);
}

static const char *obstacle(const struct settings *settings)
{
    (void)settings;
    return "fifo sends the taxi that has been idle longest, however far "
           "away; try --dispatch nearest";
}

const struct rule fifo_rule = {
    .setting = SETTING_DISPATCH,
    .name = "fifo",
    .assumption = "fifo dispatch",
    .on_request = on_request,
    .on_free_taxi = on_free_taxi,
    .obstacle = obstacle,
    .ranks_by_idle_time = true,
};
