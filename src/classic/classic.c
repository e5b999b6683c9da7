#include "config.h"

#include "classic/classic.h"

#include "base/memory.h"
#include "classic/pyrandom.h"

#include <stdlib.h>
#include <taxisim.h>

struct town {
    struct classic_settings settings;
    struct pyrandom random;
    uint64_t *trips; /* of each taxi, where they are drawn */
    int32_t next_to_leave;
    int64_t epoch; /* the first departure; the engine's clock starts at 0 */
    classic_listener *listener;
    void *context;
    struct classic_ending ending;
};

static void announce(ts_sim *sim, struct town *town, int32_t taxi,
                     enum classic_action action)
{
    const int64_t time = town->epoch + (int64_t)ts_now(sim);

    town->ending.pending -= action == GO_HOME;
    /* The scripts look at the clock only after showing an event. */
    town->ending.out_of_time = (double)time >= town->settings.end_time;
    if (!town->listener(town->context,
                        (struct classic_event){time, taxi, action}) ||
        town->ending.out_of_time)
        ts_stop(sim);
}

static double draw_delay(struct town *town, double scale)
{
    if (town->settings.model == MODEL_UNIFORM)
        return floor(pyrandom_random(&town->random) * scale) + 1;
    return floor(pyrandom_expovariate(&town->random, 1 / scale)) + 1;
}

/* The uniform script draws after every event, whether it needs to or not. */
static void waste_draw(struct town *town)
{
    if (town->settings.model == MODEL_UNIFORM)
        pyrandom_random(&town->random);
}

static uint64_t trips_of(const struct town *town, int32_t taxi)
{
    const uint64_t trips = 2 * ((uint64_t)taxi + 1);
    const uint64_t most = (uint64_t)town->settings.max_trips;

    if (town->trips)
        return town->trips[taxi];
    return most && most < trips ? most : trips;
}

static int32_t leave_garage(ts_sim *sim, struct town *town);

static void taxi_life(ts_sim *sim, void *arg)
{
    struct town *town = arg;
    const int32_t taxi = leave_garage(sim, town);

    announce(sim, town, taxi, LEAVE_GARAGE);
    for (uint64_t trips = trips_of(town, taxi); trips > 0; trips--) {
        ts_hold(sim, draw_delay(town, town->settings.search));
        announce(sim, town, taxi, PICK_UP);
        ts_hold(sim, draw_delay(town, town->settings.trip));
        announce(sim, town, taxi, DROP_OFF);
    }
    waste_draw(town);
    ts_hold(sim, 1);
    announce(sim, town, taxi, GO_HOME);
    waste_draw(town);
}

/* A taxi's rank is its number, which is how both scripts break ties. */
static void call_up(ts_sim *sim, struct town *town, int32_t taxi)
{
    town->next_to_leave = taxi;
    if (taxi >= 0 && taxi < town->settings.taxis)
        ts_spawn(
            sim,
            (double)(taxi * town->settings.departure_interval - town->epoch),
            taxi, taxi_life, town);
}

/* Each taxi calls up the next, so those that never leave cost nothing. */
static int32_t leave_garage(ts_sim *sim, struct town *town)
{
    const int32_t taxi = town->next_to_leave;

    call_up(sim, town, town->epoch < 0 ? taxi - 1 : taxi + 1);
    return taxi;
}

static void apply_model(struct town *town)
{
    struct classic_settings *settings = &town->settings;
    const bool uniform = settings->model == MODEL_UNIFORM;

    if (settings->search == 0)
        settings->search = uniform ? 10 : 4;
    if (settings->trip == 0)
        settings->trip = uniform ? 20 : 10;
    if (!uniform)
        return;

    const uint64_t most =
        settings->max_trips ? (uint64_t)settings->max_trips : 5;
    town->trips = allocate((size_t)settings->taxis, sizeof *town->trips);
    for (int32_t i = 0; i < settings->taxis; i++)
        town->trips[i] = pyrandom_randint(&town->random, most);
}

bool classic_run(const struct classic_settings *settings,
                 classic_listener *listener, void *context,
                 struct classic_ending *ending, struct failure *failure)
{
    struct town town = {
        .settings = *settings,
        .listener = listener,
        .context = context,
        .ending = {settings->end_time <= 0, settings->taxis},
    };
    ts_sim *sim = ts_new(0);

    if (!sim)
        out_of_memory();
    pyrandom_seed(&town.random, settings->seed);
    apply_model(&town);
    if (settings->departure_interval < 0 && settings->taxis > 0)
        town.epoch = (settings->taxis - 1) * settings->departure_interval;
    if (!town.ending.out_of_time)
        call_up(sim, &town, town.epoch < 0 ? settings->taxis - 1 : 0);

    const bool ok = ts_run(sim, INFINITY) != TS_FAILED ||
                    FAIL(failure, "%s", ts_error(sim));
    *ending = town.ending;
    ts_free(sim);
    free(town.trips);
    return ok;
}
