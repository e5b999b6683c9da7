#include "config.h"

#include "policy/candidates.h"

#include "base/memory.h"
#include "fleet/rule.h"

#include <assert.h>

struct shortlist {
    struct search search;
    const struct fleet *fleet;
    bool has_restrictions;
    uint32_t seeker;
    const struct rider *riders;
    const struct rider *rider; /* null when riders are what is sought */
    enum preference preference;
    double now, patience;
    double delay; /* before the seeking taxi can set off */
    struct match *matches;
    size_t count, most;
};

static inline bool precedes(enum preference preference, struct match a,
                            struct match b)
{
    return preference == NEAREST_FIRST && a.drive != b.drive ? a.drive < b.drive
                                                             : a.key < b.key;
}

/* A hair more than the longest drive that meets a rider's deadline. */
static inline double reach_of(const struct shortlist *list,
                              const struct rider *rider)
{
    return rider->request.deadline - list->now + 1e-6;
}

static inline bool arrives_in_time(const struct shortlist *list,
                                   struct match match)
{
    const struct rider *rider =
        list->rider ? list->rider : &list->riders[match.id];

    /* The first test spares a cache miss where backlogs are longest. */
    return list->patience == INFINITY ||
           list->now + match.drive <= rider->request.deadline;
}

static bool is_fit(const struct shortlist *list, struct match match)
{
    const struct taxi *taxi =
        &fleet_taxis(list->fleet)[list->rider ? match.id : list->seeker];
    const uint32_t id = list->rider ? list->seeker : match.id;
    const struct rider *rider = &list->riders[id];
    struct stop stops[] = {
        {.kind = STOP_PICKUP, .rider = id, .at = rider->request.origin},
        {.kind = STOP_DROPOFF,
         .rider = id,
         .at = rider->request.dest,
         .drive = isnan(rider->direct) ? INFINITY : rider->direct},
    };

    if (!is_available(taxi)) /* a plan under way takes more than a look */
        return fits_in(rider->request.load, taxi->room);
    return fleet_schedule(list->fleet, taxi, stops, 2,
                          list->now + match.drive) == ACCEPTED;
}

static inline void narrow(struct shortlist *list, struct match worst)
{
    struct search *search = &list->search;

    search->tie_key = worst.key;
    if (list->preference == NEAREST_FIRST) {
        search->reach = search->tie_reach = worst.drive - list->delay;
        return;
    }
    search->tie_reach = 0;
    if (!list->rider) /* older riders have still less time left */
        search->reach = reach_of(list, &list->riders[worst.id]);
}

static void consider(struct search *search, const struct entry *entry,
                     double drive)
{
    struct shortlist *list = (struct shortlist *)search;
    const struct match match = {entry->id, entry->key, drive + list->delay};
    struct match *matches = list->matches;

    if ((list->count == list->most &&
         !precedes(list->preference, match, matches[list->most - 1])) ||
        !arrives_in_time(list, match) ||
        (list->has_restrictions && !is_fit(list, match)))
        return;
    if (list->rider)
        fleet_prefetch_taxi(list->fleet, entry->id);
    else
        prefetch(&list->riders[entry->id], sizeof *list->riders);
    list->count += list->count < list->most;

    size_t at = list->count - 1;
    for (; at > 0 && precedes(list->preference, match, matches[at - 1]); at--)
        matches[at] = matches[at - 1];
    matches[at] = match;
    if (list->count == list->most)
        narrow(list, matches[list->most - 1]);
}

static inline struct shortlist begin(const struct fleet *fleet,
                                     enum preference preference,
                                     struct match matches[], size_t most)
{
    return (struct shortlist){
        .search = {.oldest_first = preference == OLDEST_FIRST,
                   .speed = fleet_speed(fleet),
                   .tie_reach = INFINITY,
                   .tie_key = UINT32_MAX,
                   .visit = consider},
        .riders = fleet_riders(fleet),
        .preference = preference,
        .now = fleet_now(fleet),
        .patience = patience_of(fleet_settings(fleet)),
        .fleet = fleet,
        .has_restrictions = fleet_has_restrictions(fleet),
        .matches = matches,
        .most = most,
    };
}

static bool are_all_fit(const struct shortlist *list)
{
    for (size_t i = 0; i < list->count; i++)
        if (!is_fit(list, list->matches[i]))
            return false;
    return true;
}

