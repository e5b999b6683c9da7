/* The taxi process, and the two orders that a dispatcher can give it. */
#include "config.h"

#include "fleet/dispatch.h"

#include "base/order.h"
#include "fleet/reposition.h"

static inline void enter(struct taxi *taxi, enum taxi_state state)
{
    struct fleet *fleet = taxi->fleet;
    const enum taxi_state before = taxi->state;

    if (before == TAXI_REPOSITION)
        measure_move(&fleet->measures,
                     (struct span){taxi->set_off, ts_now(fleet->sim)});
    taxi->state = state;
    if (fleet->districts)
        districts_track(taxi, before);
    if (fleet->changes_watched && state != before)
        fleet_announce(fleet, &(struct state_change){
                                  ts_now(fleet->sim), taxi->index + 1, before,
                                  state, taxi->spot,
                                  state <= TAXI_PICKUP ? &taxi->job : NULL});
}

static void look_for_work(struct taxi *taxi)
{
    struct fleet *fleet = taxi->fleet;

    if (fleet->rule->keys_by_idle_time && taxi->state != TAXI_REPOSITION)
        taxi->key = fleet->idle.next_key++;
    enter(taxi, TAXI_IDLE);
    waiting_expire(fleet, false);

    const struct match match = fleet->rule->find_rider(fleet, taxi);
    if (match.id != NO_INDEX) {
        taxi_fetch(taxi, waiting_remove(fleet, match.id), match.drive);
    } else {
        taxi->due = taxi->shift_end;
        idle_add(taxi);
    }
}

void taxi_life(ts_sim *sim, void *arg)
{
    struct taxi *taxi = arg;

    while (ts_now(sim) < taxi->shift_end) {
        look_for_work(taxi);
        ts_hold_until(sim, taxi->due);    /* which an order brings forward */
        if (taxi->state != TAXI_PICKUP) { /* at a new stand, or going home */
            idle_remove(taxi);
            continue;
        }
        taxi->spot = taxi->leg.from;
        enter(taxi, TAXI_OCCUPIED);
        ts_hold_until(sim, taxi->leg.end);
        taxi->spot = taxi->leg.to;
    }
    enter(taxi, TAXI_OFF);
    taxi->shift_end = ts_now(sim);
}

static inline void wake_at(struct taxi *taxi, double time)
{
    taxi->due = time;
    ts_reschedule(taxi->process, time);
}

void taxi_fetch(struct taxi *taxi, const struct rider *rider, double drive)
{
    struct fleet *fleet = taxi->fleet;
    const struct request *request = &rider->request;
    const double now = ts_now(fleet->sim);

    taxi->job = fleet_settle(fleet, rider, taxi, drive);
    taxi->leg = (struct leg){
        .from = rider->origin,
        .to = space_locate(&fleet->space, taxi->job.trip->dest,
                           fleet->settings.seed,
                           stream_of(DRAW_DEST, request->trip, request->copy)),
        .start = now + drive,
        .end = now + drive + taxi->job.ride,
    };
    measure_job(&fleet->measures, now, taxi->leg.start, taxi->leg.end);
    enter(taxi, TAXI_PICKUP);
    /* Nothing depends on boarding, so an unwatched taxi sleeps through it. */
    wake_at(taxi, fleet->changes_watched ? taxi->leg.start : taxi->leg.end);
}

void taxi_reposition(struct taxi *taxi, struct spot stand, double drive)
{
    const double now = ts_now(taxi->fleet->sim);

    idle_remove(taxi);
    taxi->leg = (struct leg){taxi->spot, stand, now, now + drive};
    taxi->set_off = now;
    enter(taxi, TAXI_REPOSITION);
    idle_add(taxi);
    wake_at(taxi, smaller(taxi->leg.end, taxi->shift_end));
}
