/* A car wash with three bays, which reports its own statistics. */
#include <stdio.h>
#include <stdlib.h>
#include <taxisim.h>

enum { BAYS = 3, CLOSING = 240 };

struct wash {
    ts_resource *bays;
    ts_rng rng;
};

static void say(const ts_sim *sim, const char *what)
{
    printf("%7.3f %s %s\n", ts_now(sim), ts_name(ts_self(sim)), what);
}

static void scrub(ts_sim *sim, void *arg)
{
    struct wash *wash = arg;

    ts_hold(sim, ts_triangular(&wash->rng, 6, 9, 16));
}

static void car(ts_sim *sim, void *arg)
{
    struct wash *wash = arg;

    say(sim, "arrives");
    ts_resource_acquire(wash->bays, INFINITY);
    say(sim, "enters");
    ts_join(sim, ts_spawn(sim, ts_now(sim), 0, scrub, wash), INFINITY);
    say(sim, "leaves");
    ts_resource_release(wash->bays);
}

static void traffic(ts_sim *sim, void *arg)
{
    struct wash *wash = arg;

    for (int i = 0; ts_hold(sim, ts_exponential(&wash->rng, 4)) == TS_OK; i++) {
        char name[20];

        snprintf(name, sizeof name, "car %d", i);
        ts_set_name(ts_spawn(sim, ts_now(sim), 0, car, wash), name);
    }
}

int main(int argc, char *argv[])
{
    ts_sim *sim = ts_new(0);
    struct wash wash = {.bays = ts_resource_new(sim, BAYS)};

    ts_rng_seed(&wash.rng, argc > 1 ? strtoull(argv[1], NULL, 10) : 1, 0);
    ts_resource_measure(wash.bays);
    ts_spawn(sim, 0, 0, traffic, &wash);
    const ts_status status = ts_run(sim, CLOSING);

    const ts_usage usage = ts_resource_usage(wash.bays);
    printf("utilisation %.4f, mean queue %.4f, mean wait %.4f\n",
           usage.utilisation, usage.waiting.mean, usage.waits.mean);
    ts_free(sim);
    return status != TS_PAUSED;
}
