/*
 * What drives take out of a battery, and whether a taxi has enough for a plan.
 * Both measure a drive as the odometer does, so no promise outruns the charge.
 */
#include "config.h"

#include "fleet/electric.h"

#include "fleet/distance.h"

/* Where nothing maps the places, a drive goes at the usual ride's speed. */
static double kwh_between(const struct fleet *fleet, const struct spot *from,
                          const struct spot *to)
{
    const struct travel *travel = &fleet->ride_travel;
    const struct cost drive =
        travel->model->drive(travel, from, to, travel->usual_speed);
    const double metres = street_metres(travel, &fleet->settings, drive);

    if (isinf(drive.seconds))
        return INFINITY;
    return fleet->electric->kwh_a_metre *
           (isnan(metres) ? drive.seconds * fleet->scenario->streets.speed
                          : metres);
}

/* A driver can tell how long a route is, if not how long it will take. */
static double kwh_of_ride(const struct fleet *fleet, const struct rider *rider)
{
    const struct request *request = &rider->request;
    const struct travel *travel = &fleet->ride_travel;

    if (fleet->models_rides)
        return kwh_between(fleet, &request->origin, &request->dest);

    const struct cost drive = travel->model->drive(
        travel, &request->origin, &request->dest, travel->usual_speed);
    return fleet->electric->kwh_a_metre *
           ride_metres(fleet->scenario, trip_of(fleet, rider),
                       street_metres(travel, &fleet->settings, drive));
}

/* From where it last changed course to a spot on its way. */
static double kwh_so_far(const struct taxi *taxi, const struct spot *spot)
{
    return state_kinds[taxi->state].drives
               ? kwh_between(taxi->fleet, &taxi->odometer.from, spot)
               : 0;
}

void draw_energy(const struct taxi *taxi, struct state_change *change)
{
    struct electric *electric = taxi->fleet->electric;
    struct battery *battery = battery_of(taxi);

    if (battery->capacity == 0)
        return;
    if (state_kinds[taxi->state].drives) {
        const double metres =
            taxi->odometer.counts ? change->metres : odometer_read(taxi);
        const double kwh =
            smaller(isnan(metres) ? kwh_so_far(taxi, &taxi->spot)
                                  : metres * electric->kwh_a_metre,
                    battery->energy);

        battery->energy -= kwh;
        books_draw(&electric->books, change->time, kwh);
        change->kwh_used = taxi->odometer.counts ? kwh : 0;
    } else if (taxi->state == TAXI_CHARGING) {
        change->kwh_charged = electric->visits[taxi->index].kwh;
    }
    change->charge = battery->energy / battery->capacity;
}

/* Up to the first stop, by way of where it turns if that is a new one. */
static double kwh_to_first(const struct taxi *taxi, const struct stop *first)
{
    struct fleet *fleet = taxi->fleet;

    if (taxi->state == TAXI_IDLE)
        return kwh_between(fleet, &taxi->spot, &first->at);
    if (taxi->odometer.recorded_trip != NO_INDEX)
        return fleet->riders.items[first->rider].ride_kwh;
    if (is_next_stop(taxi, first))
        return kwh_so_far(taxi, &first->at);

    const struct spot turn = fleet_position(fleet, taxi->index).spot;
    return kwh_so_far(taxi, &turn) + kwh_between(fleet, &turn, &first->at);
}

double energy_after(const struct taxi *taxi, const struct stop stops[],
                    uint32_t count)
{
    const struct fleet *fleet = taxi->fleet;
    double energy = battery_of(taxi)->energy - kwh_to_first(taxi, stops);

    for (const struct stop *stop = stops + 1; stop < stops + count; stop++)
        energy -= stop[-1].rider == stop->rider
                      ? fleet->riders.items[stop->rider].ride_kwh
                      : kwh_between(fleet, &stop[-1].at, &stop->at);
    return energy;
}

/* Between a spot and its nearest site; `inbound` is from the site. */
static double kwh_at_nearest(const struct fleet *fleet, const struct spot *spot,
                             bool inbound)
{
    struct nearest_entry nearest = search_around(fleet, *spot, INFINITY);

    nearest.search.inbound = inbound;
    sites_search(fleet, &nearest.search);
    if (nearest.found == NO_INDEX)
        return INFINITY;

    const struct spot *site = &site_at(fleet, nearest.found)->spot;
    return inbound ? kwh_between(fleet, site, spot)
                   : kwh_between(fleet, spot, site);
}

static double kwh_to_first_site(const struct fleet *fleet,
                                const struct spot *spot)
{
    return kwh_between(fleet, spot, &site_at(fleet, 0)->spot);
}

/* Any site will do, and trying the first mostly spares a search. */
static bool reaches_a_site(const struct fleet *fleet, const struct spot *spot,
                           double to_first_site, double energy)
{
    return energy >= to_first_site ||
           (energy >= 0 && energy >= kwh_at_nearest(fleet, spot, false));
}

double enough_to_reach_a_site(const struct fleet *fleet,
                              const struct spot *spot, double energy)
{
    return reaches_a_site(fleet, spot, kwh_to_first_site(fleet, spot), energy)
               ? energy
               : kwh_at_nearest(fleet, spot, false);
}

