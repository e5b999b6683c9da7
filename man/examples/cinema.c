/* One ticket counter. Those who queue for a film leave when it sells out. */
#include <stdio.h>
#include <stdlib.h>
#include <taxisim.h>

enum { FILMS = 3, SEATS = 40, CLOSING = 45 };

struct cinema {
    ts_resource *counter;
    ts_event *sold_out[FILMS];
    int seats[FILMS];
    ts_rng rng;
    int parties;
};

static void party(ts_sim *sim, void *arg)
{
    struct cinema *cinema = arg;
    const int number = cinema->parties++;
    const int film = (int)ts_below(&cinema->rng, FILMS);
    const int size = 1 + (int)ts_below(&cinema->rng, 5);
    ts_want wants[] = {{.event = cinema->sold_out[film]},
                       {.resource = cinema->counter}};

    ts_wait_any(sim, wants, 2, INFINITY);
    if (wants[0].met) {
        printf("%7.3f party %d misses film %d\n", ts_now(sim), number, film);
        return;
    }

    ts_hold(sim, 0.4 + ts_uniform(&cinema->rng));
    const int bought = size <= cinema->seats[film] ? size : 0;
    cinema->seats[film] -= bought;
    printf("%7.3f party %d buys %d for film %d\n", ts_now(sim), number, bought,
           film);
    if (cinema->seats[film] < 2)
        ts_event_latch(cinema->sold_out[film], ts_now(sim), NULL);
    ts_resource_release(cinema->counter);
}

static void street(ts_sim *sim, void *arg)
{
    struct cinema *cinema = arg;

    while (ts_hold(sim, ts_exponential(&cinema->rng, 0.5)) == TS_OK)
        ts_spawn(sim, ts_now(sim), 0, party, cinema);
}

int main(int argc, char *argv[])
{
    ts_sim *sim = ts_new(0);
    struct cinema cinema = {.counter = ts_resource_new(sim, 1)};

    for (int film = 0; film < FILMS; film++) {
        cinema.sold_out[film] = ts_event_new(sim);
        cinema.seats[film] = SEATS;
    }
    ts_rng_seed(&cinema.rng, argc > 1 ? strtoull(argv[1], NULL, 10) : 1, 0);
    ts_spawn(sim, 0, 0, street, &cinema);
    const ts_status status = ts_run(sim, CLOSING);
    ts_free(sim);
    return status != TS_PAUSED;
}
