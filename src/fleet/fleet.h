/* The state of a run, which only this folder's files see. */
#ifndef FLEET_FLEET_H
#define FLEET_FLEET_H

#include "fleet/arrivals.h"
#include "fleet/ledger.h"
#include "fleet/simulate.h"
#include "travel/locator.h"

struct available_taxis {
    struct locator parked, moving;

    double noted_at;  /* when movers were last listed afresh, */
    double noted_for; /* and the time for which their spots then held */
    size_t wasted;    /* looks at movers since then */
    double top_speed; /* of any mover since then */
};

/* Every rider from request to drop-off. */
struct riders {
    struct rider *items;
    size_t capacity;
    uint32_t used, spare; /* spare records are chained through `newer` */
    struct locator waiting;
    uint32_t oldest, newest;
};

struct active_rule {
    const struct rule *rule;
    void *state;
    struct fleet *fleet;
};

struct fleet {
    ts_sim *sim;
    struct failure *failure;
    const struct scenario *scenario;
    struct settings settings;
    struct travel travel, ride_travel; /* without a rider, and with one */
    struct active_rule rules[MOST_RULES];
    size_t rule_count;

    struct arrivals arrivals;
    uint32_t arrived;
    struct riders riders;

    const struct roster *roster; /* or null */
    struct taxi *taxis;
    uint32_t taxi_count;
    struct available_taxis available;
    bool ranks_by_idle_time, shares_rides, models_rides, has_restrictions;
    struct plan proposal; /* while it is being checked */
    uint32_t next_turn;
    struct {
        const char *items; /* or null */
        size_t item_size;
    } rule_records; /* by taxi, to be fetched with it */

    struct ledger ledger;
    struct electric *electric; /* or null */
};

/* Ranks give the order of things at one instant. A taxi's is its index. */
enum { RANK_BOOKINGS = MOST_TAXIS, RANK_ARRIVALS, RANK_ALARMS };

static inline const struct trip *trip_of(const struct fleet *fleet,
                                         const struct rider *rider)
{
    return &fleet->scenario->demand->trips[rider->request.trip];
}

static inline bool is_open(const struct taxi *taxi)
{
    return is_available(taxi) ||
           (taxi->fleet->shares_rides && taxi->state != TAXI_OFF &&
            !is_away_charging(taxi));
}

static inline bool has_rider(const struct stop *stop)
{
    return stop->kind == STOP_PICKUP || stop->kind == STOP_DROPOFF;
}

static inline bool is_same_stop(const struct stop *a, const struct stop *b)
{
    return a->kind == b->kind && a->rider == b->rider && has_rider(a);
}

/* So that a plan which starts with it keeps the taxi's course. */
static inline bool is_next_stop(const struct taxi *taxi,
                                const struct stop *stop)
{
    return has_stops(taxi) &&
           is_same_stop(stop, &taxi->plan.stops[taxi->plan.next]);
}

static inline bool picks_up(const struct stop stops[], uint32_t count,
                            uint32_t rider)
{
    for (uint32_t i = 0; i < count; i++)
        if (stops[i].kind == STOP_PICKUP && stops[i].rider == rider)
            return true;
    return false;
}

static inline double leaves_at(const struct fleet *fleet,
                               const struct stop *stop)
{
    return stop->due + (stop->kind == STOP_PICKUP
                            ? fleet->settings.values[SETTING_BOARDING]
                            : 0);
}

/* schedule.c */
void note_slack(const struct fleet *fleet, struct plan *plan);

/* taxi.c */
void taxi_life(ts_sim *sim, void *arg);
/* Asks early for what lies behind the taxi's pointers. */
void prefetch_plan_and_process(const struct taxi *taxi);
/* For a state with nobody aboard. */
void taxi_enter(struct taxi *taxi, enum taxi_state state);
/* After a new plan: turns toward its first stop, or else keeps its course. */
void taxi_redirect(struct taxi *taxi, struct position position);
void taxi_carry_on(struct taxi *taxi);

/* shift.c */
struct shift shift_of(const struct fleet *fleet, uint32_t taxi);
/* Puts the taxi at its place, and gives the time at which it starts. */
double prepare_first_shift(struct taxi *taxi, const struct shift *shift);
/* Rests at its place until then. False if there is no more to do. */
bool await_next_shift(struct taxi *taxi);

/* odometer.c: the metres from the last reset to the taxi's spot, or NaN. */
double odometer_read(const struct taxi *taxi);
/* At each change. `request` is of the stop that it sets off for, or null. */
void odometer_reset(struct taxi *taxi, const struct request *request);

/* available.c */
void available_init(struct fleet *fleet);
void available_free(struct fleet *fleet);
void available_add(struct taxi *taxi);
/* If it is listed. Brings its spot up to date. */
void available_remove(struct taxi *taxi);

/* riders.c */
void riders_init(struct fleet *fleet);
void riders_free(struct fleet *fleet);
uint32_t rider_arrive(struct fleet *fleet, const struct request *request);
/* Asks early for what its ride and its outcome will need. */
void prefetch_trip(const struct fleet *fleet, uint32_t trip);
void rider_assign(struct fleet *fleet, uint32_t id);
/* Delivered by a taxi, or lost if that is null. */
void rider_leave(struct fleet *fleet, uint32_t id, const struct taxi *taxi);
/* Loses the waiting riders whose deadlines came before a time. */
void riders_give_up(struct fleet *fleet, double time);

#endif
