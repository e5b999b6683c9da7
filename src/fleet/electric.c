/* Sets up the batteries and sites of a run, and takes them down. */
#include "config.h"

#include "fleet/electric.h"

#include "base/memory.h"

#include <stdlib.h>

/* Irrational steps spread any number of taxis evenly, whatever comes first. */
static double usual_charge(const struct fleet *fleet, uint32_t taxi,
                           double first)
{
    const struct settings *settings = &fleet->settings;
    const double charge =
        charge_along(settings, STARTING_SPAN * fmod(first + taxi * sqrt(2), 1));
    const double mean = charge_along(settings, STARTING_SPAN / 2);
    const double wanted = start_charge_of(settings);
    const double top = larger(settings->values[SETTING_CHARGE_TO], wanted);

    /* Either what they hold shrinks to give that mean, or what they lack. */
    return wanted <= mean
               ? charge * (wanted / mean)
               : top - (top - charge) * (top - wanted) / (top - mean);
}

static struct battery first_battery(const struct fleet *fleet, uint32_t taxi,
                                    double usual)
{
    const struct shift shift = fleet->roster ? fleet->roster->shifts[taxi]
                                             : open_shift((struct place){0});
    const double capacity = isnan(shift.battery)
                                ? fleet->settings.values[SETTING_BATTERY]
                                : shift.battery;

    if (isnan(capacity))
        return (struct battery){0};
    if (!isnan(shift.charge))
        return (struct battery){capacity, shift.charge * capacity};

    const double energy = enough_to_reach_a_site(
        fleet, &fleet->taxis[taxi].spot, usual * capacity);
    return (struct battery){capacity, smaller(energy, capacity)};
}

static void fit_batteries(const struct fleet *fleet, struct electric *electric)
{
    const double target = fleet->settings.values[SETTING_CHARGE_TO];
    const double threshold = fleet->settings.values[SETTING_CHARGE_AT];
    ts_rng rng;

    ts_rng_seed(&rng, fleet->settings.seed, stream_of(DRAW_CHARGE, 0, 0));

    const double first = ts_uniform(&rng);
    electric->batteries =
        allocate(fleet->taxi_count, sizeof *electric->batteries);
    electric->visits = allocate(fleet->taxi_count, sizeof *electric->visits);
    for (uint32_t i = 0; i < fleet->taxi_count; i++) {
        electric->batteries[i] =
            first_battery(fleet, i, usual_charge(fleet, i, first));
        electric->batteries[i].energy += kwh_from_rest(&fleet->taxis[i]);

        const struct battery battery = electric->batteries[i];
        const double charged =
            battery.capacity > 0 ? target * battery.capacity : INFINITY;

        if (battery.capacity > 0)
            electric->least_usable =
                smaller(electric->least_usable, threshold * battery.capacity);
        electric->books.capacity += battery.capacity;
        electric->books.stored += battery.energy;
        electric->most_charged = larger(electric->most_charged, charged);
        electric->most_held =
            larger(electric->most_held, larger(charged, battery.energy));
    }
}

static void open_sites(const struct fleet *fleet, struct electric *electric)
{
    struct site *sites = sites_for(&fleet->scenario->sites, &fleet->settings,
                                   &electric->site_count);
    double plugs = 0;
    double kw = 0;

    electric->chargers =
        allocate(electric->site_count, sizeof *electric->chargers);
    electric->uses = allocate(electric->site_count, sizeof *electric->uses);
    locator_init(&electric->site_index, &fleet->travel);
    for (uint32_t i = 0; i < electric->site_count; i++) {
        electric->uses[i].site = sites[i];
        electric->chargers[i].plugs =
            ts_resource_new(fleet->sim, sites[i].plugs);
        plugs += sites[i].plugs;
        kw += sites[i].plugs * sites[i].kw;
        electric->most_kw = larger(electric->most_kw, sites[i].kw);
        locator_add(&electric->site_index, sites[i].spot, i, i);
    }
    electric->total_kw = kw;
    electric->mean_kw = kw / plugs;
    if (fleet->scenario->period.warmup > 0)
        electric->kw_to_start = smaller(
            fleet->scenario->sites.metres_an_hour *
                fleet->settings.values[SETTING_SCALE] * electric->kwh_a_metre,
            kw);
    free(sites);
}

/*
 * A long charge takes more than the warm-up to get going, so as many taxis as
 * put back what the fleet is using start at the plugs.
 */
bool starts_by_charging(struct fleet *fleet, uint32_t taxi)
{
    struct electric *electric = fleet->electric;
    const double *values = fleet->settings.values;
    const double capacity = electric->batteries[taxi].capacity;
    const struct battery low = {capacity, values[SETTING_CHARGE_AT] * capacity};

    if (electric->kw_to_start <= 0 || capacity == 0 ||
        fleet_charge(fleet, taxi) >= values[SETTING_CHARGE_TO] ||
        fleet_now(fleet) > fleet->scenario->period.start ||
        charges_off_duty(&fleet->taxis[taxi]) ||
        (fleet->roster && !isnan(fleet->roster->shifts[taxi].charge)))
        return false;

    const double kw =
        (values[SETTING_CHARGE_TO] * capacity - low.energy) * HOUR /
        charging_seconds(low, electric->mean_kw, values[SETTING_CHARGE_TO]);
    const bool is_wanted = electric->kw_to_start >= kw / 2;
    electric->kw_to_start -= kw;
    return is_wanted;
}

void electric_begin(struct fleet *fleet)
{
    struct electric *electric = allocate(1, sizeof *electric);

    fleet->electric = electric;
    electric->kwh_a_metre = fleet->settings.values[SETTING_CONSUMPTION] / 1e5;
    electric->least_usable = INFINITY;
    electric->books.ledger = &fleet->ledger;
    electric->books.off_duty.site.kw =
        fleet->settings.values[SETTING_OFF_DUTY_POWER];
    open_sites(fleet, electric);
    fit_batteries(fleet, electric);
    books_draw(&electric->books, 0, 0); /* so that observers see the start */
    fleet->has_restrictions = true;
}

/*
 * What the plugs can put back while the service is closed: no more than the
 * batteries lack, and each no faster than its slowest step.
 */
static double kwh_overnight(const struct fleet *fleet)
{
    const struct electric *electric = fleet->electric;
    const double *values = fleet->settings.values;
    const double lack = values[SETTING_CHARGE_TO] * electric->books.capacity -
                        electric->books.at_last_request;
    double kw = 0;

    if (!(values[SETTING_CLOSED_FOR] > 0 && lack > 0))
        return 0;
    for (uint32_t i = 0; i < fleet->taxi_count; i++)
        kw += slowest_kw(electric->batteries[i], electric->mean_kw);
    return smaller(lack, smaller(kw, electric->total_kw) *
                             values[SETTING_CLOSED_FOR] / HOUR);
}

static double count_stranded(const struct fleet *fleet)
{
    double stranded = 0;

    for (uint32_t i = 0; i < fleet->taxi_count; i++)
        stranded += is_stranded(&fleet->taxis[i]);
    return stranded;
}

void electric_end(struct fleet *fleet, double metrics[])
{
    struct electric *electric = fleet->electric;

    electric->books.overnight += kwh_overnight(fleet);
    books_close(&electric->books, electric->uses, electric->site_count,
                metrics);
    metrics[METRIC_STRANDED] = count_stranded(fleet);
    locator_free(&electric->site_index);
    free(electric->batteries);
    free(electric->visits);
    free(electric->chargers);
    free(electric->uses);
    free(electric);
}
