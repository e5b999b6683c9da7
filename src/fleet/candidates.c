/* Shortlists of taxis for a rider, and of riders for a taxi. */
#include "config.h"

#include "fleet/dispatch.h"

struct shortlist {
    struct search search;
    const struct fleet *fleet;
    const struct rider *rider; /* null when riders are what is sought */
    enum preference preference;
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
        search->reach =
            reach_of(list->fleet, &list->fleet->waiting.riders[worst.id]);
}

static void consider(struct search *search, const struct entry *entry,
                     double drive)
{
    struct shortlist *list = (struct shortlist *)search;
    const struct match match = {entry->id, entry->key, drive + list->delay};
    struct match *matches = list->matches;

    if ((list->count == list->most &&
         !precedes(list->preference, match, matches[list->most - 1])) ||
        !arrives_in_time(list->fleet,
                         list->rider ? list->rider
                                     : &list->fleet->waiting.riders[entry->id],
                         match.drive))
        return;
    if (!list->rider)
        __builtin_prefetch(&list->fleet->waiting.riders[entry->id]);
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
        .fleet = fleet,
        .preference = preference,
        .matches = matches,
        .most = most,
    };
}

size_t best_taxis(struct fleet *fleet, const struct rider *rider,
                  enum preference preference, struct match matches[],
                  size_t most)
{
    struct shortlist list = begin(fleet, preference, matches, most);

    list.rider = rider;
    list.search.at = rider->origin;
    list.search.inbound = true;
    list.search.reach = reach_of(fleet, rider);
    idle_search(fleet, &list.search);
    return list.count;
}

size_t best_riders(struct fleet *fleet, const struct taxi *taxi,
                   enum preference preference, struct match matches[],
                   size_t most)
{
    if (fleet->waiting.places.count == 0)
        return 0;

    struct shortlist list = begin(fleet, preference, matches, most);
    struct leg leg = taxi->leg;
    list.search.at =
        taxi->state == TAXI_REPOSITION
            ? leg_position(&fleet->space, &leg, ts_now(fleet->sim), &list.delay)
            : taxi->spot;
    list.search.reach = fleet->settings.patience;
    if (preference == OLDEST_FIRST &&
        most == 1) { /* often no search is needed */
        const struct rider *oldest =
            &fleet->waiting.riders[fleet->waiting.oldest];
        const double drive = space_drive(&fleet->space, list.search.at,
                                         oldest->origin, list.search.speed);

        if (isfinite(drive))
            consider(&list.search,
                     &(struct entry){.key = oldest->number,
                                     .id = fleet->waiting.oldest},
                     drive);
        if (list.count > 0)
            return 1;
    }
    locator_search(&fleet->waiting.places, &list.search);
    return list.count;
}
