#include "config.h"

#include "output/notes.h"

#include "base/memory.h"
#include "output/bound.h"
#include "output/cautions.h"
#include "output/energy.h"
#include "output/promise.h"
#include "output/shifts.h"
#include "output/verdict.h"

#include <stdlib.h>

enum { WORST_PLACES = 3 };

static void describe_worst(struct record *notes, const struct detail *detail)
{
    const struct breakdown *breakdown = &detail->breakdown;
    const struct demand *demand = breakdown->scenario->demand;
    const struct service *hour = worst_of(breakdown, BY_HOUR);
    const struct service *day = worst_of(breakdown, BY_DAY);

    if (hour)
        record_clause(notes, "Worst", "hour %02d:00 (%s on time)",
                      (int)(hour - means_by(breakdown, BY_HOUR)),
                      say_percent(level_of_service(hour)).text);
    if (day) {
        const size_t number = breakdown->scenario->grouping.first_day +
                              (size_t)(day - means_by(breakdown, BY_DAY));

        record_clause(notes, "Worst", "%s%s (%s)",
                      demand->clock == CALENDAR_TIME ? "day " : "",
                      say_day(demand, (double)number * DAY).text,
                      say_percent(level_of_service(day)).text);
    }
    for (size_t i = 0; i < WORST_PLACES && i < detail->areas.count; i++) {
        const struct ranked_area *ranked = &detail->areas.items[i];

        if (badly_served(&ranked->service) > 0)
            record_clause(notes, "Places", "%s%s at %s",
                          say_count(badly_served(&ranked->service)).text,
                          i ? "" : " late or lost",
                          say_area(demand, &ranked->area).text);
    }
}

static void describe_taxis(struct record *notes, const struct result results[],
                           size_t count)
{
    char *shares = NULL;

    for (size_t state = 0; state < TAXI_OFF; state++)
        if (!state_kinds[state].is_for_charging)
            append_text(&shares, "%s%s %s", shares ? ", " : "",
                        say_mean(results, count, state_kinds[state].share).text,
                        state_kinds[state].label);
    if (!isnan(results[0].metrics[METRIC_ENERGY_USED]))
        append_text(&shares, ", %s away charging",
                    say_mean(results, count, METRIC_CHARGING_SHARE).text);
    record_clause(notes, "Taxis", "%s", shares);
    free(shares);
    if (!isnan(results[0].metrics[METRIC_REVENUE]))
        record_clause(notes, "Taxis", "fares of %s a taxi-hour",
                      say_mean(results, count, METRIC_REVENUE).text);
}

static void describe_special_riders(struct record *notes,
                                    const struct result results[], size_t count)
{
    const double split = metric_mean(results, count, METRIC_PARTIES_SPLIT);
    const double bookings = metric_mean(results, count, METRIC_BOOKINGS);
    const double wheelchairs =
        metric_mean(results, count, METRIC_WHEELCHAIR_REQUESTS);

    if (metric_mean(results, count, METRIC_SHARED_SHARE) > 0)
        record_clause(
            notes, "Sharing",
            "%s of riders; mean detour %s; %s aboard an occupied taxi",
            say_mean(results, count, METRIC_SHARED_SHARE).text,
            say_mean(results, count, METRIC_DETOUR_MEAN).text,
            say_mean(results, count, METRIC_OCCUPANCY).text);
    if (split > 0)
        record_clause(
            notes, "Parties",
            "%s too large for any taxi, and split into several requests",
            say_count(split).text);
    if (bookings > 0)
        record_clause(notes, "Booked", "%s, %s on time",
                      say_many(bookings, "request").text,
                      say_mean(results, count, METRIC_BOOKING_LEVEL).text);
    if (wheelchairs > 0)
        record_clause(
            notes, "Wheelchair", "%s, %s on time; mean wait %s; %s lost",
            say_many(wheelchairs, "request").text,
            say_mean(results, count, METRIC_WHEELCHAIR_LEVEL).text,
            say_mean(results, count, METRIC_WHEELCHAIR_WAIT_MEAN).text,
            say_mean(results, count, METRIC_WHEELCHAIR_LOST).text);
}

