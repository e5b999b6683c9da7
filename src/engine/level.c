/* Levels: a bounded amount, filled and drawn in order of arrival. */
#include "config.h"

#include "sim.h"

struct ts_level {
    ts_sim *sim;
    double capacity, amount;
    struct ts_heap getters, putters; /* a getter's amount is negative */
};

ts_level *ts_level_new(ts_sim *sim, double capacity, double amount)
{
    if (!ts_check(sim, __func__, amount >= 0 && amount <= capacity,
                  "the amount must be from 0 to the capacity"))
        return NULL;

    ts_level *level = ts_allocate(sim, sizeof *level);
    if (level)
        *level = (ts_level){.sim = sim, .capacity = capacity, .amount = amount};
    return level;
}

static bool try_change(ts_level *level, double change)
{
    const double amount = level->amount + change;

    if (amount < 0 || amount > level->capacity)
        return false;
    level->amount = amount;
    return true;
}

static bool serve_first(ts_level *level, const struct ts_heap *queue)
{
    struct ts_waiter *waiter = ts_first_waiter(queue);

    if (!waiter || !try_change(level, waiter->amount))
        return false;
    ts_grant(waiter);
    return true;
}

static ts_wake transfer(ts_level *level, const char *call,
                        struct ts_heap *queue, double amount, double timeout)
{
    struct ts_waiter waiter = {
        .queue = queue,
        .amount = queue == &level->getters ? -amount : amount,
    };
    ts_wake why = TS_OK;

    if (!ts_check_delay(level->sim, call, timeout) ||
        !ts_check(level->sim, call,
                  amount >= 0 && amount <= level->capacity && isfinite(amount),
                  "the amount must be from 0 to the capacity"))
        return TS_MISUSED;
    if (queue->root || !try_change(level, waiter.amount))
        why = ts_wait_for(level->sim, call, &waiter, 1, timeout);

    /* Giving up can unblock others too: those who stood behind. */
    while (serve_first(level, &level->getters) ||
           serve_first(level, &level->putters))
        continue;
    return why;
}

ts_wake ts_level_put(ts_level *level, double amount, double timeout)
{
    return transfer(level, __func__, &level->putters, amount, timeout);
}

ts_wake ts_level_get(ts_level *level, double amount, double timeout)
{
    return transfer(level, __func__, &level->getters, amount, timeout);
}

double ts_level_amount(const ts_level *level)
{
    return level->amount;
}
