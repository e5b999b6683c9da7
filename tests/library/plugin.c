/* A shared object that holds the library, for host.c to load. */
#include <taxisim.h>

static void nap(ts_sim *sim, void *arg)
{
    (void)arg;
    ts_hold(sim, 7);
}

double simulate(void)
{
    ts_sim *sim = ts_new(0);

    ts_spawn(sim, 0, 0, nap, NULL);
    ts_spawn(sim, 1, 0, nap, NULL);
    ts_run(sim, INFINITY);

    const double end = ts_now(sim);
    ts_free(sim);
    return end;
}
