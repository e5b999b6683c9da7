/* A visit to a site: what to expect of it, the queue, and the charge. */
#include "config.h"

#include "fleet/electric.h"

#include <assert.h>

void sites_search(const struct fleet *fleet, struct search *search)
{
    locator_search(&fleet->electric->site_index, search);
}

uint32_t site_count(const struct fleet *fleet)
{
    return (uint32_t)fleet->electric->site_count;
}

/*
 * Every visitor is taken to be ahead, and to need their mean time yet. A plug
 * comes free when all but one fewer than the plugs have gone.
 */
double site_busy_for(const struct fleet *fleet, uint32_t site)
{
    const struct charger *charger = &fleet->electric->chargers[site];
    const uint32_t plugs = site_at(fleet, site)->plugs;

    if (charger->visitors < plugs)
        return 0;

    const double work = charger->seconds_to_come + charger->sum_of_ends -
                        charger->plugged * fleet_now(fleet);
    return larger(work, 0) / charger->visitors *
           (charger->visitors - plugs + 1) / plugs;
}

double seconds_to_charge(const struct fleet *fleet, uint32_t taxi,
                         uint32_t site)
{
    const struct taxi *visitor = &fleet->taxis[taxi];
    const struct stop stop = {.kind = STOP_CHARGE,
                              .at = site_at(fleet, site)->spot};
    const struct battery on_arrival = {battery_of(visitor)->capacity,
                                       energy_after(visitor, &stop, 1)};

    if (on_arrival.energy < -KWH_ROUNDING)
        return INFINITY;
    return charging_seconds(on_arrival, site_at(fleet, site)->kw,
                            fleet->settings.values[SETTING_CHARGE_TO]);
}

double least_seconds_to_charge(const struct fleet *fleet, uint32_t taxi)
{
    return charging_seconds(fleet->electric->batteries[taxi],
                            fleet->electric->most_kw,
                            fleet->settings.values[SETTING_CHARGE_TO]);
}

double visit_ends(const struct taxi *taxi, const struct stop *stop)
{
    const struct fleet *fleet = taxi->fleet;
    const struct visit *visit = &fleet->electric->visits[taxi->index];
    const double now = fleet_now(fleet);

    if (taxi->state == TAXI_CHARGING)
        return visit->ends;
    if (is_away_charging(taxi))
        return larger(visit->ends, now + visit->seconds);
    return larger(stop->due, now + site_busy_for(fleet, stop->site)) +
           seconds_to_charge(fleet, taxi->index, stop->site);
}

void expect_visitor(const struct taxi *taxi, const struct stop *stop)
{
    const struct fleet *fleet = taxi->fleet;
    struct electric *electric = fleet->electric;
    struct charger *charger = &electric->chargers[stop->site];
    const struct visit visit = {
        .seconds = seconds_to_charge(fleet, taxi->index, stop->site),
        .ends = visit_ends(taxi, stop)};

    electric->visits[taxi->index] = visit;
    charger->seconds_to_come += visit.seconds;
    charger->visitors++;
}

/* False if its shift ends first, or a rule calls it away. */
static bool await_plug(struct taxi *taxi, uint32_t site)
{
    struct electric *electric = taxi->fleet->electric;
    ts_resource *plugs = electric->chargers[site].plugs;
    struct site_use *use = &electric->uses[site];
    const double arrival = fleet_now(taxi->fleet);
    ts_wake wake = ts_resource_acquire(plugs, 0);

    if (wake != TS_OK) {
        const double place = (double)ts_resource_waiting(plugs) + 1;

        taxi_enter(taxi, TAXI_QUEUED);
        wake = ts_resource_acquire(plugs, taxi->shift_end - arrival);
        if (fleet_now(taxi->fleet) >= counting_starts(electric->books.ledger))
            use->longest_queue = larger(use->longest_queue, place);
    }
    book_wait(&electric->books, use, arrival, fleet_now(taxi->fleet));
    return wake == TS_OK;
}

/* False if a rule cuts it short. */
static bool charge_one_step(struct taxi *taxi, struct site_use *use,
                            struct charge_step step, double limit)
{
    ts_sim *sim = taxi->fleet->sim;
    struct electric *electric = taxi->fleet->electric;
    const double start = ts_now(sim);
    const double end = start + step.seconds;

    books_add_power(&electric->books, start, step.kw);

    const ts_wake wake = ts_hold_until(sim, smaller(end, limit));
    const double now = ts_now(sim);
    books_add_power(&electric->books, now, -step.kw);
    battery_of(taxi)->energy = step.energy - step.kw * (end - now) / HOUR;
    electric->visits[taxi->index].kwh +=
        book_charge(&electric->books, use, start, now, step.kw);
    return wake == TS_OK;
}

/* Days that are left out use no energy, so they must give none. */
void charge_until(struct taxi *taxi, struct site_use *use, double limit)
{
    const struct fleet *fleet = taxi->fleet;
    bool goes_on = true;

    while (goes_on && fleet_now(fleet) < limit) {
        const struct gap gap =
            gap_after(&fleet->scenario->period, fleet_now(fleet));
        const struct charge_step step =
            next_charge_step(*battery_of(taxi), use->site.kw,
                             fleet->settings.values[SETTING_CHARGE_TO]);

        if (step.seconds == 0)
            return;
        if (gap.start <= fleet_now(fleet))
            goes_on =
                ts_hold_until(fleet->sim, smaller(gap.end, limit)) == TS_OK;
        else
            goes_on =
                charge_one_step(taxi, use, step, smaller(gap.start, limit));
    }
}

static double expected_end(const struct fleet *fleet, double seconds)
{
    const double end = fleet_now(fleet) + seconds;
    const struct gap gap =
        gap_after(&fleet->scenario->period, fleet_now(fleet));

    return gap.start < end ? end + (gap.end - gap.start) : end;
}

static void charge(struct taxi *taxi, uint32_t site)
{
    struct electric *electric = taxi->fleet->electric;
    struct charger *charger = &electric->chargers[site];
    struct visit *visit = &electric->visits[taxi->index];

    visit->ends = expected_end(taxi->fleet, visit->seconds);
    charger->sum_of_ends += visit->ends;
    charger->plugged++;
    taxi_enter(taxi, TAXI_CHARGING);
    charge_until(taxi, &electric->uses[site], taxi->shift_end);
    charger->plugged--;
    charger->sum_of_ends -= visit->ends;
    ts_resource_release(charger->plugs);
}

void visit_charger(struct taxi *taxi)
{
    struct electric *electric = taxi->fleet->electric;
    const uint32_t site = taxi->plan.stops[taxi->plan.next].site;
    struct charger *charger = &electric->chargers[site];

    assert(taxi->state == TAXI_TO_CHARGER);
    taxi->spot = taxi->leg.to;

    const bool has_plug = await_plug(taxi, site);
    charger->seconds_to_come -= electric->visits[taxi->index].seconds;
    if (has_plug)
        charge(taxi, site);
    charger->visitors--;
    taxi->plan.next++;
}

void fleet_unplug(struct fleet *fleet, uint32_t taxi)
{
    assert(fleet->taxis[taxi].state == TAXI_QUEUED ||
           fleet->taxis[taxi].state == TAXI_CHARGING);
    ts_interrupt(fleet->taxis[taxi].process, NULL);
}
