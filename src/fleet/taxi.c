/* The taxi process. It carries out plans, and decides nothing. */
#include "config.h"

#include "fleet/electric.h"

#include "base/memory.h"

#include <assert.h>

static inline const struct stop *next_stop(const struct taxi *taxi)
{
    assert(has_stops(taxi));
    return &taxi->plan.stops[taxi->plan.next];
}

static inline struct rider *next_rider(const struct taxi *taxi)
{
    assert(has_rider(next_stop(taxi)));
    return &taxi->fleet->riders.items[next_stop(taxi)->rider];
}

void prefetch_plan_and_process(const struct taxi *taxi)
{
    enum { PROCESS_BYTES = 128 }; /* that the engine uses to reschedule it */

    prefetch(taxi->plan.stops, taxi->plan.count * sizeof *taxi->plan.stops);
    prefetch(taxi->process.task, PROCESS_BYTES);
}

enum { MANY_TAXIS = 500 }; /* more than the caches hold */

/* All at once, rather than each when the one before has shown where it is. */
static void prefetch_for_stop(const struct taxi *taxi)
{
    const struct fleet *fleet = taxi->fleet;

    if (fleet->taxi_count < MANY_TAXIS)
        return;
    fleet_prefetch_taxi(fleet, taxi->index);
    prefetch_plan_and_process(taxi);
    if (is_available(taxi) || is_away_charging(taxi))
        return;
    prefetch(&fleet->riders.items[taxi->next_rider], sizeof(struct rider));
    prefetch_trip(fleet, taxi->next_trip);
}

static inline void tell_rules(const struct taxi *taxi, enum taxi_state before)
{
    struct fleet *fleet = taxi->fleet;

    for (size_t i = 0; i < fleet->rule_count; i++)
        if (fleet->rules[i].rule->on_change)
            fleet->rules[i].rule->on_change(fleet, fleet->rules[i].state, taxi,
                                            before);
}

static void enter(struct taxi *taxi, enum taxi_state state, struct load aboard)
{
    struct fleet *fleet = taxi->fleet;
    const struct request *request =
        state == TAXI_PICKUP || state == TAXI_OCCUPIED
            ? &next_rider(taxi)->request
            : NULL;
    const bool has_trip = request && !request->is_early_copy;
    struct state_change change = {
        .time = ts_now(fleet->sim),
        .taxi = taxi->index + 1,
        .before = taxi->state,
        .state = state,
        .passengers_before = taxi->aboard.passengers,
        .passengers = aboard.passengers,
        .spot = taxi->spot,
        .metres = taxi->odometer.counts ? odometer_read(taxi) : 0,
        .charge = NAN,
        .trip = has_trip ? trip_of(fleet, next_rider(taxi)) : NULL,
    };

    if (fleet->electric)
        draw_energy(taxi, &change);
    if (request) {
        taxi->next_rider = next_stop(taxi)->rider;
        taxi->next_trip = request->trip;
    }
    taxi->state = state;
    taxi->aboard = aboard;
    odometer_reset(taxi, request);
    ledger_change(&fleet->ledger, &change);
    tell_rules(taxi, change.before);
}

void taxi_enter(struct taxi *taxi, enum taxi_state state)
{
    enter(taxi, state, (struct load){0});
}

void fleet_offer(struct fleet *fleet, uint32_t taxi)
{
    const struct taxi *offered = &fleet->taxis[taxi];

    riders_give_up(fleet, ts_now(fleet->sim));
    for (size_t i = 0; i < fleet->rule_count && is_open(offered); i++)
        if (fleet->rules[i].rule->on_free_taxi)
            fleet->rules[i].rule->on_free_taxi(fleet, fleet->rules[i].state,
                                               offered);
}

static void look_for_work(struct taxi *taxi)
{
    struct fleet *fleet = taxi->fleet;

    if (fleet->ranks_by_idle_time && !is_available(taxi))
        taxi->key = fleet->next_turn++;
    taxi_enter(taxi, TAXI_IDLE);
    fleet_offer(fleet, taxi->index);
    if (!has_stops(taxi))
        available_add(taxi);
}

/*
 * Unless rides are shared, no rule can change a plan on the way to its pickup.
 * A callback then serves that stop, which saves half of a run's switches.
 */
static inline bool boards_asleep(const struct taxi *taxi)
{
    return taxi->state == TAXI_PICKUP && !taxi->fleet->shares_rides;
}

static void board(ts_sim *sim, void *arg);

