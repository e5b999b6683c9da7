/* Two pumps on one tank. A tanker is called the moment the tank runs low. */
#include <stdio.h>
#include <stdlib.h>
#include <taxisim.h>

enum { PUMPS = 2, TANK = 300, RESERVE = 70, CLOSING = 180 };

struct station {
    ts_resource *pumps;
    ts_level *tank;
    ts_rng rng;
    int cars;
};

static void car(ts_sim *sim, void *arg)
{
    struct station *station = arg;
    const int number = station->cars++;
    const int litres = 15 + (int)ts_below(&station->rng, 40);

    printf("%7.3f car %d arrives\n", ts_now(sim), number);
    ts_resource_acquire(station->pumps, INFINITY);
    ts_level_get(station->tank, litres, INFINITY);
    ts_hold(sim, 1 + litres / 20.0 + ts_uniform(&station->rng));
    printf("%7.3f car %d leaves with %d litres\n", ts_now(sim), number, litres);
    ts_resource_release(station->pumps);
}

static void traffic(ts_sim *sim, void *arg)
{
    struct station *station = arg;

    while (ts_hold(sim, ts_exponential(&station->rng, 3)) == TS_OK)
        ts_spawn(sim, ts_now(sim), 0, car, station);
}

static bool runs_low(const ts_sim *sim, void *tank)
{
    (void)sim;
    return ts_level_amount(tank) < RESERVE;
}

static void tanker(ts_sim *sim, void *tank)
{
    ts_want low = {.test = runs_low, .arg = tank};

    while (ts_wait_any(sim, &low, 1, INFINITY) == TS_OK) {
        printf("%7.3f the tanker is called\n", ts_now(sim));
        ts_hold(sim, 12.5);

        const double litres = TANK - ts_level_amount(tank);
        printf("%7.3f the tanker brings %g litres\n", ts_now(sim), litres);
        ts_level_put(tank, litres, INFINITY);
    }
}

int main(int argc, char *argv[])
{
    ts_sim *sim = ts_new(0);
    struct station station = {.pumps = ts_resource_new(sim, PUMPS),
                              .tank = ts_level_new(sim, TANK, TANK)};

    ts_rng_seed(&station.rng, argc > 1 ? strtoull(argv[1], NULL, 10) : 1, 0);
    ts_spawn(sim, 0, 0, traffic, &station);
    ts_spawn(sim, 0, 0, tanker, station.tank);
    const ts_status status = ts_run(sim, CLOSING);
    ts_free(sim);
    return status != TS_PAUSED;
}
