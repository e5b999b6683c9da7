/* Sets a run up, feeds it requests, and takes it down. */
#include "config.h"

#include "fleet/dispatch.h"

#include "base/memory.h"
#include "base/order.h"
#include "fleet/reposition.h"

#include <stdlib.h>

const char *const dispatch_names[] = {"nearest", "fifo", "batch", NULL};
static const struct dispatch_rule *const rules[] = {&nearest_rule, &fifo_rule,
                                                    &batch_rule};

enum { FEWEST_EARLY_REQUESTS = 200 };

static inline struct outcome outcome_of(const struct fleet *fleet,
                                        const struct rider *rider,
                                        const struct taxi *taxi, double drive)
{
    const struct request *request = &rider->request;
    const struct trip *trip = &fleet->scenario->demand->trips[request->trip];
    const double now = ts_now(fleet->sim);
    struct outcome outcome = {rider->number - fleet->warmup_requests,
                              trip,
                              request->copy,
                              0,
                              request->time,
                              NAN,
                              NAN,
                              false};

    if (taxi) {
        outcome.taxi = taxi->index + 1;
        outcome.wait = now - request->time + drive;
        outcome.ride = ride_of(&fleet->space, trip, now + drive) +
                       fleet->settings.boarding;
        outcome.on_time = outcome.wait <= fleet->settings.within;
    }
    return outcome;
}

struct outcome fleet_settle(struct fleet *fleet, const struct rider *rider,
                            const struct taxi *taxi, double drive)
{
    const struct outcome outcome = outcome_of(fleet, rider, taxi, drive);

    if (outcome.time < fleet->measures.window.start)
        return outcome;
    measure_outcome(&fleet->measures, &outcome);
    for (const struct observer *observer = fleet->observers; observer;
         observer = observer->next)
        if (observer->outcome)
            observer->outcome(observer->context, &outcome);
    return outcome;
}

void fleet_announce(const struct fleet *fleet,
                    const struct state_change *change)
{
    for (const struct observer *observer = fleet->observers; observer;
         observer = observer->next)
        if (observer->change)
            observer->change(observer->context, change);
}

static void hail(struct fleet *fleet, const struct rider *rider)
{
    const struct trip *trip =
        &fleet->scenario->demand->trips[rider->request.trip];

    waiting_expire(fleet, false);
    if (fleet->space.kind == SPACE_NETWORK &&
        isinf(ride_of(&fleet->space, trip, 0))) {
        fleet_settle(fleet, rider, NULL, 0); /* no road leads there */
        return;
    }

    const struct match match = fleet->rule->find_taxi(fleet, rider);
    if (match.id == NO_INDEX) {
        waiting_add(fleet, rider);
    } else {
        idle_remove(&fleet->taxis[match.id]);
        taxi_fetch(&fleet->taxis[match.id], rider, match.drive);
    }
    if (fleet->districts)
        districts_respond(fleet, rider);
}

static void arrivals(ts_sim *sim, void *arg)
{
    struct fleet *fleet = arg;
    struct rider rider = {0};

    for (; requests_next(&fleet->requests, &rider.request); rider.number++) {
        const struct request *request = &rider.request;

        if (rider.number == 0 && fleet->scenario->warmup == 0)
            fleet->measures.window =
                (struct span){request->time, request->time};
        fleet->warmup_requests += request->time < fleet->measures.window.start;
        rider.origin = space_locate(
            &fleet->space, fleet->scenario->demand->trips[request->trip].origin,
            fleet->settings.seed,
            stream_of(DRAW_ORIGIN, request->trip, request->copy));
        ts_hold_until(sim, request->time);
        hail(fleet, &rider);
    }
}

/* A taxi's start does not depend on the fleet's size, so sizes compare well. */
static struct shift shift_of(const struct fleet *fleet, uint32_t index,
                             size_t early_requests)
{
    const struct scenario *scenario = fleet->scenario;
    ts_rng rng;

    if (scenario->roster)
        return scenario->roster->shifts[index];
    ts_rng_seed(&rng, fleet->settings.seed, stream_of(DRAW_START, index, 0));
    return (struct shift){
        scenario->demand
            ->trips[scenario->first + ts_below(&rng, early_requests)]
            .origin,
        -INFINITY, INFINITY};
}

static void hire_taxis(struct fleet *fleet)
{
    const struct scenario *scenario = fleet->scenario;
    const double first_time = scenario->demand->trips[scenario->first].time;
    const size_t first_hour =
        demand_find(scenario->demand, first_time + HOUR) - scenario->first;
    const size_t early =
        (size_t)smaller(larger((double)first_hour, FEWEST_EARLY_REQUESTS),
                        (double)(scenario->end - scenario->first));

    for (uint32_t i = 0; i < fleet->settings.taxis; i++) {
        const struct shift shift = shift_of(fleet, i, early);
        struct taxi *taxi = &fleet->taxis[i];

        *taxi = (struct taxi){
            .fleet = fleet,
            .index = i,
            .key = i,
            .state = TAXI_OFF,
            .spot =
                space_locate(&fleet->space, shift.place, fleet->settings.seed,
                             stream_of(DRAW_STAND, i, 0)),
            .shift_start =
                scenario->roster ? larger(shift.start, 0) : scenario->start,
            .shift_end = shift.end,
        };
        taxi->process =
            ts_spawn(fleet->sim, taxi->shift_start, (int)i, taxi_life, taxi);
    }
}

static void begin(struct fleet *fleet)
{
    const double counted_from =
        fleet->scenario->start + fleet->scenario->warmup;

    if (fleet->settings.speed > 0)
        space_set_speed(&fleet->space, fleet->settings.speed);
    for (const struct observer *observer = fleet->observers; observer;
         observer = observer->next)
        fleet->changes_watched |= observer->change != NULL;
    fleet->measures.window = (struct span){counted_from, counted_from};
    fleet->taxis = allocate(fleet->settings.taxis, sizeof *fleet->taxis);
    idle_init(fleet);
    waiting_init(fleet);
    if (fleet->settings.reposition)
        fleet->districts = districts_new(fleet);
    if (fleet->rule->begin)
        fleet->rule->begin(fleet);
    hire_taxis(fleet);
    ts_spawn(fleet->sim, 0, RANK_ARRIVALS, arrivals, fleet);
}

static struct result finish(struct fleet *fleet)
{
    waiting_expire(fleet, true);
    for (uint32_t i = 0; i < fleet->settings.taxis; i++)
        measure_shift(&fleet->measures,
                      (struct span){fleet->taxis[i].shift_start,
                                    fleet->taxis[i].shift_end});
    if (fleet->rule->end)
        fleet->rule->end(fleet);
    districts_free(fleet->districts);
    waiting_free(fleet);
    idle_free(fleet);
    requests_end(&fleet->requests);
    free(fleet->taxis);
    ts_reset(fleet->sim);
    return measures_finish(&fleet->measures);
}

bool simulate(ts_sim *sim, const struct scenario *scenario,
              const struct fleet_settings *settings,
              const struct observer *observers, struct result *result,
              struct failure *failure)
{
    struct fleet fleet = {
        .sim = sim,
        .scenario = scenario,
        .settings = *settings,
        .space = *scenario->space,
        .rule = rules[settings->dispatch],
        .requests = requests_begin(scenario, settings),
        .observers = observers,
    };

    begin(&fleet);

    /* It ends when nothing more can happen; whoever still waits is lost. */
    const bool ok = ts_run(fleet.sim, INFINITY) != TS_FAILED ||
                    FAIL(failure, "%s", ts_error(fleet.sim));
    *result = finish(&fleet);
    return ok;
}