static void describe_distance(struct record *notes,
                              const struct result results[], size_t count)
{
    const double occupied = metric_mean(results, count, METRIC_OCCUPIED_KM);
    double empty = 0;

    for (size_t state = 0; state < TAXI_OFF; state++)
        if (state_kinds[state].drives_empty)
            empty += metric_mean(results, count, state_kinds[state].km);
    if (occupied + empty > 0)
        record_clause(notes, "Taxis", "%s km, %s empty",
                      say_count(round(occupied + empty)).text,
                      say_percent(empty / (occupied + empty)).text);
    else if (occupied > 0)
        record_clause(notes, "Taxis", "%s km with riders",
                      say_count(round(occupied)).text);
}

static void describe_money(struct record *notes, const struct result results[],
                           size_t count)
{
    const double margin = metric_mean(results, count, METRIC_MARGIN);

    if (isnan(results[0].metrics[METRIC_COST]))
        return;
    record_clause(notes, "Money", "a cost of %s over the period, or %s a ride",
                  say_mean(results, count, METRIC_COST).text,
                  say_mean(results, count, METRIC_COST_PER_RIDE).text);
    if (!isnan(margin))
        record_clause(notes, "Money", "fares of %s leave a %s of %s",
                      say_count(metric_mean(results, count, METRIC_FARES)).text,
                      margin < 0 ? "loss" : "margin",
                      say_count(fabs(margin)).text);
}

static void describe_fleet(struct record *notes, const struct sizing *sizing)
{
    record_clause(notes, "Fleet", "%s reach%s %s%s",
                  say_many(sizing->final.taxis, "taxi").text,
                  sizing->final.taxis == 1 ? "es" : "",
                  say_estimate(METRIC_SERVICE_LEVEL, sizing->final.level).text,
                  judges_groups(sizing) ? " at worst" : "");
    record_clause(notes, "Fleet", "for scale, the peak is %s at once",
                  say_many(sizing->peak, "ride").text);
}

static void describe_runs(struct record *notes, const struct findings *findings,
                          size_t index)
{
    const struct result *results = results_for(findings, index);
    const size_t count = replications_for(findings, index);
    const struct words accessible = say_accessible(detail_for(findings, index));
    char *cost_caution = caution_on_cost(findings);

    if (findings->plan)
        describe_plan(notes, findings->plan);
    if (findings->sizings)
        describe_fleet(notes, &findings->sizings[index]);
    if (metric_mean(results, count, METRIC_SERVED) > 0)
        record_clause(notes, "Waits",
                      "mean %s, median %s, 90%% within %s, longest %s; %s",
                      say_mean(results, count, METRIC_WAIT_MEAN).text,
                      say_mean(results, count, METRIC_WAIT_P50).text,
                      say_mean(results, count, METRIC_WAIT_P90).text,
                      say_mean(results, count, METRIC_WAIT_MAX).text,
                      say_losses(results, count).text);
    if (findings->setup->recorded_waits)
        record_clause(notes, "Recorded", "%s, as riders really waited",
                      findings->setup->recorded_waits);
    describe_special_riders(notes, results, count);
    if (*accessible.text &&
        metric_mean(results, count, METRIC_WHEELCHAIR_REQUESTS) > 0)
        record_clause(notes, "Wheelchair", "%s", accessible.text);
    describe_taxis(notes, results, count);
    describe_distance(notes, results, count);
    describe_energy(notes, results, count);
    describe_money(notes, results, count);
    if (cost_caution)
        record_clause(notes, "Money", "%s", cost_caution);
    describe_worst(notes, detail_for(findings, index));
    free(cost_caution);
}

void describe_results(struct record *notes, const struct findings *findings,
                      size_t index)
{
    if (findings->bound)
        describe_bound(notes, findings->bound);
    else
        describe_runs(notes, findings, index);
}