/*
 * Where most are fit, it is quicker to check only those that make the list, and
 * to search again if one is not.
 */
static size_t fill(struct shortlist *list, struct fleet *fleet,
                   void (*search)(struct fleet *, struct shortlist *))
{
    if (list->has_restrictions && list->most > 1) {
        struct shortlist hopeful = *list;

        hopeful.has_restrictions = false;
        search(fleet, &hopeful);
        if (are_all_fit(&hopeful))
            return hopeful.count;
    }
    search(fleet, list);
    return list->count;
}

static void seek_taxis(struct fleet *fleet, struct shortlist *list)
{
    available_search(fleet, &list->search);
}

size_t best_taxis(struct fleet *fleet, uint32_t rider,
                  enum preference preference, struct match matches[],
                  size_t most)
{
    struct shortlist list = begin(fleet, preference, matches, most);

    list.seeker = rider;
    list.rider = &list.riders[rider];
    list.search.at = list.rider->request.origin;
    list.search.inbound = true;
    list.search.reach = reach_of(&list, list.rider);
    return fill(&list, fleet, seek_taxis);
}

static void consider_oldest(const struct fleet *fleet, struct shortlist *list)
{
    const uint32_t id = waiting_oldest(fleet);
    const struct rider *oldest = &list->riders[id];
    const double drive =
        fleet_drive(fleet, &list->search.at, &oldest->request.origin).seconds;

    if (isfinite(drive))
        consider(&list->search,
                 &(struct entry){.key = oldest->number, .id = id}, drive);
}

static void seek_riders(struct fleet *fleet, struct shortlist *list)
{
    /* Often that settles it. */
    if (list->preference == OLDEST_FIRST && list->most == 1)
        consider_oldest(fleet, list);
    if (list->count == 0)
        waiting_search(fleet, &list->search);
}

size_t best_riders(struct fleet *fleet, uint32_t taxi,
                   enum preference preference, struct match matches[],
                   size_t most)
{
    if (waiting_count(fleet) == 0)
        return 0;

    struct shortlist list = begin(fleet, preference, matches, most);
    const struct position position = fleet_position(fleet, taxi);
    list.search.at = position.spot;
    list.seeker = taxi;
    list.search.reach =
        list.patience + (fleet_shares_rides(fleet) ? SHARED_BOOKING_LEAD : 0);
    list.delay = position.delay;
    return fill(&list, fleet, seek_riders);
}

bool takes_riders(const struct fleet *fleet, uint32_t taxi)
{
    const struct taxi *found = &fleet_taxis(fleet)[taxi];

    return is_available(found) && fleet_now(fleet) < found->shift_end;
}

double pickup_drive(struct fleet *fleet, uint32_t taxi, uint32_t rider)
{
    if (!takes_riders(fleet, taxi))
        return INFINITY;

    struct shortlist list = begin(fleet, NEAREST_FIRST, NULL, 0);
    const struct spot *origin = &list.riders[rider].request.origin;
    const struct position position = fleet_position(fleet, taxi);
    const double drive =
        position.delay + fleet_drive(fleet, &position.spot, origin).seconds;

    list.seeker = taxi;
    return is_fit(&list, (struct match){.id = rider, .drive = drive})
               ? drive
               : INFINITY;
}

enum refusal try_to_send(struct fleet *fleet, uint32_t taxi, uint32_t rider)
{
    const struct stop stops[] = {{.kind = STOP_PICKUP, .rider = rider},
                                 {.kind = STOP_DROPOFF, .rider = rider}};

    return fleet_assign(fleet, taxi, stops, 2);
}

void send_taxi(struct fleet *fleet, uint32_t taxi, uint32_t rider)
{
    const enum refusal refusal = try_to_send(fleet, taxi, rider);

    assert(refusal == ACCEPTED);
    (void)refusal;
}

void send_best_taxi(struct fleet *fleet, uint32_t rider,
                    enum preference preference)
{
    struct match taxi = {0};

    if (best_taxis(fleet, rider, preference, &taxi, 1))
        send_taxi(fleet, taxi.id, rider);
}

void send_to_best_rider(struct fleet *fleet, uint32_t taxi,
                        enum preference preference)
{
    struct match rider = {0};

    if (best_riders(fleet, taxi, preference, &rider, 1))
        send_taxi(fleet, taxi, rider.id);
}
