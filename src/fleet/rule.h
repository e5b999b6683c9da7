/* A rule decides who goes where. The fleet only tells it what has happened. */
#ifndef FLEET_RULE_H
#define FLEET_RULE_H

#include "fleet/view.h"

/* Every function may be null. `state` is what `begin` gave. */
struct rule {
    enum setting setting;   /* that chooses it (SETTING_COUNT: none), */
    const char *name;       /* by this name */
    const char *assumption; /* for the summary */
    uint64_t uses;          /* a bit for each setting that is its own */
    /* Available taxis' keys follow their time idle, not their numbers. */
    bool ranks_by_idle_time;
    /* It changes plans under way, and hears of a taxi after every stop. */
    bool shares_rides;
    bool needs_batteries; /* and is left out of runs that have none */

    void *(*begin)(struct fleet *fleet);
    void (*end)(void *state);
    /* The rider waits, or the taxi parks, unless a rule assigns a plan. */
    void (*on_request)(struct fleet *fleet, void *state, uint32_t rider);
    void (*on_free_taxi)(struct fleet *fleet, void *state,
                         const struct taxi *taxi);
    /* The rule must assign or release the booking in the end. */
    void (*on_booking)(struct fleet *fleet, void *state, uint32_t rider);
    /* After a taxi changes its state or its plan. It must assign nothing. */
    void (*on_change)(struct fleet *fleet, void *state, const struct taxi *taxi,
                      enum taxi_state before);
    /* At the time that fleet_set_alarm was given. */
    void (*on_alarm)(struct fleet *fleet, void *state);
    /* Why it may put a target out of reach with these settings, or null. */
    const char *(*obstacle)(const struct settings *settings);
};

enum { MOST_RULES = 7 };

/* The rules of one run, in the order in which they hear of things. */
struct policy {
    const struct rule *rules[MOST_RULES];
    size_t count;
};

bool fleet_shares_rides(const struct fleet *fleet);
/* Alarms ring after all else that happens at their instant. */
void fleet_set_alarm(struct fleet *fleet, const struct rule *rule, double when);

#endif
