/* Measures each drive when it ends, since a taxi can be turned on the way. */
#include "config.h"

#include "fleet/fleet.h"

#include "fleet/distance.h"

double odometer_read(const struct taxi *taxi)
{
    const struct fleet *fleet = taxi->fleet;
    const struct travel *travel = &fleet->travel;
    const struct odometer *odometer = &taxi->odometer;

    if (!state_kinds[taxi->state].drives)
        return 0;

    const double modelled =
        street_metres(travel, &fleet->settings,
                      travel->model->drive(travel, &odometer->from, &taxi->spot,
                                           travel->usual_speed));
    if (odometer->recorded_trip == NO_INDEX)
        return modelled;
    return ride_metres(fleet->scenario,
                       &fleet->scenario->demand->trips[odometer->recorded_trip],
                       modelled);
}

/* A drive to a plug on a day that is left out serves the days that count. */
static bool empty_drive_counts(const struct taxi *taxi)
{
    const struct ledger *ledger = &taxi->fleet->ledger;
    const double now = ts_now(taxi->fleet->sim);

    return now >= counting_starts(ledger) &&
           (taxi->state == TAXI_TO_CHARGER ||
            weekday_counts(&ledger->scenario->period, now));
}

void odometer_reset(struct taxi *taxi, const struct request *request)
{
    const struct fleet *fleet = taxi->fleet;
    const bool is_recorded =
        request && taxi->state == TAXI_OCCUPIED && !fleet->models_rides;

    taxi->odometer = (struct odometer){
        .from = taxi->spot,
        .recorded_trip = is_recorded ? request->trip : NO_INDEX,
        .counts = request ? request->counts : empty_drive_counts(taxi)};
}
