/* From the command line to a clean demand. */
#include "config.h"

#include "cli/job.h"

#include "cli/complain.h"
#include "cli/convert.h"
#include "input/timezone.h"

struct city city_of(const struct arguments *arguments)
{
    const struct city city = {
        .shape = (enum city_shape)option_choice(arguments, OPT_CITY),
        .size = option_value(arguments, OPT_CITY_SIZE,
                             (struct domain){DISTANCE, 0, 200e3}),
        .rate = option_value(arguments, OPT_RATE,
                             (struct domain){NUMBER, ABOVE_ZERO, 1e9}),
        .length =
            option_value(arguments, OPT_LENGTH,
                         (struct domain){DURATION, ABOVE_ZERO, 3000.0 * DAY}),
        .seed = option_seed(arguments),
    };

    if (city.rate * city.length / HOUR > MOST_ROWS / 2.5)
        die_of_usage(
            arguments,
            "--rate and --length make more than the limit of %.0f trips",
            MOST_ROWS / 2.5);
    return city;
}

double longest_ride_of(const struct arguments *arguments)
{
    return option_value(arguments, OPT_MAX_RIDE,
                        (struct domain){DURATION, ABOVE_ZERO, INFINITY});
}

/* A choice for a file that is not there would go unused in silence. */
static void check_choices(const struct arguments *arguments)
{
    if (arguments->values[OPT_NO_SCATTER] && !arguments->values[OPT_ZONES])
        die_of_usage(arguments,
                     "--no-scatter needs the zones' places, in --zones");
    for (int role = 0; role < NAMED_ROLES; role++) {
        enum option_id file = OPT_TRAVEL_TIMES;

        if (!arguments->columns[role] && !arguments->units[role])
            continue;
        if (role < TRIP_ROLES && arguments->file_count == 0)
            die_of_usage(arguments, "the role %s needs a trip file",
                         role_names[role]);
        if (is_fleet_role(role))
            file = OPT_FLEET;
        if (is_site_role(role))
            file = OPT_CHARGERS;
        if (role == ROLE_ZONE_ID || role == ROLE_NAME)
            file = OPT_ZONES;
        if (role >= TRIP_ROLES && !arguments->values[file])
            die_of_usage(arguments, "the role %s needs --%s", role_names[role],
                         option_kind(file).name);
    }
}

struct table_options table_options_of(struct job *job)
{
    const struct arguments *arguments = job->arguments;
    struct table_options options = {
        .place_unit = arguments->place_unit,
        .time_format = arguments->values[OPT_TIME_FORMAT],
        .travel_is_given = arguments->values[OPT_TRAVEL_TIMES] ||
                           arguments->values[option_for(SETTING_SPEED)],
        .zones_are_points = arguments->values[OPT_NO_SCATTER] != NULL,
        .has_plugs = has_plugs(arguments),
        .progress = job->study.progress,
        .readings = &job->demand.readings,
    };

    check_choices(arguments);
    memcpy(options.units, arguments->units, sizeof options.units);
    memcpy(options.columns, arguments->columns, sizeof options.columns);
    if (arguments->values[OPT_DATE_ORDER])
        options.date_order =
            option_choice(arguments, OPT_DATE_ORDER) ? DAY_FIRST : MONTH_FIRST;
    if (arguments->values[OPT_DECIMAL])
        options.decimal_mark =
            option_choice(arguments, OPT_DECIMAL) ? ',' : '.';
    return options;
}

static void read_trips(struct job *job, const struct table_options *table)
{
    const struct arguments *arguments = job->arguments;
    const struct trip_options options = {
        .table = *table,
        .keep_ids =
            arguments->values[OPT_RIDERS] || arguments->values[OPT_EVENTS],
        .has_network = arguments->values[OPT_TRAVEL_TIMES] != NULL,
        .no_repair = arguments->values[OPT_NO_REPAIR] != NULL,
        .timezone = arguments->values[OPT_TIMEZONE],
    };

    if (options.timezone && !timezone_use(options.timezone))
        die_of_usage(
            arguments,
            "--timezone takes a name such as America/New_York, from the "
            "package tzdata, not '%s'",
            options.timezone);
    for (enum option_id id = OPT_CITY;
         id <= OPT_LENGTH && arguments->file_count > 0; id++)
        if (arguments->values[id])
            die_of_usage(
                arguments,
                "--%s shapes the built-in city, which a trip file replaces",
                option_kind(id).name);
    if (arguments->file_count > 0) {
        demand_read(&job->demand, arguments->files, arguments->file_count,
                    &options, &job->failure);
        job_check(job);
        return;
    }

    const struct city city = city_of(arguments);
    city_fill(&city, &job->demand);
    if (job->demand.count == 0)
        die_of_usage(
            arguments,
            "the built-in city made no request; raise --rate or --length");
}

void load_trips(struct job *job, const struct table_options *table)
{
    const double longest_ride = longest_ride_of(job->arguments);

    read_trips(job, table);
    demand_clean(&job->demand, longest_ride, &job->failure);
    job_check(job);
}
