#include "config.h"

#include "output/shifts.h"

#include "base/memory.h"
#include "output/promise.h"

#include <stdlib.h>

char *plan_failure(const struct shift_plan *plan)
{
    char *target = name_target(&plan->flat);
    char *text =
        format_text("None of %s picks up %s. The last reaches %s%s",
                    say_many((double)plan->plans_tried, "plan").text, target,
                    say_estimate(METRIC_SERVICE_LEVEL, plan->final.level).text,
                    judges_groups(&plan->flat) ? " at worst" : "");

    free(target);
    return text;
}

static struct words say_against_flat(const struct shift_plan *plan)
{
    const double saving = plan_saving(plan);

    if (saving == 0)
        return say("the same as");
    return say("%s %s than", say_percent(fabs(saving)).text,
               saving > 0 ? "less" : "more");
}

static bool is_flat_on_petrol(const struct shift_plan *plan)
{
    return is_electric(&plan->detail.variant) &&
           !is_electric(&plan->flat.detail.variant);
}

static const char *remark_on_flat(const struct shift_plan *plan)
{
    if (is_flat_on_petrol(plan))
        return " on petrol, as the plugs can serve no such fleet";
    return plan->flat.detail.variant.values[SETTING_CLOSED_FOR] > 0
               ? " and free to charge in the rest"
               : "";
}

static const char *remark_on_saving(const struct shift_plan *plan)
{
    if (is_flat_on_petrol(plan))
        return "";
    if (plan_saving(plan) < 0)
        return ", so keep that, or allow other --shift-length values";
    return plan->final.taxis < plan->flat.final.taxis
               ? ", partly since each shift starts among its riders"
               : "";
}

char *plan_verdict(const struct findings *findings)
{
    const struct shift_plan *plan = findings->plan;
    char *target = name_target(&plan->flat);
    char *verdict = format_text(
        "A daily plan of %s%s%s, with %s and at most %s on duty, picks up "
        "%s%s. "
        "That is %s the %s of a flat fleet of %s, on duty for %s a day%s%s",
        say_many(hours_a_day(&plan->timetable), "taxi-hour").text,
        plan->weekdays == EVERY_WEEKDAY ? "" : " on ",
        plan->weekdays == EVERY_WEEKDAY ? ""
                                        : say_weekdays(plan->weekdays).text,
        say_many(shifts_a_day(&plan->timetable), "shift").text,
        say_many(plan->final.taxis, "taxi").text, target,
        say_but_wheelchairs(findings, 0).text, say_against_flat(plan).text,
        say_many(flat_hours_a_day(plan), "taxi-hour").text,
        say_count(plan->flat.final.taxis).text,
        say_many(open_hours(plan), "hour").text, remark_on_flat(plan),
        remark_on_saving(plan));

    free(target);
    return verdict;
}

void describe_plan(struct record *notes, const struct shift_plan *plan)
{
    const struct timetable *timetable = &plan->timetable;
    const unsigned closed = plan->scenario.period.weekdays & ~plan->weekdays;

    for (size_t i = 0; i < timetable->length_count; i++)
        record_clause(notes, "Shifts", "%s of %s",
                      say_count(shifts_of_length(timetable, i)).text,
                      say_duration(timetable->lengths[i]).text);
    record_clause(notes, "Shifts", "each starts where that hour's riders do");
    if (closed)
        record_clause(notes, "Shifts", "none for %s, with no requests",
                      say_weekdays(closed).text);
    record_clause(notes, "Shifts", "they reach %s%s, on fresh seeds",
                  say_estimate(METRIC_SERVICE_LEVEL, plan->final.level).text,
                  judges_groups(&plan->flat) ? " at worst" : " overall");
}

