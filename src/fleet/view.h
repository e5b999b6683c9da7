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
    RIDER_BOOKED,  /* for later, and not yet up for dispatch */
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
    uint32_t number;       /* in order of coming up for dispatch */
    uint32_t older, newer; /* among those waiting, or NO_INDEX */
    bool has_shared;
    double direct; /* the drive to the destination, if rides are modelled */
    double picked_up;
    /* With batteries: for the ride, and from its end to the first site. */
    double ride_kwh, onward_kwh;
};

enum stop_kind { STOP_PICKUP, STOP_DROPOFF, STOP_STAND, STOP_CHARGE };

/* A rule gives the kind, and the rider, site or stand; the rest follows. */
struct stop {
    enum stop_kind kind;
    union {
        uint32_t rider, site;
    };
    struct spot at;
    double drive; /* from the stop before; it stands once it is promised */
    double due;   /* when it is served; INFINITY behind a recorded ride */
    double slack; /* a delay here of more would surely break a promise */
    struct load aboard; /* afterwards */
    bool is_early;      /* the taxi will have to wait for the rider */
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
    bool is_listed; /* among them */
    struct plan plan;
    struct load room, aboard;
    double shift_end;
    /* The booking that it must stay able to reach by a time, or NO_INDEX. */
    uint32_t booking;
    double booking_due;
    /* Of its next stop, if that has a rider: only to fetch them early. */
    uint32_t next_rider, next_trip;
    /* Where it last changed state or course, and what it set off for. */
    struct odometer {
        struct spot from;
        uint32_t recorded_trip; /* whose ride this is, or NO_INDEX */
        bool counts;
    } odometer;
    ts_process process;
    struct spot spot; /* while it moves, where it is listed or else set off */
    struct leg leg;   /* to its next stop; a recorded ride's end is not known */
};

double fleet_now(const struct fleet *fleet);
const struct settings *fleet_settings(const struct fleet *fleet);
uint32_t taxi_count(const struct fleet *fleet);
const struct dispatch_program *fleet_program(const struct fleet *fleet);
/* Fails the job. The run stops soon after, and the first message stands. */
void fleet_fail(struct fleet *fleet, const char *message);
/* By index. */
const struct taxi *fleet_taxis(const struct fleet *fleet);
/* By id, which is used again once its rider is gone. Moves at each request. */
const struct rider *fleet_riders(const struct fleet *fleet);

/*
 * In a large fleet, a taxi's records have left the cache by the time they are
 * next used. This asks for them early, with those in the array last named.
 */
void fleet_prefetch_taxi(const struct fleet *fleet, uint32_t taxi);
void fleet_prefetch_with_taxis(struct fleet *fleet, const void *by_taxi,
                               size_t item_size);

/* The travel model, for an empty drive that starts now. */
double fleet_speed(const struct fleet *fleet);
struct cost fleet_drive(const struct fleet *fleet, const struct spot *from,
                        const struct spot *to);
uint64_t fleet_district(const struct fleet *fleet, const struct spot *spot);
/* Empty if the trips are in coordinates. */
const char *fleet_zone_name(const struct fleet *fleet, const struct spot *spot);
/* The seconds that it takes with a load, which may be none. */
double fleet_carry(const struct fleet *fleet, const struct spot *from,
                   const struct spot *to, struct load load);
/* No more than that, and far quicker to find on roads. */
double fleet_least_carry(const struct fleet *fleet, const struct spot *from,
                         const struct spot *to, struct load load);
/* Of a taxi that is open to plans. */
struct position fleet_position(struct fleet *fleet, uint32_t taxi);

/* A search for the one nearest entry. Ties go to the lower id. */
struct nearest_entry {
    struct search search;
    uint32_t found; /* its id, or NO_INDEX */
};

/* Of those that can drive to the spot in so many seconds. */
struct nearest_entry search_around(const struct fleet *fleet, struct spot spot,
                                   double reach);

/* A rule's own index of taxis, each at one spot. Ids and keys are indices. */
struct taxi_set *taxi_set_new(const struct fleet *fleet);
void taxi_set_free(struct taxi_set *set);
void taxi_set_add(struct taxi_set *set, uint32_t taxi, const struct spot *spot);
/* From the spot at which it was added. */
void taxi_set_remove(struct taxi_set *set, uint32_t taxi,
                     const struct spot *spot);
void taxi_set_search(const struct taxi_set *set, struct search *search);

/*
 * available.c: the taxis that are open to plans: those that are available
 * and, if rides are shared, those with riders. Entries' ids are indices.
 */
size_t available_count(const struct fleet *fleet);
void available_list(const struct fleet *fleet, uint32_t taxis[]);
void available_search(struct fleet *fleet, struct search *search);
/* Quicker, but also visits some out of reach, and gives no true drives. */
void available_search_loosely(struct fleet *fleet, struct search *search);
/* Only those that stand idle. */
void idle_search(const struct fleet *fleet, struct search *search);

