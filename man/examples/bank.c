/* A bank with two tellers, whose customers give up if kept waiting. */
#include <stdio.h>
#include <taxisim.h>

enum { TELLERS = 2, CUSTOMERS = 40 };

struct customer {
    int number;
    double patience, service;
    ts_resource *tellers;
};

static void say(const ts_sim *sim, const struct customer *customer,
                const char *what)
{
    printf("%7.3f customer %d %s\n", ts_now(sim), customer->number, what);
}

static void visit(ts_sim *sim, void *arg)
{
    const struct customer *customer = arg;

    say(sim, customer, "arrives");
    if (ts_resource_acquire(customer->tellers, customer->patience) != TS_OK) {
        say(sim, customer, "gives up");
        return;
    }
    say(sim, customer, "is served");
    ts_hold(sim, customer->service);
    say(sim, customer, "leaves");
    ts_resource_release(customer->tellers);
}

int main(void)
{
    ts_sim *sim = ts_new(0);
    ts_resource *tellers = ts_resource_new(sim, TELLERS);
    struct customer customers[CUSTOMERS];

    /* Fixed delays keep the trace easy to follow; see mm1.c for random ones. */
    for (int i = 0; i < CUSTOMERS; i++) {
        customers[i] = (struct customer){
            .number = i,
            .patience = 1.37 + 1.1 * (i % 4),
            .service = 3.013 + 1.7 * (i % 5),
            .tellers = tellers,
        };
        ts_spawn(sim, 2.0 * i, 0, visit, &customers[i]);
    }

    const ts_status status = ts_run(sim, INFINITY);
    ts_free(sim);
    return status != TS_FINISHED;
}