bool is_stranded(const struct taxi *taxi)
{
    const double energy = battery_of(taxi)->energy + KWH_ROUNDING;

    return has_battery(taxi) &&
           enough_to_reach_a_site(taxi->fleet, &taxi->spot, energy) > energy;
}

static bool carries(const struct fleet *fleet, const struct rider *rider,
                    double energy)
{
    return reaches_a_site(fleet, &rider->request.dest, rider->onward_kwh,
                          energy - rider->ride_kwh);
}

bool measure_ride(const struct fleet *fleet, struct rider *rider)
{
    rider->ride_kwh = kwh_of_ride(fleet, rider);
    rider->onward_kwh = kwh_to_first_site(fleet, &rider->request.dest);
    return carries(fleet, rider, fleet->electric->most_held);
}

bool is_short_ride(const struct fleet *fleet, uint32_t rider)
{
    const struct rider *found = &fleet->riders.items[rider];

    return found->ride_kwh + found->onward_kwh <
           fleet->electric->least_usable / 2;
}

bool is_out_of_range(const struct fleet *fleet, uint32_t rider)
{
    const struct electric *electric = fleet->electric;
    const struct rider *found = &fleet->riders.items[rider];
    const struct spot *origin = &found->request.origin;
    const double charged = electric->most_charged;

    if (isinf(charged) ||
        carries(fleet, found,
                charged - kwh_between(fleet, &site_at(fleet, 0)->spot, origin)))
        return false;
    return !carries(fleet, found,
                    charged - kwh_at_nearest(fleet, origin, true));
}

static bool is_low(const struct taxi *taxi, double energy)
{
    return energy <= taxi->fleet->settings.values[SETTING_CHARGE_AT] *
                             battery_of(taxi)->capacity +
                         KWH_ROUNDING;
}

static bool can_fetch(const struct taxi *taxi, double energy,
                      const struct spot *from, uint32_t rider)
{
    const struct fleet *fleet = taxi->fleet;
    const struct rider *found = &fleet->riders.items[rider];

    return !is_low(taxi, energy) &&
           carries(fleet, found,
                   energy - kwh_between(fleet, from, &found->request.origin));
}

static double energy_when_charged(const struct taxi *taxi)
{
    return taxi->fleet->settings.values[SETTING_CHARGE_TO] *
           battery_of(taxi)->capacity;
}

enum refusal check_range(const struct taxi *taxi, const struct stop stops[],
                         uint32_t count)
{
    const struct fleet *fleet = taxi->fleet;
    const struct battery *battery = battery_of(taxi);
    const struct stop *last = &stops[count - 1];

    if (battery->capacity == 0)
        return last->kind == STOP_CHARGE ? OUT_OF_RANGE : ACCEPTED;
    if (last->kind != STOP_CHARGE && is_low(taxi, battery->energy))
        return MUST_CHARGE;

    double energy = energy_after(taxi, stops, count);
    if (last->kind == STOP_CHARGE) {
        if (energy < -KWH_ROUNDING)
            return OUT_OF_RANGE;
        energy = energy_when_charged(taxi);
    } else if (!reaches_a_site(fleet, &last->at,
                               last->kind == STOP_DROPOFF
                                   ? fleet->riders.items[last->rider].onward_kwh
                                   : kwh_to_first_site(fleet, &last->at),
                               energy)) {
        return OUT_OF_RANGE;
    }
    if (taxi->booking == NO_INDEX || picks_up(stops, count, taxi->booking) ||
        can_fetch(taxi, energy, &last->at, taxi->booking))
        return ACCEPTED;
    return BOOKING_AT_RISK;
}

bool has_range_for(struct fleet *fleet, uint32_t taxi, uint32_t rider)
{
    const struct taxi *found = &fleet->taxis[taxi];
    const struct plan *plan = &found->plan;

    if (!has_battery(found))
        return true;
    if (is_available(found)) {
        const struct spot spot = fleet_position(fleet, taxi).spot;

        return can_fetch(found,
                         battery_of(found)->energy - kwh_so_far(found, &spot),
                         &spot, rider);
    }

    const double energy = is_away_charging(found)
                              ? energy_when_charged(found)
                              : energy_after(found, plan->stops + plan->next,
                                             plan->count - plan->next);
    return can_fetch(found, energy, &plan->stops[plan->count - 1].at, rider);
}

bool could_leave_for(const struct fleet *fleet, uint32_t taxi, uint32_t rider)
{
    const struct taxi *plugged = &fleet->taxis[taxi];

    return can_fetch(plugged, battery_of(plugged)->energy, &plugged->spot,
                     rider);
}

double fleet_charge(const struct fleet *fleet, uint32_t taxi)
{
    const struct battery *battery = &fleet->electric->batteries[taxi];

    return battery->capacity > 0 ? battery->energy / battery->capacity : NAN;
}

bool must_charge(const struct fleet *fleet, uint32_t taxi)
{
    const struct taxi *found = &fleet->taxis[taxi];

    return has_battery(found) && is_low(found, battery_of(found)->energy);
}
