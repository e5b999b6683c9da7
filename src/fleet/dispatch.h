/* Dispatch rules. Each is one file that fills in one of these. */
#ifndef FLEET_DISPATCH_H
#define FLEET_DISPATCH_H

#include "fleet/fleet.h"

/* A taxi's index or a waiting rider's id, or NO_INDEX; and the drive. */
struct match {
    uint32_t id, key;
    double drive;
};

#define NO_MATCH ((struct match){NO_INDEX, UINT32_MAX, INFINITY})

struct dispatch_rule {
    /* Asked before the rider or taxi joins its pool, as NO_MATCH makes it. */
    struct match (*find_taxi)(struct fleet *fleet, const struct rider *rider);
    struct match (*find_rider)(struct fleet *fleet, const struct taxi *taxi);
    /* Taxis' keys follow how long they have been idle, not their numbers. */
    bool keys_by_idle_time;
    /* Optional: set up and free `rule_state`. */
    void (*begin)(struct fleet *fleet);
    void (*end)(struct fleet *fleet);
};

extern const struct dispatch_rule nearest_rule, fifo_rule, batch_rule;

/* A hair more than the drive that would use up a rider's patience. */
static inline double reach_of(const struct fleet *fleet,
                              const struct rider *rider)
{
    return fleet->settings.patience -
           (ts_now(fleet->sim) - rider->request.time) + 1e-6;
}

static inline bool arrives_in_time(const struct fleet *fleet,
                                   const struct rider *rider, double drive)
{
    /* The first test spares a cache miss where backlogs are longest. */
    return fleet->settings.patience == INFINITY ||
           ts_now(fleet->sim) - rider->request.time + drive <=
               fleet->settings.patience;
}

/* candidates.c: the best `most` pairs that patience allows, best first. */
enum preference { NEAREST_FIRST, OLDEST_FIRST };

size_t best_taxis(struct fleet *fleet, const struct rider *rider,
                  enum preference preference, struct match matches[],
                  size_t most);
size_t best_riders(struct fleet *fleet, const struct taxi *taxi,
                   enum preference preference, struct match matches[],
                   size_t most);

static inline struct match best_taxi(struct fleet *fleet,
                                     const struct rider *rider,
                                     enum preference preference)
{
    struct match match;

    return best_taxis(fleet, rider, preference, &match, 1) ? match : NO_MATCH;
}

static inline struct match best_rider(struct fleet *fleet,
                                      const struct taxi *taxi,
                                      enum preference preference)
{
    struct match match;

    return best_riders(fleet, taxi, preference, &match, 1) ? match : NO_MATCH;
}

#endif
