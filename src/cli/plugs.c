/* Checks that batteries and plugs come together, and finds the sites. */
#include "config.h"

#include "cli/job.h"

#include "cli/complain.h"

/* Of a battery. With less between the limits, a charge would gain nothing. */
#define LEAST_SPAN 1e-4
#define GIVE_PLUGS "give --plugs N or --chargers FILE"

void check_electric_options(const struct job *job)
{
    const struct arguments *arguments = job->arguments;
    const struct setting_list *lows = &job->grid.lists[SETTING_CHARGE_AT];
    const struct setting_list *highs = &job->grid.lists[SETTING_CHARGE_TO];

    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        if (setting_kinds[setting].is_electric &&
            arguments->values[option_for(setting)] && !has_plugs(arguments))
            die_of_usage(
                arguments,
                "--%s is for taxis that have somewhere to charge; " GIVE_PLUGS,
                setting_kinds[setting].option);
    if (has_plugs(arguments) && arguments->fleet_count == 0 &&
        !arguments->values[option_for(SETTING_BATTERY)])
        die_of_usage(arguments, "plugs need taxis with batteries; give "
                                "--battery, such as 60kWh");

    double low = 0;
    double high = 1;
    for (size_t i = 0; i < lows->count; i++)
        low = larger(lows->values[i], low);
    for (size_t i = 0; i < highs->count; i++)
        high = smaller(highs->values[i], high);
    if (low + LEAST_SPAN > high)
        die_of_usage(arguments,
                     "--charge-at %g%% must be below --charge-to %g%%",
                     100 * low, 100 * high);
}

static void check_rosters(const struct job *job)
{
    const struct arguments *arguments = job->arguments;
    bool has_any = arguments->values[option_for(SETTING_BATTERY)] != NULL;

    for (size_t i = 0; i < arguments->fleet_count; i++) {
        if (!has_batteries(&job->rosters[i]))
            continue;
        if (!has_plugs(arguments))
            die_of_usage(arguments,
                         "the taxis in %s have batteries, and nowhere to "
                         "charge; " GIVE_PLUGS,
                         arguments->fleets[i]);
        has_any = true;
    }
    if (has_plugs(arguments) && !has_any)
        die_of_usage(arguments,
                     "plugs need taxis with batteries; give --battery, or the "
                     "column battery_kwh in the fleet file");
}

/* Taxis with daily shifts rest between them; others, after the period. */
static void check_rest(const struct job *job)
{
    const char *const *values = job->arguments->values;
    const bool has_shifts = works_daily_shifts(job);

    if (has_shifts && values[option_for(SETTING_CLOSED_FOR)])
        die_of_usage(job->arguments,
                     "--closed-for is for taxis with no daily shifts; to "
                     "charge between shifts, give --off-duty-power, such as "
                     "7kW");
    if (!has_shifts && values[option_for(SETTING_OFF_DUTY_POWER)])
        die_of_usage(job->arguments,
                     "--off-duty-power is for daily shifts, from --fleet or "
                     "the command shifts; taxis with none can use the plugs "
                     "at night, and in --closed-for");
}

/* The file's own power stands, so the setting may be left with no plug. */
static void settle_plug_power(struct job *job, const char *path)
{
    struct setting_list *powers = &job->grid.lists[SETTING_PLUG_POWER];

    for (size_t i = 0; i < job->stations.count; i++)
        if (isnan(job->stations.items[i].kw))
            return;
    refuse_futile_list(job, SETTING_PLUG_POWER, path);
    powers->values[0] = NAN;
}

static void load_stations(struct job *job, const struct table_options *table)
{
    const char *path = job->arguments->values[OPT_CHARGERS];

    stations_read(&job->stations, path, &job->demand, table, &job->failure);
    job_check(job);
    if (job->stations.count == 0)
        die_of_usage(job->arguments,
                     "%s has no plugs, so the taxis have nowhere to charge",
                     path);
    job->grid.lists[SETTING_PLUGS].values[0] = job->stations.plugs;
    settle_plug_power(job, path);
}

void load_sites(struct job *job, const struct table_options *table)
{
    struct scenario *scenario = &job->scenario;

    check_rosters(job);
    if (!has_plugs(job->arguments))
        return;
    check_rest(job);
    if (!scenario->streets.are_mapped && isnan(scenario->streets.speed))
        record_failure(&job->failure,
                       "batteries need the lengths of drives, and nothing says "
                       "how far apart these places are; give their positions "
                       "with --zones, or the trips a distance column");
    job_check(job);
    if (job->arguments->values[OPT_CHARGERS])
        load_stations(job, table);
    scenario->sites = map_sites(scenario, &job->stations);
}
