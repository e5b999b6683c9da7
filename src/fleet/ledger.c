#include "config.h"

#include "fleet/ledger.h"

#include "base/memory.h"
#include "base/order.h"

#include <assert.h>
#include <stdlib.h>

#define ROUNDING 1e-6 /* seconds */

struct ledger ledger_open(const struct scenario *scenario, uint32_t taxis,
                          struct service groups[],
                          const struct observer *observers)
{
    return (struct ledger){.scenario = scenario,
                           .observers = observers,
                           .start = scenario->period.counted_from,
                           .taxis[TAXI_OFF] = taxis,
                           .counted_to = scenario->period.counted_from,
                           .groups = groups};
}

static inline void count_time(struct ledger *ledger, double now)
{
    const struct period *period = &ledger->scenario->period;

    if (now <= ledger->counted_to)
        return;

    const double elapsed =
        period->weekdays == EVERY_WEEKDAY
            ? now - ledger->counted_to
            : seconds_on_weekdays(period, ledger->counted_to, now);
    for (size_t state = 0; state < TAXI_OFF; state++)
        ledger->so_far.in_state[state] += ledger->taxis[state] * elapsed;
    ledger->so_far.by_passengers += ledger->passengers * elapsed;
    ledger->counted_to = now;
}

void ledger_request(struct ledger *ledger, double now)
{
    if (isinf(ledger->start))
        ledger->start = ledger->counted_to = now;
    count_time(ledger, now);
    ledger->at_last_request = ledger->so_far;
    ledger->last_request = now;
    ledger->requests++;
}

void ledger_change(struct ledger *ledger, const struct state_change *change)
{
    assert(ledger->taxis[change->before] > 0);
    count_time(ledger, change->time);
    ledger->taxis[change->before]--;
    ledger->taxis[change->state]++;
    ledger->metres[change->before] += change->metres;
    ledger->kwh_used += change->kwh_used;
    ledger->passengers +=
        (double)change->passengers - change->passengers_before;
    for (const struct observer *observer = ledger->observers; observer;
         observer = observer->next)
        if (observer->change)
            observer->change(observer->context, change);
}

void ledger_outcome(struct ledger *ledger, double now,
                    const struct outcome *outcome)
{
    const struct scenario *scenario = ledger->scenario;
    const struct grouping *grouping = &scenario->grouping;
    const size_t trip = (size_t)(outcome->trip - scenario->demand->trips) -
                        scenario->period.first;
    const bool has_fare = !isnan(outcome->fare);

    service_add(&ledger->groups[group_at(grouping, outcome->request.time)],
                outcome);
    service_add(
        &ledger->groups[grouping->first[BY_AREA] + grouping->area_of[trip]],
        outcome);
    if (outcome->request.notice > 0)
        service_add(&ledger->bookings, outcome);
    if (outcome->request.load.wheelchairs > 0)
        service_add(&ledger->wheelchairs, outcome);
    ledger->parties_split += outcome->request.part == 1;
    ledger->has_fares |= has_fare;
    if (outcome->taxi) {
        count_time(ledger, now);
        ledger->at_last_dropoff = ledger->so_far;
        RESERVE(ledger->waits, ledger->wait_capacity, ledger->served + 1);
        ledger->waits[ledger->served++] = outcome->wait;
        ledger->shared += outcome->has_shared;
        if (outcome->ride - outcome->direct > ROUNDING)
            ledger->detours += outcome->ride - outcome->direct;
        ledger->fares += has_fare ? outcome->fare : 0;
    }
    for (const struct observer *observer = ledger->observers; observer;
         observer = observer->next)
        if (observer->outcome)
            observer->outcome(observer->context, outcome);
}

