/* Levels: a bounded amount, filled and drawn in order of arrival. */
#include "config.h"

#include "wait.h"

struct ts_level {
    ts_sim *sim;
    double capacity, amount;
    struct ts_heap getters, putters;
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

void ts_level_serve(ts_level *level)
{
    while (serve_first(level, &level->getters) ||
           serve_first(level, &level->putters))
        continue;
}

static const char *prepare(struct ts_waiter *waiter, ts_level *level, bool put,
                           double amount)
{
    ts_waiter_init(waiter, level->sim, TS_AWAITS_LEVEL, level,
                   put ? &level->putters : &level->getters);
    waiter->amount = put ? amount : -amount;
    if (amount >= 0 && amount <= level->capacity && isfinite(amount))
        return NULL;
    return "the amount must be from 0 to the capacity";
}

const char *ts_level_prepare(struct ts_waiter *waiter, ts_sim *sim,
                             const ts_want *want)
{
    if (want->level->sim != sim)
        return TS_FOREIGN;
    return prepare(waiter, want->level, want->put, want->amount);
}

bool ts_level_try(struct ts_waiter *waiter)
{
    if (!ts_would_lead(waiter) || !try_change(waiter->owner, waiter->amount))
        return false;
    ts_level_serve(waiter->owner);
    return true;
}

static ts_wake transfer(ts_level *level, const char *call, bool put,
                        double amount, double timeout)
{
    struct ts_waiter waiter;
    const char *complaint = prepare(&waiter, level, put, amount);

    if (!ts_check_delay(level->sim, call, timeout) ||
        !ts_check(level->sim, call, !complaint, complaint))
        return TS_MISUSED;
    if (ts_level_try(&waiter))
        return TS_OK;

    const ts_wake why = ts_block(level->sim, call, &waiter, 1, timeout);
    ts_level_serve(level);
    return why;
}

ts_wake ts_level_put(ts_level *level, double amount, double timeout)
{
    return transfer(level, __func__, true, amount, timeout);
}

ts_wake ts_level_get(ts_level *level, double amount, double timeout)
{
    return transfer(level, __func__, false, amount, timeout);
}

double ts_level_amount(const ts_level *level)
{
    return level->amount;
}
