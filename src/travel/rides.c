#include "config.h"

#include "travel/rides.h"

#include "base/memory.h"
#include "base/order.h"

#include <stdlib.h>

struct ride *sample_rides(const struct demand *demand, size_t most,
                          size_t *count)
{
    size_t recorded = 0;

    for (size_t i = 0; i < demand->count; i++)
        recorded += isnan(demand->trips[i].ride) ? 0 : 1;

    const size_t stride = recorded / most + 1;
    struct ride *rides = allocate(recorded / stride + 1, sizeof *rides);
    *count = 0;
    for (size_t i = 0, wait = 1; i < demand->count; i++) {
        const struct trip *trip = &demand->trips[i];

        if (isnan(trip->ride) || --wait > 0)
            continue;
        wait = stride;
        if (!demand_repaired(demand, trip->row))
            rides[(*count)++] = (struct ride){
                trip->origin, trip->dest,
                trip->ride,   hour_of_day(trip->time),
                NAN,          row_value(&demand->distances, trip->row)};
    }
    return rides;
}

double hourly_medians(const struct ride rides[], const double values[],
                      size_t count, double medians[HOURS_A_DAY])
{
    double *grouped = allocate(count, sizeof *grouped);
    size_t ends[HOURS_A_DAY + 1] = {0};

    for (size_t i = 0; i < count; i++)
        ends[rides[i].hour + 1] += isnan(values[i]) ? 0 : 1;
    for (size_t hour = 1; hour < HOURS_A_DAY; hour++)
        ends[hour] += ends[hour - 1];
    for (size_t i = 0; i < count; i++)
        if (!isnan(values[i]))
            grouped[ends[rides[i].hour]++] = values[i];
    for (size_t hour = 0, start = 0; hour < HOURS_A_DAY; start = ends[hour++])
        medians[hour] = ends[hour] - start >= ENOUGH_FOR_AN_HOUR
                            ? median(grouped + start, ends[hour] - start)
                            : NAN;

    const double overall = median(grouped, ends[HOURS_A_DAY - 1]);
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        if (isnan(medians[hour]))
            medians[hour] = overall;
    free(grouped);
    return overall;
}

struct fit judge_fit(const struct travel *travel, ride_timer *predict,
                     const struct ride rides[], size_t count)
{
    double *ratios = allocate(count, sizeof *ratios);
    struct fit fit = {.rides = count};

    for (size_t i = 0; i < count; i++)
        ratios[i] = predict(travel, &rides[i]) / rides[i].seconds;
    fit.ratio = median(ratios, count);
    for (size_t i = 0; i < count; i++)
        ratios[i] = fabs(ratios[i] - 1);
    fit.error = median(ratios, count);
    free(ratios);
    return fit;
}

size_t hold_out(struct ride rides[], size_t count, size_t step)
{
    struct ride *held = allocate(count / step, sizeof *held);
    size_t kept = 0;

    for (size_t i = 0; i < count; i++) {
        if ((i + 1) % step == 0)
            held[i / step] = rides[i];
        else
            rides[kept++] = rides[i];
    }
    memcpy(rides + kept, held, (count - kept) * sizeof *held);
    free(held);
    return kept;
}
