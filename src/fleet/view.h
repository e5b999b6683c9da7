/*
 * All that a rule can see and do. It sees the present: nothing here leads to a
 * later request, or to how long a ride under way will last.
 */
#ifndef FLEET_VIEW_H
#define FLEET_VIEW_H

#include "base/keymap.h"
#include "fleet/request.h"
#include "fleet/settings.h"
#include "fleet/state.h"

#include <taxisim.h>

struct fleet;
struct taxi_set;

enum rider_state {
    RIDER_CALLING, /* the rules are hearing of the request */
    RIDER_WAITING, /* for a taxi to be assigned */
    RIDER_ASSIGNED,
    RIDER_ABOARD,
    RIDER_GONE
};

/* Riders do nothing but wait, so they are records and not processes. */
struct rider {
    struct request request;
    enum rider_state state;
    uint32_t number;       /* in order of arrival */
    uint32_t older, newer; /* among those waiting, or NO_INDEX */
    uint32_t outcome;      /* its number among those that count */
    double picked_up;
};

enum stop_kind { STOP_PICKUP, STOP_DROPOFF, STOP_STAND };

struct stop {
    enum stop_kind kind;
    uint32_t rider; /* of a pickup or drop-off, which is at the rider's spot */
    struct spot stand; /* of a stand: where to wait for work */
};

/* The stops from `next` up to `count` lie ahead. */
struct plan {
    struct stop *stops;
    uint32_t next, count, capacity;
};

struct taxi {
    struct fleet *fleet;
    enum taxi_state state;
    uint32_t index; /* its number, less one */
    uint32_t key;   /* orders it among the available taxis */
    struct plan plan;
    double shift_end;
    ts_process process;
    struct spot spot; /* while it moves, where it last was noted */
    struct leg leg;   /* to its next stop; a ride's end is not known */
};

double fleet_now(const struct fleet *fleet);
const struct settings *fleet_settings(const struct fleet *fleet);
/* By index. */
const struct taxi *fleet_taxis(const struct fleet *fleet);
/* By id, which is used again once its rider is gone. Moves at each request. */
const struct rider *fleet_riders(const struct fleet *fleet);

/* The travel model, for a drive that starts now. */
double fleet_speed(const struct fleet *fleet);
struct cost fleet_drive(const struct fleet *fleet, const struct spot *from,
                        const struct spot *to);
uint64_t fleet_district(const struct fleet *fleet, const struct spot *spot);
/* Of an available taxi. */
struct position fleet_position(struct fleet *fleet, uint32_t taxi);

/* A rule's own index of parked taxis. Entries' ids and keys are indices. */
struct taxi_set *taxi_set_new(const struct fleet *fleet);
void taxi_set_free(struct taxi_set *set);
void taxi_set_add(struct taxi_set *set, uint32_t taxi, const struct spot *spot);
/* From the spot at which it was added. */
void taxi_set_remove(struct taxi_set *set, uint32_t taxi,
                     const struct spot *spot);
void taxi_set_search(const struct taxi_set *set, struct search *search);

/* available.c: the taxis that can be given a plan. Entries' ids are indices. */
size_t available_count(const struct fleet *fleet);
void available_list(const struct fleet *fleet, uint32_t taxis[]);
void available_search(struct fleet *fleet, struct search *search);

/* riders.c: the riders who wait for a taxi to be assigned. */
size_t waiting_count(const struct fleet *fleet);
uint32_t waiting_oldest(const struct fleet *fleet); /* or NO_INDEX */
void waiting_search(const struct fleet *fleet, struct search *search);

/* plan.c */
enum refusal {
    ACCEPTED,
    TAXI_NOT_AVAILABLE,
    RIDER_NOT_WAITING,
    STOPS_OUT_OF_ORDER,
    NO_SEAT,
    NO_ROUTE_TO_STOP,
    TOO_LATE
};

/* The one way to give a taxi work. A plan that is refused changes nothing. */
enum refusal fleet_assign(struct fleet *fleet, uint32_t taxi,
                          const struct stop stops[], uint32_t count);
const struct spot *stop_spot(const struct fleet *fleet,
                             const struct stop *stop);

#endif
