/* The taxi process. It carries out plans, and decides nothing. */
#include "config.h"

#include "fleet/fleet.h"

#include "base/order.h"

#include <assert.h>

static inline bool has_stops(const struct taxi *taxi)
{
    return taxi->plan.next < taxi->plan.count;
}

static inline const struct stop *next_stop(const struct taxi *taxi)
{
    assert(has_stops(taxi));
    return &taxi->plan.stops[taxi->plan.next];
}

static inline struct rider *next_rider(const struct taxi *taxi)
{
    assert(next_stop(taxi)->kind != STOP_STAND);
    return &taxi->fleet->riders.items[next_stop(taxi)->rider];
}

static void enter(struct taxi *taxi, enum taxi_state state)
{
    struct fleet *fleet = taxi->fleet;
    const enum taxi_state before = taxi->state;
    const bool has_rider = (state == TAXI_PICKUP || state == TAXI_OCCUPIED) &&
                           !next_rider(taxi)->request.is_early_copy;

    taxi->state = state;
    ledger_change(&fleet->ledger,
                  &(struct state_change){
                      ts_now(fleet->sim), taxi->index + 1, before, state,
                      taxi->spot,
                      has_rider ? trip_of(fleet, next_rider(taxi)) : NULL});
    for (size_t i = 0; i < fleet->rule_count; i++)
        if (fleet->rules[i].rule->on_change)
            fleet->rules[i].rule->on_change(fleet, fleet->rules[i].state, taxi,
                                            before);
}

static void look_for_work(struct taxi *taxi)
{
    struct fleet *fleet = taxi->fleet;

    if (fleet->ranks_by_idle_time && !is_available(taxi))
        taxi->key = fleet->next_turn++;
    enter(taxi, TAXI_IDLE);
    riders_give_up(fleet, ts_now(fleet->sim));
    for (size_t i = 0; i < fleet->rule_count && !has_stops(taxi); i++)
        if (fleet->rules[i].rule->on_free_taxi)
            fleet->rules[i].rule->on_free_taxi(fleet, fleet->rules[i].state,
                                               taxi);
    if (!has_stops(taxi))
        available_add(taxi);
}

static void set_off(struct taxi *taxi, double delay, double drive)
{
    static const enum taxi_state on_the_way[] = {
        [STOP_PICKUP] = TAXI_PICKUP,
        [STOP_DROPOFF] = TAXI_OCCUPIED,
        [STOP_STAND] = TAXI_REPOSITION,
    };
    const struct stop *stop = next_stop(taxi);
    const double now = ts_now(taxi->fleet->sim);

    taxi->leg = (struct leg){.from = taxi->spot,
                             .to = *stop_spot(taxi->fleet, stop),
                             .start = now + delay,
                             .end = now + (delay + drive)};
    enter(taxi, on_the_way[stop->kind]);
    if (is_available(taxi))
        available_add(taxi);
}

static void drive_on(struct taxi *taxi)
{
    const struct fleet *fleet = taxi->fleet;
    const struct stop *stop = next_stop(taxi);

    if (stop->kind == STOP_DROPOFF)
        set_off(taxi, 0, INFINITY); /* nobody knows how long a ride will be */
    else
        set_off(
            taxi, 0,
            fleet_drive(fleet, &taxi->spot, stop_spot(fleet, stop)).seconds);
}

/* Only the engine is told when a ride ends, so no rule can find out. */
static double next_wake(const struct taxi *taxi)
{
    const struct fleet *fleet = taxi->fleet;

    if (taxi->state == TAXI_OCCUPIED) {
        const struct rider *rider = next_rider(taxi);

        return rider->picked_up +
               (travel_ride(&fleet->ride_travel, trip_of(fleet, rider),
                            rider->picked_up) +
                fleet->settings.values[SETTING_BOARDING]);
    }
    if (taxi->state == TAXI_IDLE)
        return taxi->shift_end;
    return is_available(taxi) ? smaller(taxi->leg.end, taxi->shift_end)
                              : taxi->leg.end;
}

static void serve_stop(struct taxi *taxi)
{
    struct rider *rider = next_rider(taxi);
    const double now = ts_now(taxi->fleet->sim);

    taxi->spot = taxi->leg.to;
    if (next_stop(taxi)->kind == STOP_PICKUP) {
        assert(rider->state == RIDER_ASSIGNED &&
               now <= rider->request.deadline);
        rider->state = RIDER_ABOARD;
        rider->picked_up = now;
    } else {
        assert(rider->state == RIDER_ABOARD);
        rider_leave(taxi->fleet, next_stop(taxi)->rider, taxi);
    }
    taxi->plan.next++;
}

/* It has reached its stand, or its shift is over. */
static void stop_waiting(struct taxi *taxi)
{
    available_remove(taxi);
    taxi->plan.next = taxi->plan.count;
}

void taxi_life(ts_sim *sim, void *arg)
{
    struct taxi *taxi = arg;

    while (has_stops(taxi) || ts_now(sim) < taxi->shift_end) {
        if (has_stops(taxi))
            drive_on(taxi);
        else
            look_for_work(taxi);
        ts_hold_until(sim, next_wake(taxi)); /* which a new plan moves */
        if (is_available(taxi))
            stop_waiting(taxi);
        else
            serve_stop(taxi);
    }
    enter(taxi, TAXI_OFF);
}

/* Waking the process only to send it back to sleep would cost two switches. */
void taxi_redirect(struct taxi *taxi, struct position position, double drive)
{
    available_remove(taxi);
    taxi->spot = position.spot;
    set_off(taxi, position.delay, drive);
    ts_reschedule(taxi->process, next_wake(taxi));
}
