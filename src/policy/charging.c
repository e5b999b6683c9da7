#include "config.h"

#include "policy/charging.h"

struct site_search {
    struct search search;
    const struct fleet *fleet;
    uint32_t taxi;
    enum queueing queueing;
    double least_charge; /* seconds, at any site */
    struct site_choice best;
};

static void consider(struct search *search, const struct entry *entry,
                     double drive)
{
    struct site_search *sites = (struct site_search *)search;
    struct site_choice *best = &sites->best;
    const double start = larger(drive, site_busy_for(sites->fleet, entry->id));

    if (start + sites->least_charge > best->finish ||
        (sites->queueing == MAY_NOT_QUEUE && start > drive))
        return;

    const double finish =
        start + seconds_to_charge(sites->fleet, sites->taxi, entry->id);
    if (finish > best->finish || isinf(finish) ||
        (finish == best->finish && entry->id > best->site))
        return;
    *best = (struct site_choice){entry->id, drive, finish};
    search->reach = smaller(search->reach, finish - sites->least_charge + 1e-6);
}

struct site_choice best_site(const struct fleet *fleet, uint32_t taxi,
                             enum queueing queueing)
{
    const struct taxi *idle = &fleet_taxis(fleet)[taxi];
    struct site_search sites = {
        .search = {.at = idle->spot,
                   .speed = fleet_speed(fleet),
                   .reach = idle->shift_end - fleet_now(fleet) - 1e-6,
                   .tie_reach = INFINITY,
                   .tie_key = UINT32_MAX,
                   .visit = consider},
        .fleet = fleet,
        .taxi = taxi,
        .queueing = queueing,
        .least_charge = least_seconds_to_charge(fleet, taxi),
        .best = {NO_INDEX, INFINITY, INFINITY},
    };

    if (sites.search.reach >= 0)
        sites_search(fleet, &sites.search);
    return sites.best;
}

bool send_to_site(struct fleet *fleet, uint32_t taxi, struct site_choice choice)
{
    const struct stop stop = {.kind = STOP_CHARGE, .site = choice.site};

    return choice.site != NO_INDEX &&
           fleet_assign(fleet, taxi, &stop, 1) == ACCEPTED;
}
