/* What must hold in any run, in every kind of space and under every rule. */
#include "world.h"

#include "base/memory.h"

#include <stdlib.h>

static double check_riders(const struct recording *run,
                           const struct fleet_settings *settings,
                           double *last_dropoff)
{
    const double *metrics = run->result.metrics;
    struct service all = {0};
    double rides = 0;

    for (const struct outcome *outcome = run->outcomes;
         outcome < run->outcomes + run->outcome_count; outcome++) {
        service_add(&all, outcome);
        if (!outcome->taxi)
            continue;
        if (outcome->wait < 0 || outcome->wait > settings->patience ||
            outcome->on_time != (outcome->wait <= settings->within))
            ck_abort_msg("a wait of %g", outcome->wait);
        rides += outcome->ride;
        *last_dropoff =
            fmax(*last_dropoff, outcome->time + outcome->wait + outcome->ride);
    }
    ck_assert_double_eq(metrics[METRIC_REQUESTS], all.requests);
    ck_assert_double_eq(metrics[METRIC_LOST], all.lost);
    ck_assert_double_eq(metrics[METRIC_SERVED] + metrics[METRIC_LOST],
                        metrics[METRIC_REQUESTS]);
    ck_assert_double_eq(metrics[METRIC_SERVICE_LEVEL],
                        all.on_time / all.requests);
    return rides;
}

static bool is_allowed(const struct world *world,
                       const struct fleet_settings *settings,
                       const struct state_change *last,
                       const struct state_change *change)
{
    const struct shift *shift = &world->roster.shifts[change->taxi - 1];
    const double speed = settings->speed > 0 ? settings->speed : 100;
    const double moved =
        last->spot.node == change->spot.node
            ? distance(last->spot.point, change->spot.point) / speed
            : INFINITY;

    if (change->before != last->state || change->time < last->time ||
        change->time < shift->start)
        return false;
    if ((change->state == TAXI_OCCUPIED) != (last->state == TAXI_PICKUP))
        return false;
    if (change->state == TAXI_PICKUP && change->time >= shift->end)
        return false;
    /* No empty taxi jumps. On a link, it is noted at the node ahead. */
    if (last->state == TAXI_IDLE ||
        (world->space.kind != SPACE_NETWORK && last->state != TAXI_OCCUPIED &&
         last->state != TAXI_OFF))
        return moved <= (last->state == TAXI_IDLE
                             ? 0
                             : change->time - last->time + 1e-6);
    return true;
}

/* Adds up each state's time from the changes alone. */
static void check_taxis(const struct world *world,
                        const struct fleet_settings *settings,
                        const struct recording *run, double start, double end,
                        double spent[TAXI_STATES])
{
    struct state_change *last = allocate(settings->taxis, sizeof *last);

    for (size_t i = 0; i < settings->taxis; i++)
        last[i].state = TAXI_OFF;
    for (size_t i = 0; i < run->change_count; i++) {
        const struct state_change *change = &run->changes[i];
        struct state_change *own = &last[change->taxi - 1];

        if (!is_allowed(world, settings, own, change) ||
            (i > 0 && change->time < change[-1].time))
            ck_abort_msg("taxi %u went from %d to %d at %g", change->taxi,
                         own->state, change->state, change->time);
        spent[own->state] +=
            fmax(fmin(change->time, end) - fmax(own->time, start), 0);
        *own = *change;
    }
    for (size_t i = 0; i < settings->taxis; i++)
        spent[last[i].state] += fmax(end - fmax(last[i].time, start), 0);
    free(last);
}

START_TEST(hold_in_random_scenarios)
{
    struct fleet_settings settings;
    struct world *world = random_world((enum world_kind)(_i % 3),
                                       100 + (uint64_t)_i / 9, &settings);
    double spent[TAXI_STATES] = {0};
    double end = 0;

    settings.dispatch = (size_t)_i / 3 % 3;
    settings.reposition = _i % 5 > 0;
    settings.scale = _i % 7 == 0 ? 1.6 : 1;

    struct recording run = world_run(world, &settings, true);
    const double *metrics = run.result.metrics;
    const double rides = check_riders(&run, &settings, &end);
    check_taxis(world, &settings, &run, run.outcomes[0].time, end, spent);
    for (int state = 0; state < TAXI_OFF; state++)
        ck_assert_double_eq_tol(metrics[METRIC_OCCUPIED_SHARE + state] *
                                    metrics[METRIC_TAXI_HOURS] * HOUR,
                                spent[state], 1e-4);
    ck_assert_double_eq_tol(spent[TAXI_OCCUPIED], rides, 1e-4);

    /* Watching a run does not change it. */
    struct recording unwatched = world_run(world, &settings, false);
    ck_assert_mem_eq(&unwatched.result, &run.result, sizeof run.result);
    recording_free(&unwatched);
    recording_free(&run);
    world_free(world);
}
END_TEST

void add_invariants_tests(TCase *tests)
{
    tcase_add_loop_test(tests, hold_in_random_scenarios, 0, 144);
}
