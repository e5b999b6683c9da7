/* Charging between daily shifts, each taxi on a plug of its own. */
#include "config.h"

#include "fleet/electric.h"

static double shift_length(const struct taxi *taxi)
{
    const struct shift *shift = &taxi->fleet->roster->shifts[taxi->index];

    return shift->end - shift->start;
}

double kwh_from_rest(const struct taxi *taxi)
{
    const struct fleet *fleet = taxi->fleet;
    const double *values = fleet->settings.values;

    if (!charges_off_duty(taxi) || !isnan(values[SETTING_START_CHARGE]))
        return 0;

    const struct battery *battery = battery_of(taxi);
    const double length = shift_length(taxi);
    if (!isnan(fleet->roster->shifts[taxi->index].charge) ||
        taxi->shift_end - length < fleet->scenario->period.start)
        return 0;
    return clamp(
        values[SETTING_CHARGE_TO] * battery->capacity - battery->energy, 0,
        slowest_kw(*battery, values[SETTING_OFF_DUTY_POWER]) * (DAY - length) /
            HOUR);
}

/*
 * A taxi that was resting as the run started had all of that rest's charge. So
 * has one that is resting whole days later, but not one that is then at work.
 */
static bool rest_repays(const struct taxi *taxi)
{
    const struct period *period = &taxi->fleet->scenario->period;
    const double days =
        ceil(larger(period_closes(period) - period_opens(period), 1) / DAY);

    return taxi->shift_end <= period->start + days * DAY &&
           taxi->shift_end - shift_length(taxi) <= period_closes(period);
}

void charge_off_duty(struct taxi *taxi, double next_shift)
{
    struct fleet *fleet = taxi->fleet;
    struct electric *electric = fleet->electric;
    const struct battery *battery = battery_of(taxi);
    const double before = battery->energy;

    electric->visits[taxi->index].kwh = 0;
    charge_until(taxi, &electric->books.off_duty,
                 smaller(period_closes(&fleet->scenario->period), next_shift));

    const double at_close = battery->energy;
    charge_until(taxi, &electric->books.off_duty, next_shift);
    if (rest_repays(taxi))
        electric->books.overnight += battery->energy - at_close;
    /* Its state stays as it is, so this is no news to the rules. */
    if (battery->energy > before)
        ledger_change(&fleet->ledger,
                      &(struct state_change){
                          .time = fleet_now(fleet),
                          .taxi = taxi->index + 1,
                          .before = TAXI_OFF,
                          .state = TAXI_OFF,
                          .spot = taxi->spot,
                          .kwh_charged = electric->visits[taxi->index].kwh,
                          .charge = battery->energy / battery->capacity});
}
