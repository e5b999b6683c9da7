#include "config.h"

#include "fleet/measures.h"

#include "base/memory.h"
#include "base/order.h"

#include <stdlib.h>

static inline double time_inside(const struct measures *measures,
                                 struct span span)
{
    return larger(smaller(span.end, measures->window.end) -
                      larger(span.start, measures->window.start),
                  0);
}

void measure_outcome(struct measures *measures, const struct outcome *outcome)
{
    const bool has_fare = !isnan(outcome->trip->fare);

    service_add(&measures->hours[hour_of_day(outcome->time)], outcome);
    measures->has_fares |= has_fare;
    if (!outcome->taxi)
        return;
    RESERVE(measures->waits, measures->wait_capacity, measures->served + 1);
    measures->waits[measures->served++] = outcome->wait;
    measures->fares += has_fare ? outcome->trip->fare : 0;
}

void measure_job(struct measures *measures, double sent, double pickup,
                 double dropoff)
{
    measures->window.end = larger(measures->window.end, dropoff);
    measures->spent[TAXI_PICKUP] +=
        time_inside(measures, (struct span){sent, pickup});
    measures->spent[TAXI_OCCUPIED] +=
        time_inside(measures, (struct span){pickup, dropoff});
}

void measure_move(struct measures *measures, struct span move)
{
    if (move.end <= measures->window.end) {
        measures->spent[TAXI_REPOSITION] += time_inside(measures, move);
        return;
    }
    RESERVE(measures->late_moves, measures->late_capacity,
            measures->late_count + 1);
    measures->late_moves[measures->late_count++] = move;
}

void measure_shift(struct measures *measures, struct span shift)
{
    measures->on_shift += time_inside(measures, shift);
}

static void summarise_riders(struct measures *measures, struct result *result)
{
    double *metrics = result->metrics;
    const double served = (double)measures->served;
    struct service all = {0};

    for (size_t hour = 0; hour < HOURS_A_DAY; hour++) {
        result->hours[hour] = measures->hours[hour];
        service_join(&all, &measures->hours[hour]);
    }
    metrics[METRIC_REQUESTS] = all.requests;
    metrics[METRIC_SERVED] = served;
    metrics[METRIC_LOST] = all.requests - served;
    metrics[METRIC_SERVICE_LEVEL] = all.on_time / all.requests;
    metrics[METRIC_SERVED_SHARE] = served / all.requests;
    metrics[METRIC_WAIT_MEAN] = all.waited / served;
    metrics[METRIC_WAIT_P50] = quantile(measures->waits, measures->served, 0.5);
    metrics[METRIC_WAIT_P90] = quantile(measures->waits, measures->served, 0.9);
    metrics[METRIC_WAIT_P99] =
        quantile(measures->waits, measures->served, 0.99);
    metrics[METRIC_WAIT_MAX] = quantile(measures->waits, measures->served, 1);
}

static void summarise_taxis(struct measures *measures, double metrics[])
{
    /* With no time to share out, the fleet counts as idle. */
    const double whole = measures->on_shift > 0 ? measures->on_shift : INFINITY;
    double *spent = measures->spent;

    for (size_t i = 0; i < measures->late_count; i++)
        spent[TAXI_REPOSITION] +=
            time_inside(measures, measures->late_moves[i]);
    metrics[METRIC_OCCUPIED_SHARE] = spent[TAXI_OCCUPIED] / whole;
    metrics[METRIC_PICKUP_SHARE] = spent[TAXI_PICKUP] / whole;
    metrics[METRIC_REPOSITION_SHARE] = spent[TAXI_REPOSITION] / whole;
    metrics[METRIC_EMPTY_SHARE] =
        metrics[METRIC_PICKUP_SHARE] + metrics[METRIC_REPOSITION_SHARE];
    metrics[METRIC_IDLE_SHARE] = larger(
        1 - metrics[METRIC_OCCUPIED_SHARE] - metrics[METRIC_EMPTY_SHARE], 0);
    metrics[METRIC_TAXI_HOURS] = measures->on_shift / HOUR;
    metrics[METRIC_REVENUE] =
        measures->has_fares ? measures->fares / (whole / HOUR) : NAN;
}

struct result measures_finish(struct measures *measures)
{
    struct result result;

    summarise_riders(measures, &result);
    summarise_taxis(measures, result.metrics);
    free(measures->waits);
    free(measures->late_moves);
    return result;
}