void record_plan(struct record *record, const struct shift_plan *plan)
{
    const struct timetable *timetable = &plan->timetable;
    char *lengths = NULL;

    for (size_t i = 0; i < timetable->length_count; i++)
        append_text(&lengths, "%s%.12g", i ? " " : "", timetable->lengths[i]);
    record_truth(record, "reached", plan->reached);
    record_number(record, "taxi_hours_a_day", hours_a_day(timetable));
    record_number(record, "shifts_a_day", shifts_a_day(timetable));
    record_text(record, "shift_lengths_s", lengths);
    record_text(record, "shift_days", say_weekdays(plan->weekdays).text);
    record_number(record, "flat_taxis", plan->flat.final.taxis);
    record_number(record, "flat_taxi_hours_a_day", flat_hours_a_day(plan));
    record_number(record, "saving", plan_saving(plan));
    record_truth(record, "every_hour", true);
    record_truth(record, "every_day", plan->flat.strictness.every_day);
    record_truth(record, "every_zone", plan->flat.strictness.every_zone);
    record_estimate(record, METRIC_SERVICE_LEVEL, "_worst_hour",
                    worst_group(&plan->detail.breakdown, BY_HOUR), true);
    record_estimate(record, METRIC_SERVICE_LEVEL, "_worst_group",
                    plan->final.level, true);
    free(lengths);
}

double requests_in_hour(const struct shift_plan *plan, size_t hour)
{
    struct period served = plan->scenario.period;
    const struct period *period = &served;
    const double first =
        midnight_before(period_opens(period)) + (double)hour * HOUR;
    double days = 0;

    served.weekdays = plan->weekdays;
    for (size_t day = 0; day < count_groups(&plan->scenario.grouping, BY_DAY);
         day++) {
        const double start = first + (double)day * DAY;

        days +=
            seconds_on_weekdays(period, larger(start, period_opens(period)),
                                smaller(start + HOUR, period_closes(period))) /
            HOUR;
    }
    return means_by(&plan->detail.breakdown, BY_HOUR)[hour].requests /
           larger(days, 1);
}

double most_requests_an_hour(const struct shift_plan *plan)
{
    double most = 0;

    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        most = larger(most, requests_in_hour(plan, hour));
    return most;
}

static bool is_thin(const struct shift_plan *plan, size_t hour)
{
    const double requests =
        means_by(&plan->detail.breakdown, BY_HOUR)[hour].requests;

    return requests > 0 && requests < FEWEST_TO_JUDGE;
}

static size_t say_header(const struct timetable *timetable,
                         struct words cells[])
{
    size_t count = 0;

    cells[count++] = say("hour");
    cells[count++] = say("requests");
    for (size_t i = 0; i < timetable->length_count; i++)
        cells[count++] = timetable->length_count == 1
                             ? say("starts")
                             : say("start %g h", timetable->lengths[i] / HOUR);
    cells[count++] = say("on duty");
    cells[count++] = say("on time");
    return count;
}

static size_t say_hour(const struct shift_plan *plan, size_t hour,
                       struct words cells[])
{
    const struct timetable *timetable = &plan->timetable;
    const struct service *hours = means_by(&plan->detail.breakdown, BY_HOUR);
    const struct words level = say_percent(level_of_service(&hours[hour]));
    size_t count = 0;

    if (hours[hour].requests == 0 && on_duty_in(timetable, hour) == 0)
        return 0;
    cells[count++] = say_clock((double)hour * HOUR);
    cells[count++] = say_count(requests_in_hour(plan, hour));
    for (size_t i = 0; i < timetable->length_count; i++)
        cells[count++] = say_count(timetable->starts[i][hour]);
    cells[count++] = say_count(on_duty_in(timetable, hour));
    cells[count++] = is_thin(plan, hour) ? say("(%s)", level.text) : level;
    return count;
}

size_t plan_row(const struct shift_plan *plan, size_t row,
                struct words cells[MOST_PLAN_COLUMNS])
{
    return row == 0 ? say_header(&plan->timetable, cells)
                    : say_hour(plan, row - 1, cells);
}

char *plan_table_key(const struct shift_plan *plan)
{
    const struct period *period = &plan->scenario.period;
    char *key = NULL;
    bool has_thin_hours = false;

    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        has_thin_hours |= is_thin(plan, hour);
    if (period_closes(period) - period_opens(period) > DAY)
        append_text(&key, "Requests are a mean day's.");
    if (has_thin_hours)
        append_text(&key, "%sHours in brackets are too thin to judge.",
                    key ? " " : "");
    return key;
}
