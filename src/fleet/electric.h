/* The state of an electric run. A run with no batteries has none of it. */
#ifndef FLEET_ELECTRIC_H
#define FLEET_ELECTRIC_H

#include "fleet/battery.h"
#include "fleet/energy.h"
#include "fleet/fleet.h"

#define KWH_ROUNDING 1e-9

/* A site at work. Its visitors are on their way, in the queue or plugged in. */
struct charger {
    ts_resource *plugs;
    uint32_t visitors;
    double seconds_to_come; /* of charging, by those not yet plugged in */
    uint32_t plugged;
    double sum_of_ends; /* of the charges under way */
};

/* A taxi's latest trip to a charger, or rest at its own plug. */
struct visit {
    double seconds; /* at the plug, if nothing cuts it short */
    double ends;    /* as expected */
    double kwh;     /* that counts, and that the ledger has yet to hear of */
};

struct electric {
    struct battery *batteries; /* by taxi */
    struct visit *visits;
    double kwh_a_metre;
    double most_charged, most_held; /* kWh: after any charge, and at any time */
    double least_usable;            /* kWh: of any taxi that takes riders */

    struct charger *chargers; /* by site */
    struct site_use *uses;
    size_t site_count;
    struct locator site_index;
    double most_kw, mean_kw, total_kw; /* of the plugs */

    double kw_to_start; /* of charging, that has yet to be set going */

    struct energy_books books;
};

static inline struct battery *battery_of(const struct taxi *taxi)
{
    return &taxi->fleet->electric->batteries[taxi->index];
}

static inline bool has_battery(const struct taxi *taxi)
{
    return taxi->fleet->electric && battery_of(taxi)->capacity > 0;
}

static inline bool charges_off_duty(const struct taxi *taxi)
{
    const struct fleet *fleet = taxi->fleet;

    return fleet->settings.values[SETTING_OFF_DUTY_POWER] > 0 &&
           has_battery(taxi) && fleet->roster &&
           is_daily(&fleet->roster->shifts[taxi->index]);
}

static inline const struct site *site_at(const struct fleet *fleet,
                                         uint32_t site)
{
    return &fleet->electric->uses[site].site;
}

/* electric.c: each after the ledger has done the like. */
void electric_begin(struct fleet *fleet);
void electric_end(struct fleet *fleet, double metrics[]);

/* range.c */
/* Takes the drive that has just ended out of the battery. */
void draw_energy(const struct taxi *taxi, struct state_change *change);
/* What it will hold once it has reached the last of these stops. */
double energy_after(const struct taxi *taxi, const struct stop stops[],
                    uint32_t count);
enum refusal check_range(const struct taxi *taxi, const struct stop stops[],
                         uint32_t count);
/* That energy; or, if it falls short, what it takes. */
double enough_to_reach_a_site(const struct fleet *fleet,
                              const struct spot *spot, double energy);
bool is_stranded(const struct taxi *taxi); /* it can reach no site */
/* Fills in a rider's energies. False if no taxi can ever hold that much. */
bool measure_ride(const struct fleet *fleet, struct rider *rider);

/* charger.c */
/* For a taxi that is about to set off for a site. */
void expect_visitor(const struct taxi *taxi, const struct stop *stop);
/* When a visit is expected to end, be it under way or only proposed. */
double visit_ends(const struct taxi *taxi, const struct stop *stop);
/* By the taxi's own process, once it has arrived. */
void visit_charger(struct taxi *taxi);
/* Likewise: up to --charge-to, unless that time or a rule comes first. */
void charge_until(struct taxi *taxi, struct site_use *use, double limit);

/* rest.c */
/* What the rest before its first shift has put into its battery. */
double kwh_from_rest(const struct taxi *taxi);
void charge_off_duty(struct taxi *taxi, double next_shift);

#endif