static void summarise_riders(struct ledger *ledger, double metrics[])
{
    const size_t first_hour = ledger->scenario->grouping.first[BY_HOUR];
    const double served = (double)ledger->served;
    struct service all = {0};

    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        service_join(&all, &ledger->groups[first_hour + hour]);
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

static void summarise_special_riders(const struct ledger *ledger,
                                     double metrics[])
{
    metrics[METRIC_SHARED_SHARE] = ledger->shared / (double)ledger->served;
    metrics[METRIC_DETOUR_MEAN] = ledger->detours / (double)ledger->served;
    metrics[METRIC_PARTIES_SPLIT] = ledger->parties_split;
    metrics[METRIC_BOOKINGS] = ledger->bookings.requests;
    metrics[METRIC_BOOKING_LEVEL] = level_of_service(&ledger->bookings);
    metrics[METRIC_WHEELCHAIR_REQUESTS] = ledger->wheelchairs.requests;
    metrics[METRIC_WHEELCHAIR_LOST] = ledger->wheelchairs.lost;
    metrics[METRIC_WHEELCHAIR_LEVEL] = level_of_service(&ledger->wheelchairs);
    metrics[METRIC_WHEELCHAIR_WAIT_MEAN] = mean_wait(&ledger->wheelchairs);
}

static void summarise_taxis(const struct ledger *ledger, double metrics[])
{
    /* A period of no length runs to the last drop-off instead. */
    const struct time_spent *period = ledger->last_request > ledger->start
                                          ? &ledger->at_last_request
                                          : &ledger->at_last_dropoff;
    const double *spent = period->in_state;
    double on_duty = 0;

    for (size_t state = 0; state < TAXI_OFF; state++) {
        on_duty += spent[state];
        metrics[state_kinds[state].share] = 0;
    }
    metrics[METRIC_EMPTY_SHARE] = 0;
    for (size_t state = 0; state < TAXI_OFF; state++) {
        /* With no time to share out, the fleet counts as idle. */
        const double share =
            on_duty > 0 ? spent[state] / on_duty : state == TAXI_IDLE;

        metrics[state_kinds[state].share] += share;
        if (state_kinds[state].drives_empty)
            metrics[METRIC_EMPTY_SHARE] += share;
    }
    metrics[METRIC_OCCUPANCY] = period->by_passengers / spent[TAXI_OCCUPIED];
    metrics[METRIC_TAXI_HOURS] = on_duty / HOUR;
    metrics[METRIC_REVENUE] = NAN;
    if (ledger->has_fares)
        metrics[METRIC_REVENUE] =
            on_duty > 0 ? ledger->fares / (on_duty / HOUR) : 0;
}

/* Gives the kilometres in all. */
static double summarise_distances(const struct ledger *ledger, double metrics[])
{
    double km = 0;

    for (size_t state = 0; state < TAXI_OFF; state++) {
        const struct state_kind *kind = &state_kinds[state];

        if (!kind->drives)
            continue;
        metrics[kind->km] = ledger->metres[state] / 1000;
        if (kind->drives_empty && !ledger->scenario->streets.are_mapped)
            metrics[kind->km] = NAN;
        km += metrics[kind->km];
    }
    return km;
}

static void summarise_money(const struct ledger *ledger,
                            const struct settings *settings, double km,
                            double metrics[])
{
    const double per_hour = settings->values[SETTING_COST_PER_HOUR];
    const double per_km = settings->values[SETTING_COST_PER_KM];
    double cost = has_costs(settings) ? 0 : NAN;

    if (per_hour > 0)
        cost += per_hour * metrics[METRIC_TAXI_HOURS];
    if (per_km > 0)
        cost += per_km * km;
    metrics[METRIC_FARES] = ledger->has_fares ? ledger->fares : NAN;
    metrics[METRIC_COST] = cost;
    metrics[METRIC_COST_PER_RIDE] =
        ledger->served > 0 ? cost / (double)ledger->served : NAN;
    metrics[METRIC_MARGIN] = metrics[METRIC_FARES] - cost;
}

struct result ledger_close(struct ledger *ledger,
                           const struct settings *settings)
{
    const struct grouping *grouping = &ledger->scenario->grouping;
    struct result result;

    for (size_t i = 0; i < METRIC_COUNT; i++)
        result.metrics[i] = NAN;
    sum_hours_and_days(grouping, ledger->groups);
    count_misses(grouping, ledger->groups, settings->values[SETTING_SHARE],
                 result.metrics);
    summarise_riders(ledger, result.metrics);
    summarise_special_riders(ledger, result.metrics);
    summarise_taxis(ledger, result.metrics);
    summarise_money(ledger, settings,
                    summarise_distances(ledger, result.metrics),
                    result.metrics);
    free(ledger->waits);
    return result;
}
