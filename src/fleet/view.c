#include "config.h"

#include "fleet/fleet.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>

double fleet_now(const struct fleet *fleet)
{
    return ts_now(fleet->sim);
}

const struct settings *fleet_settings(const struct fleet *fleet)
{
    return &fleet->settings;
}

uint32_t taxi_count(const struct fleet *fleet)
{
    return (uint32_t)fleet->settings.values[SETTING_TAXIS];
}

const struct dispatch_program *fleet_program(const struct fleet *fleet)
{
    return &fleet->scenario->program;
}

void fleet_fail(struct fleet *fleet, const char *message)
{
    record_failure(fleet->failure, "%s", message);
    ts_stop(fleet->sim);
}

const struct taxi *fleet_taxis(const struct fleet *fleet)
{
    return fleet->taxis;
}

const struct rider *fleet_riders(const struct fleet *fleet)
{
    return fleet->riders.items;
}

double fleet_speed(const struct fleet *fleet)
{
    return travel_speed(&fleet->travel, fleet_now(fleet));
}

struct cost fleet_drive(const struct fleet *fleet, const struct spot *from,
                        const struct spot *to)
{
    return travel_drive(&fleet->travel, from, to, fleet_now(fleet));
}

static const struct travel *travel_with(const struct fleet *fleet,
                                        struct load load)
{
    return load.passengers > 0 ? &fleet->ride_travel : &fleet->travel;
}

double fleet_carry(const struct fleet *fleet, const struct spot *from,
                   const struct spot *to, struct load load)
{
    return travel_drive(travel_with(fleet, load), from, to, fleet_now(fleet))
        .seconds;
}

double fleet_least_carry(const struct fleet *fleet, const struct spot *from,
                         const struct spot *to, struct load load)
{
    const struct travel *travel = travel_with(fleet, load);

    if (!travel->model->least_drive)
        return fleet_carry(fleet, from, to, load);
    return travel->model->least_drive(travel, from, to,
                                      travel_speed(travel, fleet_now(fleet)));
}

enum phase fleet_phase(const struct fleet *fleet)
{
    if (fleet_now(fleet) >= period_closes(&fleet->scenario->period))
        return AFTER_PERIOD;
    return fleet_now(fleet) >= fleet->ledger.start ? IN_PERIOD : BEFORE_PERIOD;
}

bool fleet_shares_rides(const struct fleet *fleet)
{
    return fleet->shares_rides;
}

uint64_t fleet_district(const struct fleet *fleet, const struct spot *spot)
{
    return fleet->travel.model->district(&fleet->travel, spot);
}

const char *fleet_zone_name(const struct fleet *fleet, const struct spot *spot)
{
    const struct demand *demand = fleet->scenario->demand;

    return demand->place_kind == ZONE_IDS ? demand->zones.items[spot->zone].name
                                          : "";
}

void fleet_prefetch_taxi(const struct fleet *fleet, uint32_t taxi)
{
    const size_t size = fleet->rule_records.item_size;

    prefetch(&fleet->taxis[taxi], sizeof *fleet->taxis);
    if (fleet->rule_records.items)
        prefetch(fleet->rule_records.items + taxi * size, size);
}

void fleet_prefetch_with_taxis(struct fleet *fleet, const void *by_taxi,
                               size_t item_size)
{
    fleet->rule_records.items = by_taxi;
    fleet->rule_records.item_size = item_size;
}

struct position fleet_position(struct fleet *fleet, uint32_t taxi)
{
    struct taxi *found = &fleet->taxis[taxi];

    assert(is_open(found));
    if (found->state == TAXI_IDLE)
        return (struct position){found->spot, 0};
    return travel_position(&fleet->travel, &found->leg, fleet_now(fleet));
}

static void keep_nearest(struct search *search, const struct entry *entry,
                         double drive)
{
    struct nearest_entry *nearest = (struct nearest_entry *)search;

    if (drive < search->reach ||
        (drive == search->reach && entry->id < nearest->found)) {
        nearest->found = entry->id;
        search->tie_key = entry->key;
        search->reach = search->tie_reach = drive;
    }
}

struct nearest_entry search_around(const struct fleet *fleet, struct spot spot,
                                   double reach)
{
    return (struct nearest_entry){.search = {.at = spot,
                                             .inbound = true,
                                             .speed = fleet_speed(fleet),
                                             .reach = reach,
                                             .tie_reach = INFINITY,
                                             .tie_key = UINT32_MAX,
                                             .visit = keep_nearest},
                                  .found = NO_INDEX};
}

/* Opaque, since a locator leads to the whole demand. */
struct taxi_set {
    struct locator locator;
};

struct taxi_set *taxi_set_new(const struct fleet *fleet)
{
    struct taxi_set *set = allocate(1, sizeof *set);

    locator_init(&set->locator, &fleet->travel);
    return set;
}

void taxi_set_free(struct taxi_set *set)
{
    locator_free(&set->locator);
    free(set);
}

void taxi_set_add(struct taxi_set *set, uint32_t taxi, const struct spot *spot)
{
    locator_add(&set->locator, *spot, taxi, taxi);
}

void taxi_set_remove(struct taxi_set *set, uint32_t taxi,
                     const struct spot *spot)
{
    locator_remove(&set->locator, *spot, taxi);
}

void taxi_set_search(const struct taxi_set *set, struct search *search)
{
    locator_search(&set->locator, search);
}

static void ring_alarm(ts_sim *sim, void *arg)
{
    const struct active_rule *active = arg;

    riders_give_up(active->fleet, ts_now(sim));
    active->rule->on_alarm(active->fleet, active->state);
}

void fleet_set_alarm(struct fleet *fleet, const struct rule *rule, double when)
{
    size_t at = 0;

    while (at < fleet->rule_count && fleet->rules[at].rule != rule)
        at++;
    assert(at < fleet->rule_count && rule->on_alarm);
    ts_at_light(fleet->sim, when, RANK_ALARMS + (int)at, ring_alarm,
                &fleet->rules[at]);
}
