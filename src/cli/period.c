/* From the command line to the period of a study. */
#include "config.h"

#include "cli/job.h"

#include "base/order.h"
#include "cli/complain.h"
#include "cli/convert.h"
#include "input/weekdays.h"

/* A publisher's month may begin with a few rows from the evening before. */
static bool starts_with_strays(const struct demand *demand)
{
    const double first = demand->trips[0].time;
    const double days = (demand->trips[demand->count - 1].time - first) / DAY;
    const size_t strays = demand_find(demand, midnight_before(first) + DAY);

    return 10 * (double)strays * days < (double)demand->count && days > 1;
}

/* A time of day is on the first day, or else the next to follow `after`. */
static double option_time(const struct job *job, enum option_id id,
                          double otherwise, double after)
{
    const char *text = job->arguments->values[id];
    const struct demand *demand = &job->demand;
    struct dialect dialect = {.decimal_mark = '.',
                              .date_order = demand->date_order};

    if (!text)
        return otherwise;

    struct moment moment = parse_moment(cell_of(text), &dialect);
    if (isnan(moment.seconds))
        moment = (struct moment){
            .seconds = parse_duration(cell_of(text), 1, &dialect)};
    if (isnan(moment.seconds) || dialect.unsure_of_date ||
        (moment.kind == CALENDAR_TIME && demand->clock != CALENDAR_TIME))
        die_of_usage(
            job->arguments,
            "--%s takes a time on the trips' clock, such as %s, not '%s'",
            option_kind(id).name,
            demand->clock == CALENDAR_TIME
                ? "2020-10-05, '2020-10-05 08:00' or 08:00"
                : "3600, 8h or 08:00",
            text);
    /* On a calendar, a plain duration counts from the first request. */
    if (moment.kind == PLAIN_SECONDS && demand->clock == CALENDAR_TIME)
        return demand->trips[0].time + moment.seconds;

    double time = demand_time(demand, moment);
    if (moment.kind == TIME_OF_DAY && time <= after)
        time += DAY * (floor((after - time) / DAY) + 1);
    return time;
}

static unsigned weekdays_of(const struct job *job)
{
    const char *text = job->arguments->values[OPT_DAYS];
    const unsigned weekdays =
        text ? parse_weekdays(cell_of(text)) : EVERY_WEEKDAY;

    if (weekdays == 0)
        die_of_usage(job->arguments,
                     "--days takes days of the week, such as mon-fri or "
                     "sat,sun, not '%s'",
                     text);
    if (text && job->demand.clock != CALENDAR_TIME)
        die_of_usage(job->arguments,
                     "--days needs trips with dates, and these have none");
    return weekdays;
}

double warmup_of(const struct arguments *arguments)
{
    if (cell_is(cell_of(option_text(arguments, OPT_WARMUP)), "auto"))
        return NAN;
    return option_value(arguments, OPT_WARMUP,
                        (struct domain){DURATION, 0, 1e11});
}

void choose_period(struct job *job, double warmup)
{
    const struct demand *demand = &job->demand;
    const double too_early =
        starts_with_strays(demand) ? demand->trips[0].time - HOUR : -INFINITY;
    const double from = option_time(job, OPT_FROM, -INFINITY, too_early);
    const struct period_choice choice = {
        .from = from,
        .to = option_time(job, OPT_TO, INFINITY, larger(from, too_early)),
        .warmup = warmup,
        .weekdays = weekdays_of(job),
        .spreads = !job->arguments->values[OPT_NO_SPREAD],
    };

    if (choice.to <= choice.from)
        die_of_usage(job->arguments, "--to must be later than --from");
    job->scenario.period = period_of(demand, choice);
    if (job->scenario.period.count == 0)
        record_failure(
            &job->failure,
            "no request is left after --from, --to, --days and --warmup; the "
            "trips run from %s to %s",
            say_moment(demand, demand->trips[0].time).text,
            say_moment(demand, demand->trips[demand->count - 1].time).text);
    job_check(job);
}
