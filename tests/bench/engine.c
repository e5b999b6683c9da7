/* engine MODEL SIZE DELAYS EVENTS: prints the nanoseconds an event takes. */
#include "config.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <taxisim.h>
#include <time.h>
#include <ucontext.h>

struct bench {
    ts_rng rng;
    ts_store *queue;
    char delays; /* exponential, skewed or clustered */
    long size, warm_up, left;
    clock_t start;
};

/* systemc.cpp and simpy_peer.py draw the same three kinds of delay. */
static double delay(struct bench *bench)
{
    const double draw = ts_exponential(&bench->rng, 1);

    if (bench->delays == 's')
        return draw * draw * draw * draw;
    return bench->delays == 'c' ? floor(draw) + 1 : draw;
}

/* The clock starts once every process has had time to start. */
static void count(ts_sim *sim, struct bench *bench)
{
    if (bench->warm_up > 0 && --bench->warm_up == 0)
        bench->start = clock();
    else if (bench->warm_up == 0 && --bench->left == 0)
        ts_stop(sim);
}

static void holder(ts_sim *sim, void *bench)
{
    for (;;) {
        ts_hold(sim, delay(bench));
        count(sim, bench);
    }
}

static void callback(ts_sim *sim, void *bench)
{
    ts_at(sim, ts_now(sim) + delay(bench), callback, bench);
    count(sim, bench);
}

static void visitor(ts_sim *sim, void *arg)
{
    struct bench *bench = arg;

    ts_hold(sim, delay(bench) * (double)bench->size);
    count(sim, bench);
}

static void spawner(ts_sim *sim, void *bench)
{
    for (;;) {
        ts_hold(sim, delay(bench));
        ts_spawn(sim, ts_now(sim), 0, visitor, bench);
    }
}

static void source(ts_sim *sim, void *arg)
{
    struct bench *bench = arg;

    for (;;) {
        ts_hold(sim, delay(bench) / 0.9);
        ts_store_put(bench->queue, bench, INFINITY);
    }
}

static void server(ts_sim *sim, void *arg)
{
    struct bench *bench = arg;
    void *customer = NULL;

    for (;;) {
        ts_store_get(bench->queue, &customer, INFINITY);
        ts_hold(sim, delay(bench));
        count(sim, bench);
    }
}

/* The default build's limit: contexts that only switch, each to the next. */
static ucontext_t *ring;
static long ring_size, ring_at;

static void pass_on(void)
{
    ucontext_t *from = &ring[ring_at];

    ring_at = ring_at + 1 < ring_size ? ring_at + 1 : 0;
    swapcontext(from, &ring[ring_at]);
}

static void keep_passing(void)
{
    for (;;)
        pass_on();
}

static void report(clock_t start, long events)
{
    printf("%.1f\n",
           (double)(clock() - start) * 1e9 / CLOCKS_PER_SEC / (double)events);
}

static int swap(long size, long events)
{
    enum { STACK = 8192 + 64 };
    char *stacks = calloc((size_t)size, STACK);

    ring = calloc((size_t)size, sizeof *ring);
    ring_size = size;
    if (!ring || !stacks || size < 2)
        abort();
    for (long i = 1; i < size; i++) {
        getcontext(&ring[i]);
        ring[i].uc_stack =
            (stack_t){.ss_sp = stacks + i * STACK, .ss_size = STACK};
        makecontext(&ring[i], keep_passing, 0);
    }
    pass_on();

    const clock_t start = clock();
    const long laps = events / size + 1;
    for (long lap = 0; lap < laps; lap++)
        pass_on();
    report(start, laps * size);
    free(stacks);
    free(ring);
    return 0;
}

int main(int argc, char *argv[])
{
    if (argc != 5)
        return 2;
    if (strcmp(argv[1], "swap") == 0)
        return swap(strtol(argv[2], NULL, 10), strtol(argv[4], NULL, 10));

    ts_sim *sim = ts_new(0);
    const long events = strtol(argv[4], NULL, 10);
    struct bench bench = {.queue = ts_store_new(sim, SIZE_MAX),
                          .delays = argv[3][0],
                          .size = strtol(argv[2], NULL, 10),
                          .left = events};

    bench.warm_up = 2 * bench.size;
    ts_rng_seed(&bench.rng, 1, 0);
    if (strcmp(argv[1], "mm1") == 0) {
        ts_spawn(sim, 0, 0, source, &bench);
        ts_spawn(sim, 0, 0, server, &bench);
    } else if (strcmp(argv[1], "churn") == 0) {
        ts_spawn(sim, 0, 0, spawner, &bench);
    } else {
        for (long i = 0; i < bench.size; i++)
            if (strcmp(argv[1], "hold") == 0)
                ts_spawn(sim, 0, 0, holder, &bench);
            else
                ts_at(sim, delay(&bench), callback, &bench);
    }

    const ts_status status = ts_run(sim, INFINITY);
    report(bench.start, events);
    ts_free(sim);
    return status != TS_PAUSED;
}
