/* An M/M/1 queue at load 0.8, measured against queueing theory. */
#include <stdio.h>
#include <stdlib.h>
#include <taxisim.h>

enum { CUSTOMERS = 500000 };
static const double load = 0.8;

struct model {
    ts_store *queue;
    ts_rng arrivals, services;
    ts_tally time_in_system;
    ts_gauge number_in_system;
};

static void count_customer(ts_sim *sim, struct model *model, int change)
{
    ts_gauge_set(&model->number_in_system, ts_now(sim),
                 model->number_in_system.value + change);
}

/* Customers do nothing themselves, so they are items and not processes. */
static void source(ts_sim *sim, void *arg)
{
    struct model *model = arg;

    for (int i = 0; i < CUSTOMERS; i++) {
        ts_hold(sim, ts_exponential(&model->arrivals, 1 / load));

        double *arrival = malloc(sizeof *arrival);
        if (!arrival)
            return;
        *arrival = ts_now(sim);
        count_customer(sim, model, +1);
        ts_store_put(model->queue, arrival, INFINITY);
    }
}

static void server(ts_sim *sim, void *arg)
{
    struct model *model = arg;
    void *arrival = NULL;

    for (int i = 0; i < CUSTOMERS; i++) {
        ts_store_get(model->queue, &arrival, INFINITY);
        ts_hold(sim, ts_exponential(&model->services, 1));
        ts_tally_add(&model->time_in_system, ts_now(sim) - *(double *)arrival);
        count_customer(sim, model, -1);
        free(arrival);
    }
}

int main(void)
{
    ts_sim *sim = ts_new(0);
    struct model model = {.queue = ts_store_new(sim, SIZE_MAX)};

    ts_rng_seed(&model.arrivals, 1, 0);
    ts_rng_seed(&model.services, 1, 1);
    ts_spawn(sim, 0, 0, source, &model);
    ts_spawn(sim, 0, 0, server, &model);
    const ts_status status = ts_run(sim, INFINITY);

    printf("time in system:   %.2f (theory %.2f)\n", model.time_in_system.mean,
           1 / (1 - load));
    printf("number in system: %.2f (theory %.2f)\n",
           ts_gauge_tally(&model.number_in_system, ts_now(sim)).mean,
           load / (1 - load));
    ts_free(sim);
    return status != TS_FINISHED;
}
