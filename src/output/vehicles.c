#include "config.h"

#include "output/vehicles.h"

#include "base/memory.h"
#include "base/order.h"
#include "output/record.h"

#include <stdlib.h>

struct vehicle {
    double rides, fares, seconds;
    double metres[TAXI_STATES];
    double kwh_used, kwh_charged;
    bool has_battery;
    size_t turn; /* its latest */
};

/* A stretch on duty. */
struct turn {
    uint32_t taxi;
    double start, end;
};

static struct vehicle *vehicle_of(struct vehicle_log *log, size_t taxi)
{
    RESERVE(log->vehicles, log->capacity, taxi);
    while (log->count < taxi)
        log->vehicles[log->count++] = (struct vehicle){0};
    return &log->vehicles[taxi - 1];
}

static void note_outcome(void *context, const struct outcome *outcome)
{
    struct vehicle_log *log = context;
    const double time = outcome->request.time;

    log->first_request = smaller(log->first_request, time);
    log->last_request = larger(log->last_request, time);
    log->has_fares |= !isnan(outcome->fare);
    if (outcome->taxi == 0)
        return;

    struct vehicle *vehicle = vehicle_of(log, outcome->taxi);
    vehicle->rides++;
    vehicle->fares += isnan(outcome->fare) ? 0 : outcome->fare;
    log->last_dropoff =
        larger(log->last_dropoff, time + outcome->wait + outcome->ride);
}

static void note_change(void *context, const struct state_change *change)
{
    struct vehicle_log *log = context;
    struct vehicle *vehicle = vehicle_of(log, change->taxi);

    vehicle->metres[change->before] += change->metres;
    vehicle->kwh_used += change->kwh_used;
    vehicle->kwh_charged += change->kwh_charged;
    vehicle->has_battery = !isnan(change->charge);
    if (change->before == TAXI_OFF) {
        RESERVE(log->turns, log->turn_capacity, log->turn_count + 1);
        vehicle->turn = log->turn_count++;
        log->turns[vehicle->turn] =
            (struct turn){change->taxi, change->time, INFINITY};
    }
    if (change->state == TAXI_OFF)
        log->turns[vehicle->turn].end = change->time;
}

struct observer vehicle_log_begin(struct vehicle_log *log,
                                  const struct period *period)
{
    *log = (struct vehicle_log){.period = period,
                                .first_request = period->counted_from,
                                .last_request = -INFINITY,
                                .last_dropoff = -INFINITY};
    return (struct observer){
        .outcome = note_outcome, .change = note_change, .context = log};
}

static void count_hours(struct vehicle_log *log)
{
    const double end = log->last_request > log->first_request
                           ? log->last_request
                           : log->last_dropoff;

    for (const struct turn *turn = log->turns;
         turn < log->turns + log->turn_count; turn++)
        log->vehicles[turn->taxi - 1].seconds += seconds_on_weekdays(
            log->period, larger(turn->start, log->first_request),
            smaller(turn->end, end));
}

static double to_thousandths(double value)
{
    return round(value * 1000) / 1000;
}

static void put_vehicle(FILE *out, const struct vehicle_log *log, size_t index)
{
    const struct vehicle *vehicle = &log->vehicles[index];
    struct record row = {0};
    double metres = 0;

    for (size_t state = 0; state < TAXI_OFF; state++)
        metres += vehicle->metres[state];
    record_number(&row, "taxi", (double)index + 1);
    record_number(&row, "rides", vehicle->rides);
    record_number(&row, "hours", to_thousandths(vehicle->seconds / HOUR));
    record_number(&row, "km", round(metres) / 1000);
    record_number(&row, "fares",
                  log->has_fares ? to_thousandths(vehicle->fares) : NAN);
    for (size_t state = 0; state < TAXI_OFF; state++)
        if (state_kinds[state].drives)
            record_number(&row, metric_kinds[state_kinds[state].km].key,
                          round(vehicle->metres[state]) / 1000);
    record_number(&row, metric_kinds[METRIC_ENERGY_USED].key,
                  vehicle->has_battery ? to_thousandths(vehicle->kwh_used)
                                       : NAN);
    record_number(&row, metric_kinds[METRIC_ENERGY_CHARGED].key,
                  vehicle->has_battery ? to_thousandths(vehicle->kwh_charged)
                                       : NAN);
    record_put_csv(out, &row, index == 0);
    record_clear(&row);
}

void vehicle_log_end(struct vehicle_log *log, FILE *out, size_t count)
{
    vehicle_of(log, count);
    if (log->turn_count > 0)
        count_hours(log);
    for (size_t i = 0; i < count; i++)
        put_vehicle(out, log, i);
    free(log->vehicles);
    free(log->turns);
}
