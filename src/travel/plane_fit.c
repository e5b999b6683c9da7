/* Learns a plane's curve and its speeds by hour from recorded rides. */
#include "config.h"

#include "travel/plane.h"

#include "base/memory.h"

#include <stdlib.h>

enum { PASSES = 2 };

/*
 * Fleets depend on mean times, so each speed is a ratio of sums. An hour with
 * few rides takes the usual one.
 */
void plane_fit_speeds(struct travel *travel, const struct ride rides[],
                      size_t count)
{
    double *paces = allocate(count, sizeof *paces);
    struct hour_sum {
        double rides, effort, seconds;
    } all = {0}, hours[HOURS_A_DAY] = {{0}};

    for (size_t i = 0; i < count; i++)
        paces[i] =
            rides[i].seconds / curve_effort(&travel->curve, rides[i].length);

    const double usual_pace = median(paces, count);
    for (size_t i = 0; i < count; i++) {
        const double effort = curve_effort(&travel->curve, rides[i].length);
        const double usual = effort * usual_pace;
        struct hour_sum *sum = &hours[rides[i].hour];

        if (rides[i].seconds < usual / WILDEST_RATIO)
            continue;
        sum->rides++;
        sum->effort += effort;
        sum->seconds += smaller(rides[i].seconds, usual * WILDEST_RATIO);
    }
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++) {
        all.effort += hours[hour].effort;
        all.seconds += hours[hour].seconds;
    }
    travel_set_speed(travel, all.effort / all.seconds);
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        if (hours[hour].rides >= ENOUGH_FOR_AN_HOUR)
            travel->speeds[hour] = hours[hour].effort / hours[hour].seconds;
    travel->is_fitted = true;
    free(paces);
}

void plane_fit(struct travel *travel, const struct ride rides[], size_t count)
{
    struct sample *samples = allocate(count, sizeof *samples);

    /* Long rides are common at quick hours, so each fit needs the other. */
    for (int pass = 0; pass < PASSES; pass++) {
        for (size_t i = 0; i < count; i++)
            samples[i] = (struct sample){rides[i].length,
                                         rides[i].seconds *
                                             travel->speeds[rides[i].hour]};
        travel->curve = fit_curve(samples, count);
        plane_fit_speeds(travel, rides, count);
    }

    free(samples);
}

double plane_seconds(const struct travel *travel, double length, unsigned hour)
{
    return curve_effort(&travel->curve, length) / travel->speeds[hour];
}