static void set_off(struct taxi *taxi, double start, double end,
                    struct load aboard)
{
    static const enum taxi_state heading_for[] = {
        [STOP_PICKUP] = TAXI_PICKUP,
        [STOP_DROPOFF] = TAXI_OCCUPIED,
        [STOP_STAND] = TAXI_REPOSITION,
        [STOP_CHARGE] = TAXI_TO_CHARGER};
    const struct stop *stop = next_stop(taxi);

    taxi->leg = (struct leg){
        .from = taxi->spot, .to = stop->at, .start = start, .end = end};
    enter(taxi, aboard.passengers > 0 ? TAXI_OCCUPIED : heading_for[stop->kind],
          aboard);
    if (is_open(taxi))
        available_add(taxi);
    if (boards_asleep(taxi))
        ts_at_light(taxi->fleet->sim, stop->due, (int)taxi->index, board, taxi);
}

static void drive_on(struct taxi *taxi)
{
    const struct stop *stop = next_stop(taxi);
    const double start = leaves_at(taxi->fleet, stop - 1);

    set_off(taxi, start, start + stop->drive, stop[-1].aboard);
    if (is_open(taxi) && ts_now(taxi->fleet->sim) < taxi->shift_end)
        fleet_offer(taxi->fleet, taxi->index);
}

/* Only the engine learns when a recorded ride ends, so no rule can. */
static double next_wake(const struct taxi *taxi)
{
    const struct fleet *fleet = taxi->fleet;

    if (!has_stops(taxi))
        return taxi->shift_end;
    if (boards_asleep(taxi))
        return INFINITY;

    const double due = next_stop(taxi)->due;
    if (is_available(taxi))
        return smaller(due, taxi->shift_end);
    if (isfinite(due))
        return due;

    const struct rider *rider = next_rider(taxi);
    return rider->picked_up +
           (travel_ride(&fleet->ride_travel, trip_of(fleet, rider),
                        rider->picked_up) +
            fleet->settings.values[SETTING_BOARDING]);
}

static void pick_up(struct taxi *taxi, struct rider *rider)
{
    const struct plan *plan = &taxi->plan;

    assert(rider->state == RIDER_ASSIGNED);
    rider->state = RIDER_ABOARD;
    rider->picked_up = ts_now(taxi->fleet->sim);
    assert(rider->picked_up >= rider->request.time &&
           rider->picked_up <= rider->request.deadline);
    for (uint32_t i = plan->next;
         i < plan->count && taxi->aboard.passengers > 0; i++) {
        struct rider *other = &taxi->fleet->riders.items[plan->stops[i].rider];

        other->has_shared |= other->state == RIDER_ABOARD;
    }
}

static void serve_stop(struct taxi *taxi)
{
    available_remove(taxi);
    taxi->spot = taxi->leg.to;
    if (next_stop(taxi)->kind == STOP_PICKUP)
        pick_up(taxi, next_rider(taxi));
    else
        rider_leave(taxi->fleet, next_stop(taxi)->rider, taxi);
    taxi->plan.next++;
}

static void board(ts_sim *sim, void *arg)
{
    struct taxi *taxi = arg;

    (void)sim;
    prefetch_for_stop(taxi);
    serve_stop(taxi);
    drive_on(taxi);
    ts_reschedule(taxi->process, next_wake(taxi));
}

/* It has reached its stand, or its shift is over. */
static void stop_waiting(struct taxi *taxi)
{
    available_remove(taxi);
    taxi->plan.next = taxi->plan.count;
}

static void work_shift(ts_sim *sim, struct taxi *taxi)
{
    while (has_stops(taxi) || ts_now(sim) < taxi->shift_end) {
        if (has_stops(taxi))
            drive_on(taxi);
        else
            look_for_work(taxi);
        ts_hold_until(sim, next_wake(taxi)); /* which a new plan moves */
        prefetch_for_stop(taxi);
        if (is_available(taxi))
            stop_waiting(taxi);
        else if (taxi->state == TAXI_TO_CHARGER)
            visit_charger(taxi);
        else
            serve_stop(taxi);
    }
}

void taxi_life(ts_sim *sim, void *arg)
{
    struct taxi *taxi = arg;

    do {
        work_shift(sim, taxi);
        taxi_enter(taxi, TAXI_OFF);
    } while (await_next_shift(taxi));
}

/* Waking the process only to send it back to sleep would cost two switches. */
void taxi_redirect(struct taxi *taxi, struct position position)
{
    const double now = ts_now(taxi->fleet->sim);

    available_remove(taxi);
    taxi->spot = position.spot;
    set_off(taxi, now + position.delay,
            now + (position.delay + next_stop(taxi)->drive), taxi->aboard);
    ts_reschedule(taxi->process, next_wake(taxi));
}

void taxi_carry_on(struct taxi *taxi)
{
    tell_rules(taxi, taxi->state);
}
