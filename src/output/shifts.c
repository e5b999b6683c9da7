#include "config.h"

#include "output/shifts.h"

#include "base/memory.h"
#include "output/escape.h"
#include "output/verdict.h"

#include <stdlib.h>

char *plan_verdict(const struct shift_plan *plan)
{
    char *target = name_target(&plan->flat);
    char *verdict =
        plan->reached
            ? format_text(
                  "A daily plan of %s, with %s and at most %s on duty, picks "
                  "up %s",
                  say_many(hours_a_day(&plan->timetable), "taxi-hour").text,
                  say_many(shifts_a_day(&plan->timetable), "shift").text,
                  say_many(plan->final.taxis, "taxi").text, target)
            : format_text(
                  "None of %s picks up %s. The last reaches %s at worst",
                  say_many((double)plan->plans_tried, "plan").text, target,
                  say_estimate(METRIC_SERVICE_LEVEL, plan->final.level).text);

    free(target);
    return verdict;
}

char *plan_against_flat(const struct shift_plan *plan)
{
    const double saving = plan_saving(plan);

    return format_text(
        "That is %s %s than the %s of a flat fleet of %s, on duty for %s a "
        "day%s",
        say_percent(fabs(saving)).text, saving >= 0 ? "less" : "more",
        say_many(flat_hours_a_day(plan), "taxi-hour").text,
        say_count(plan->flat.final.taxis).text,
        say_many(open_hours(plan), "hour").text,
        saving < 0 ? ", so keep that, or allow other --shift-length values"
                   : "");
}

void describe_plan(struct record *notes, const struct shift_plan *plan)
{
    const struct timetable *timetable = &plan->timetable;

    for (size_t i = 0; i < timetable->length_count; i++)
        record_clause(notes, "Shifts", "%s of %s",
                      say_count(shifts_of_length(timetable, i)).text,
                      say_duration(timetable->lengths[i]).text);
    record_clause(notes, "Shifts", "each starts where that hour's riders do");
    record_clause(notes, "Shifts", "they reach %s at worst, on fresh seeds",
                  say_estimate(METRIC_SERVICE_LEVEL, plan->final.level).text);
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
    const struct period *period = &plan->scenario.period;
    const double first =
        midnight_before(period_opens(period)) + (double)hour * HOUR;
    double days = 0;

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
    size_t count = 0;

    cells[count++] = say_clock((double)hour * HOUR);
    cells[count++] = say_count(round(requests_in_hour(plan, hour)));
    for (size_t i = 0; i < timetable->length_count; i++)
        cells[count++] = say_count(timetable->starts[i][hour]);
    cells[count++] = say_count(on_duty_in(timetable, hour));
    cells[count++] = say_percent(level_of_service(&hours[hour]));
    return count;
}

size_t plan_row(const struct shift_plan *plan, size_t row,
                struct words cells[MOST_PLAN_COLUMNS])
{
    return row == 0 ? say_header(&plan->timetable, cells)
                    : say_hour(plan, row - 1, cells);
}

static struct words say_time_of_day(double time)
{
    const long seconds = lround(time) % MINUTE;

    return seconds ? say("%s:%02ld", say_clock(time).text, seconds)
                   : say_clock(time);
}

void put_fleet_file(FILE *out, const struct shift_plan *plan)
{
    const struct demand *demand = plan->scenario.demand;
    const struct roster *roster = &plan->rosters[plan->chosen];

    fprintf(out, "shift_start,shift_end,%s\n", place_columns(demand));
    for (const struct shift *shift = roster->shifts;
         shift < roster->shifts + roster->count; shift++) {
        const struct place place = shift->place;

        fprintf(out, "%s,%s,", say_time_of_day(shift->start).text,
                say_time_of_day(shift->end).text);
        if (demand->place_kind == ZONE_IDS)
            put_csv(out, demand->zones.items[place.x].name);
        else if (demand->place_kind == LAT_LON)
            fprintf(out, "%.7f,%.7f", place.y / demand->steps_per_unit,
                    place.x / demand->steps_per_unit);
        else /* three decimals could be read as thousands */
            fprintf(out, "%.4f,%.4f", place.x / demand->steps_per_unit,
                    place.y / demand->steps_per_unit);
        putc('\n', out);
    }
}
