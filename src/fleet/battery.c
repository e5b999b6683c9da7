#include "config.h"

#include "fleet/battery.h"

#include "base/calendar.h"
#include "base/memory.h"
#include "base/order.h"

/* Up to each share of its capacity, the capacities an hour that it accepts. */
static const struct band {
    double top, rate;
} bands[] = {{0.5, 1.75}, {0.75, 1.25}, {1, 0.5}};

struct charge_step next_charge_step(struct battery battery, double plug_kw,
                                    double target)
{
    const struct band *band = bands;

    if (battery.energy >= target * battery.capacity)
        return (struct charge_step){.energy = battery.energy};
    while (battery.energy >= band->top * battery.capacity)
        band++;

    const double kw = smaller(plug_kw, band->rate * battery.capacity);
    const double energy = smaller(band->top, target) * battery.capacity;
    return (struct charge_step){kw, (energy - battery.energy) / kw * HOUR,
                                energy};
}

double charging_seconds(struct battery battery, double plug_kw, double target)
{
    double seconds = 0;

    while (battery.energy < target * battery.capacity) {
        const struct charge_step step =
            next_charge_step(battery, plug_kw, target);

        seconds += step.seconds;
        battery.energy = step.energy;
    }
    return seconds;
}

double slowest_kw(struct battery battery, double plug_kw)
{
    return smaller(plug_kw, bands[COUNT_OF(bands) - 1].rate * battery.capacity);
}