/* riders.c: the riders who wait for a taxi to be assigned. */
size_t waiting_count(const struct fleet *fleet);
uint32_t waiting_oldest(const struct fleet *fleet); /* or NO_INDEX */
void waiting_search(const struct fleet *fleet, struct search *search);

/* Puts a booking up for dispatch, like a hail. */
void fleet_release(struct fleet *fleet, uint32_t rider);
/* Has the rules look at an open taxi again, since it can now do more. */
void fleet_offer(struct fleet *fleet, uint32_t taxi);

/* Only so that the figures are fair: no rule may plan by it. */
enum phase { BEFORE_PERIOD, IN_PERIOD, AFTER_PERIOD };
enum phase fleet_phase(const struct fleet *fleet);

/* range.c. The first two are for any run, and the rest need batteries. */
/* It is down to --charge-at, and so takes no plan but a charge. */
bool must_charge(const struct fleet *fleet, uint32_t taxi);
/* Whether, when its plan is done, a taxi will have the charge for a rider. */
bool has_range_for(struct fleet *fleet, uint32_t taxi, uint32_t rider);
/* Whether a taxi at a site has it already. */
bool could_leave_for(const struct fleet *fleet, uint32_t taxi, uint32_t rider);
/* It takes under half of what any taxi has left at --charge-at. */
bool is_short_ride(const struct fleet *fleet, uint32_t rider);
/* Whether not even a taxi fresh from a charger would. */
bool is_out_of_range(const struct fleet *fleet, uint32_t rider);
/* As a share, when it last stopped or turned. NaN if it has no battery. */
double fleet_charge(const struct fleet *fleet, uint32_t taxi);

/* electric.c. Ask as each taxi first comes free, and send it if so. */
bool starts_by_charging(struct fleet *fleet, uint32_t taxi);

/* charger.c. Sites count from 0, and are their entries' ids. */
uint32_t site_count(const struct fleet *fleet);
void sites_search(const struct fleet *fleet, struct search *search);
/* The seconds until it is expected to have a plug for one more. */
double site_busy_for(const struct fleet *fleet, uint32_t site);
/* At the plug, if an available taxi went now. INFINITY if it is too far. */
double seconds_to_charge(const struct fleet *fleet, uint32_t taxi,
                         uint32_t site);
/* No more than that, at any site. */
double least_seconds_to_charge(const struct fleet *fleet, uint32_t taxi);
/* Ends a charge or a wait for one, later in this instant. */
void fleet_unplug(struct fleet *fleet, uint32_t taxi);

/* plan.c */
enum refusal {
    ACCEPTED,
    TAXI_NOT_AVAILABLE,
    RIDER_NOT_WAITING,
    STOPS_OUT_OF_ORDER,
    NO_SEAT,
    NO_ROUTE_TO_STOP,
    TOO_LATE,
    PROMISE_BROKEN, /* a stop of the old plan is left out */
    BOOKING_AT_RISK,
    MUST_CHARGE,
    OUT_OF_RANGE /* it could not finish and then reach a site */
};

/* The one way to give a taxi work. A plan that is refused changes nothing. */
enum refusal fleet_assign(struct fleet *fleet, uint32_t taxi,
                          const struct stop stops[], uint32_t count);
/*
 * schedule.c: what fleet_assign would say of stops that are in order and have
 * their spots and drives, the first being reached at `arrival`. Fills in the
 * rest.
 */
enum refusal fleet_schedule(const struct fleet *fleet, const struct taxi *taxi,
                            struct stop stops[], uint32_t count,
                            double arrival);
/* By the limits on detour and delay. */
double fleet_latest_dropoff(const struct fleet *fleet,
                            const struct rider *rider, double picked_up);
/* Whether a taxi that arrives in time could still be unfit for a rider. */
bool fleet_has_restrictions(const struct fleet *fleet);
/* When and where a taxi on duty is expected to have no more to do. */
struct position fleet_plan_end(struct fleet *fleet, uint32_t taxi);
/* Keeps a taxi able to reach a booking by a time. NO_INDEX frees it. */
void fleet_reserve(struct fleet *fleet, uint32_t taxi, uint32_t booking,
                   double due);

static inline bool has_stops(const struct taxi *taxi)
{
    return taxi->plan.next < taxi->plan.count;
}

static inline bool is_away_charging(const struct taxi *taxi)
{
    return state_kinds[taxi->state].is_for_charging;
}

/* It has no rider, aboard or promised, and is not away charging. */
static inline bool is_available(const struct taxi *taxi)
{
    return state_kinds[taxi->state].is_available;
}

#endif
