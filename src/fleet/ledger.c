#include "config.h"

#include "fleet/ledger.h"

#include "base/memory.h"
#include "base/order.h"

#include <assert.h>
#include <stdlib.h>

struct ledger ledger_open(double start, uint32_t taxis,
                          const struct observer *observers)
{
    return (struct ledger){.observers = observers,
                           .start = start,
                           .taxis[TAXI_OFF] = taxis,
                           .counted_to = start};
}

static inline void count_time(struct ledger *ledger, double now)
{
    const double elapsed = now - ledger->counted_to;

    if (elapsed <= 0)
        return;
    for (size_t state = 0; state < TAXI_OFF; state++)
        ledger->so_far.in_state[state] += ledger->taxis[state] * elapsed;
    ledger->counted_to = now;
}

void ledger_request(struct ledger *ledger, double time)
{
    ledger->warmup_requests += time < ledger->start;
}

void ledger_change(struct ledger *ledger, const struct state_change *change)
{
    assert(ledger->taxis[change->before] > 0);
    count_time(ledger, change->time);
    ledger->taxis[change->before]--;
    ledger->taxis[change->state]++;
    for (const struct observer *observer = ledger->observers; observer;
         observer = observer->next)
        if (observer->change && change->state != change->before)
            observer->change(observer->context, change);
}

void ledger_outcome(struct ledger *ledger, double now, struct outcome *outcome)
{
    const bool has_fare = !isnan(outcome->trip->fare);

    if (outcome->taxi) { /* the period runs to the last drop-off */
        count_time(ledger, now);
        ledger->in_period = ledger->so_far;
    }
    if (outcome->time < ledger->start)
        return;
    outcome->number -= ledger->warmup_requests;
    service_add(&ledger->hours[hour_of_day(outcome->time)], outcome);
    ledger->has_fares |= has_fare;
    if (outcome->taxi) {
        RESERVE(ledger->waits, ledger->wait_capacity, ledger->served + 1);
        ledger->waits[ledger->served++] = outcome->wait;
        ledger->fares += has_fare ? outcome->trip->fare : 0;
    }
    for (const struct observer *observer = ledger->observers; observer;
         observer = observer->next)
        if (observer->outcome)
            observer->outcome(observer->context, outcome);
}

static void summarise_riders(struct ledger *ledger, struct result *result)
{
    double *metrics = result->metrics;
    const double served = (double)ledger->served;
    struct service all = {0};

    for (size_t hour = 0; hour < HOURS_A_DAY; hour++) {
        result->hours[hour] = ledger->hours[hour];
        service_join(&all, &ledger->hours[hour]);
    }
    assert(all.requests == served + all.lost);
    metrics[METRIC_REQUESTS] = all.requests;
    metrics[METRIC_SERVED] = served;
    metrics[METRIC_LOST] = all.lost;
    metrics[METRIC_SERVICE_LEVEL] = level_of_service(&all);
    metrics[METRIC_SERVED_SHARE] = served / all.requests;
    metrics[METRIC_WAIT_MEAN] = mean_wait(&all);
    metrics[METRIC_WAIT_P50] = quantile(ledger->waits, ledger->served, 0.5);
    metrics[METRIC_WAIT_P90] = quantile(ledger->waits, ledger->served, 0.9);
    metrics[METRIC_WAIT_P99] = quantile(ledger->waits, ledger->served, 0.99);
    metrics[METRIC_WAIT_MAX] = quantile(ledger->waits, ledger->served, 1);
}

static void summarise_taxis(const struct ledger *ledger, double metrics[])
{
    const double *spent = ledger->in_period.in_state;
    double on_duty = 0;

    for (size_t state = 0; state < TAXI_OFF; state++)
        on_duty += spent[state];
    metrics[METRIC_EMPTY_SHARE] = 0;
    for (size_t state = 0; state < TAXI_OFF; state++) {
        /* With no time to share out, the fleet counts as idle. */
        const double share =
            on_duty > 0 ? spent[state] / on_duty : state == TAXI_IDLE;

        metrics[state_kinds[state].share] = share;
        if (state_kinds[state].drives_empty)
            metrics[METRIC_EMPTY_SHARE] += share;
    }
    metrics[METRIC_TAXI_HOURS] = on_duty / HOUR;
    metrics[METRIC_REVENUE] = NAN;
    if (ledger->has_fares)
        metrics[METRIC_REVENUE] =
            on_duty > 0 ? ledger->fares / (on_duty / HOUR) : 0;
}

struct result ledger_close(struct ledger *ledger)
{
    struct result result;

    summarise_riders(ledger, &result);
    summarise_taxis(ledger, result.metrics);
    free(ledger->waits);
    return result;
}
