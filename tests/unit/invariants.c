/* What must hold in any run, with every travel model and under every rule. */
#include "world.h"

#include "base/memory.h"
#include "fleet/requests.h"

#include <stdlib.h>

struct trial {
    struct world *world;
    struct settings settings;
    struct recording run;
    double start, end; /* of the period */
};

static double time_inside(const struct trial *trial, double from, double to)
{
    return fmax(fmin(to, trial->end) - fmax(from, trial->start), 0);
}

/* Each request that was drawn has one outcome. Gives the time in rides. */
static double check_riders(const struct trial *trial)
{
    const double *metrics = trial->run.result.metrics;
    const double *values = trial->settings.values;
    struct requests requests =
        requests_begin(&trial->world->scenario, &trial->settings);
    struct service all = {0};
    double rides = 0;
    size_t count = 0;

    for (struct request request; requests_next(&requests, &request); count++) {
        if (count == trial->run.outcome_count)
            ck_abort_msg("request %zu has no outcome", count);

        const struct outcome *outcome = &trial->run.outcomes[count];
        const struct trip *trip = &trial->world->demand.trips[request.trip];
        if (outcome->trip != trip || outcome->request.time != request.time)
            ck_abort_msg("outcome %zu is not its request's", count);
        service_add(&all, outcome);
        if (!outcome->taxi)
            continue;
        if (outcome->wait < 0 ||
            outcome->wait > values[SETTING_PATIENCE] + 1e-9 ||
            (outcome->on_time ? outcome->wait - 1e-9 > values[SETTING_WITHIN]
                              : outcome->wait <= values[SETTING_WITHIN]) ||
            fabs(outcome->ride - trip->ride - values[SETTING_BOARDING]) > 1e-9)
            ck_abort_msg("a wait of %g and a ride of %g", outcome->wait,
                         outcome->ride);
        rides +=
            time_inside(trial, outcome->request.time + outcome->wait,
                        outcome->request.time + outcome->wait + outcome->ride);
    }
    requests_end(&requests);
    ck_assert_uint_eq(trial->run.outcome_count, count);
    ck_assert_double_eq(metrics[METRIC_REQUESTS], (double)count);
    ck_assert_double_eq(metrics[METRIC_LOST], all.lost);
    ck_assert_double_eq(metrics[METRIC_SERVED], (double)count - all.lost);
    ck_assert_double_eq(metrics[METRIC_SERVICE_LEVEL],
                        all.on_time / (double)count);
    return rides;
}

/*
 * An empty taxi takes as long as the travel model says. One that is sent on
 * from a link is noted at the node ahead, up to a link's time early.
 */
static bool is_drivable(const struct trial *trial,
                        const struct state_change *last,
                        const struct state_change *change)
{
    const double link = trial->world->travel.nodes > 1 ? LONGEST_ROAD : 0;
    const double elapsed = change->time - last->time;
    const double drive = drive_between(trial->world, &trial->settings,
                                       last->spot, change->spot, last->time);

    if (last->state == TAXI_IDLE)
        return last->spot.node == change->spot.node &&
               distance(last->spot.point, change->spot.point) == 0;
    if (last->state == TAXI_PICKUP)
        return elapsed >= drive - 1e-6 &&
               elapsed <=
                   drive + 1e-6 + (last->before == TAXI_REPOSITION ? link : 0);
    if (last->state == TAXI_REPOSITION)
        return elapsed <= drive + 1e-6 &&
               elapsed >=
                   drive - 1e-6 - (change->state == TAXI_IDLE ? 0 : link);
    return true;
}

static bool is_allowed(const struct trial *trial,
                       const struct state_change *last,
                       const struct state_change *change)
{
    const struct shift *shift = &trial->world->roster.shifts[change->taxi - 1];

    if (change->before != last->state || change->time < last->time ||
        change->time < shift->start)
        return false;
    if ((change->state == TAXI_OCCUPIED) != (last->state == TAXI_PICKUP))
        return false;
    if (change->state == TAXI_OCCUPIED && change->trip != last->trip)
        return false;
    if (change->state != TAXI_OCCUPIED &&
        (change->state == TAXI_OFF) != (change->time >= shift->end))
        return false;
    return is_drivable(trial, last, change);
}

/* Adds up each state's time from the changes alone. */
static void check_taxis(const struct trial *trial, double spent[TAXI_STATES])
{
    const size_t taxis = trial->world->roster.count;
    struct state_change *last = allocate(taxis, sizeof *last);

    for (size_t i = 0; i < taxis; i++)
        last[i].state = TAXI_OFF;
    for (size_t i = 0; i < trial->run.change_count; i++) {
        const struct state_change *change = &trial->run.changes[i];
        struct state_change *own = &last[change->taxi - 1];

        if (!is_allowed(trial, own, change) ||
            (i > 0 && change->time < change[-1].time))
            ck_abort_msg("taxi %u went from %s to %s at %g", change->taxi,
                         state_kinds[own->state].name,
                         state_kinds[change->state].name, change->time);
        spent[own->state] += time_inside(trial, own->time, change->time);
        *own = *change;
    }
    for (size_t i = 0; i < taxis; i++)
        spent[last[i].state] += time_inside(trial, last[i].time, INFINITY);
    free(last);
}

/* Neither watching a run nor what counts as on time changes what happens. */
static void check_only_measured(const struct trial *trial)
{
    struct settings lenient = trial->settings;

    lenient.values[SETTING_WITHIN] = 900;

    struct recording again = world_run(trial->world, &lenient, false);
    for (size_t i = 0; i < again.outcome_count; i++) {
        const struct outcome *first = &trial->run.outcomes[i];

        if (again.outcomes[i].taxi != first->taxi ||
            (first->taxi && again.outcomes[i].wait != first->wait))
            ck_abort_msg("rider %zu fared differently", i);
    }
    ck_assert_double_eq(again.result.metrics[METRIC_IDLE_SHARE],
                        trial->run.result.metrics[METRIC_IDLE_SHARE]);
    recording_free(&again);
}

START_TEST(hold_in_random_scenarios)
{
    struct trial trial = {0};
    double *values = trial.settings.values;
    const double *metrics = trial.run.result.metrics;
    double spent[TAXI_STATES] = {0};

    trial.world = random_world((enum world_kind)(_i % 3),
                               100 + (uint64_t)_i / 9, &trial.settings);
    values[SETTING_DISPATCH] = _i / 3 % DISPATCH_RULES;
    values[SETTING_REPOSITION] = _i % 5 > 0 ? TOWARD_DEMAND : STAY;
    values[SETTING_SCALE] = _i % 7 == 0 ? 1.6 : 1;
    trial.run = world_run(trial.world, &trial.settings, true);
    trial.start = trial.run.outcomes[0].request.time;
    trial.end = trial.run.outcomes[trial.run.outcome_count - 1].request.time;

    const double rides = check_riders(&trial);
    check_taxis(&trial, spent);
    for (int state = 0; state < TAXI_OFF; state++)
        ck_assert_double_eq_tol(metrics[state_kinds[state].share] *
                                    metrics[METRIC_TAXI_HOURS] * HOUR,
                                spent[state], 1e-4);
    ck_assert_double_eq_tol(spent[TAXI_OCCUPIED], rides, 1e-4);
    check_only_measured(&trial);
    recording_free(&trial.run);
    world_free(trial.world);
}
END_TEST

void add_invariants_tests(TCase *tests)
{
    tcase_add_loop_test(tests, hold_in_random_scenarios, 0, 144);
}
