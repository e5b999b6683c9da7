/* The state of a run, shared by the taxis, the dispatch rules and the rest. */
#ifndef FLEET_FLEET_H
#define FLEET_FLEET_H

#include "fleet/locator.h"
#include "fleet/measures.h"
#include "fleet/requests.h"

/* Riders do nothing but wait, so they are records and not processes. */
struct rider {
    struct request request;
    struct spot origin;
    uint32_t number; /* in order of arrival */
    uint32_t older, newer;
};

struct taxi {
    struct fleet *fleet;
    ts_process process;
    uint32_t index; /* its number, less one */
    uint32_t key;   /* in the idle pool */
    enum taxi_state state;
    struct spot
        spot;   /* where it is or, while moving, where it last was noted */
    double due; /* when its process next has something to do */
    double shift_start, shift_end;
    struct outcome job;
    struct leg leg; /* the job's ride, or the drive to a new stand */
    double set_off; /* on that drive */
};

/* The taxis that can be sent to a rider. */
struct idle_pool {
    struct locator parked, moving;
    double noted_at; /* no mover's spot is older than this */
    size_t wasted;   /* looks at movers since then */
    double top_speed;
    uint32_t next_key;
};

/* The riders with no taxi yet, by place and in order of arrival. */
struct waiting_pool {
    struct locator places;
    struct rider *riders;
    size_t capacity;
    uint32_t used, oldest, newest, spare;
};

struct fleet {
    ts_sim *sim;
    const struct scenario *scenario;
    struct fleet_settings settings;
    struct space space;
    const struct dispatch_rule *rule;
    void *rule_state;
    struct requests requests;
    uint32_t warmup_requests;
    struct taxi *taxis;
    struct idle_pool idle;
    struct waiting_pool waiting;
    struct districts *districts; /* null unless taxis reposition */
    struct measures measures;
    const struct observer *observers;
    bool changes_watched;
};

/* Ranks give the order of things at one instant. A taxi's is its index. */
enum { RANK_ARRIVALS = MOST_TAXIS, RANK_BATCH };

static inline double fleet_speed(const struct fleet *fleet)
{
    return fleet->space.speeds[hour_of_day(ts_now(fleet->sim))];
}

/* taxi.c */
void taxi_life(ts_sim *sim, void *arg);
/* For a taxi that has left the idle pool, or has yet to join it. */
void taxi_fetch(struct taxi *taxi, const struct rider *rider, double drive);
/* For a parked taxi. It stays in the pool. */
void taxi_reposition(struct taxi *taxi, struct spot stand, double drive);

/* idle.c */
void idle_init(struct fleet *fleet);
void idle_free(struct fleet *fleet);
void idle_add(struct taxi *taxi);
/* Brings the taxi's spot up to date. */
void idle_remove(struct taxi *taxi);
/* Entries' ids are the taxis' indices. */
void idle_search(struct fleet *fleet, struct search *search);

/* waiting.c */
void waiting_init(struct fleet *fleet);
void waiting_free(struct fleet *fleet);
void waiting_add(struct fleet *fleet, const struct rider *rider);
/* The record stays readable until the next rider is added. */
const struct rider *waiting_remove(struct fleet *fleet, uint32_t id);
/* Loses those whose patience ran out before now, or everyone. */
void waiting_expire(struct fleet *fleet, bool everyone);

/* simulate.c: measures and reports a rider's fate. `taxi` is null if lost. */
struct outcome fleet_settle(struct fleet *fleet, const struct rider *rider,
                            const struct taxi *taxi, double drive);
void fleet_announce(const struct fleet *fleet,
                    const struct state_change *change);

#endif
