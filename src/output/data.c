#include "config.h"

#include "output/data.h"

#include "base/memory.h"
#include "output/bound.h"
#include "output/csv_order.h"
#include "output/energy.h"
#include "output/shifts.h"

/* Rows must have the same keys, though size finds a start for only some. */
static bool is_recorded(const struct settings *variant, enum setting setting)
{
    return !isnan(variant->values[setting]) ||
           (setting == SETTING_START_CHARGE && is_electric(variant));
}

/* In CSV the target comes early for size alone; see csv_order.h. */
static void record_settings(struct record *record,
                            const struct settings *variant, bool with_target)
{
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        if ((with_target || setting != SETTING_SHARE) &&
            setting != SETTING_FLEET && is_recorded(variant, setting))
            record_setting(record, setting, variant->values[setting]);
}

static void record_sizing(struct record *record, const struct sizing *sizing)
{
    record_number(record, "taxis",
                  sizing->reached ? (double)sizing->final.taxis : NAN);
    record_number(record, "taxis_low",
                  sizing->reached ? (double)sizing->fewest : NAN);
    record_number(record, "taxis_high",
                  sizing->reached ? (double)sizing->final.taxis : NAN);
    record_truth(record, "reached", sizing->reached);
    record_number(record, "taxis_simulated", sizing->final.taxis);
    record_number(record, "peak_rides", sizing->peak);
    record_truth(record, "every_hour", sizing->strictness.every_hour);
    if (sizing->strictness.every_hour)
        record_estimate(record, METRIC_SERVICE_LEVEL, "_worst_hour",
                        worst_group(&sizing->detail.breakdown, BY_HOUR), true);
    record_truth(record, "every_day", sizing->strictness.every_day);
    record_truth(record, "every_zone", sizing->strictness.every_zone);
    if (is_strict(sizing->strictness))
        record_estimate(record, METRIC_SERVICE_LEVEL, "_worst_group",
                        sizing->final.level, true);
    record_number(record, "taxis_optimistic", sizing->optimistic);
    record_number(record, "taxis_pessimistic", sizing->pessimistic);
    if (is_electric(&sizing->detail.variant))
        record_number(record, "taxis_petrol", sizing->on_petrol);
}

static void record_thin_groups(struct record *record,
                               const struct breakdown *breakdown)
{
    static const char *const keys[] = {[BY_HOUR] = "hours_thin",
                                       [BY_DAY] = "days_thin",
                                       [BY_AREA] = "zones_thin"};

    for (enum group_kind kind = 0; kind < COUNT_OF(keys); kind++)
        record_number(record, keys[kind],
                      (double)judge_groups(&breakdown->scenario->grouping,
                                           breakdown->means, kind, 0)
                          .thin);
}

static void record_comparison(struct record *record, const struct sweep *sweep,
                              size_t index)
{
    static const enum metric compared[] = {
        METRIC_SERVICE_LEVEL, METRIC_SERVED_SHARE, METRIC_WAIT_MEAN};
    const size_t baseline = baseline_of(sweep->grid, index);

    record_number(record, "baseline_row", (double)baseline + 1);
    for (size_t i = 0; i < COUNT_OF(compared); i++)
        record_estimate(record, compared[i], "_vs_baseline",
                        sweep_difference(sweep, index, baseline, compared[i]),
                        true);
}

static struct record record_of(const struct findings *findings, size_t index)
{
    if (findings->bound)
        return record_of_bound(findings);

    const struct detail *detail = detail_for(findings, index);
    const struct settings variant =
        detail ? detail->variant : grid_variant(findings->grid, index);
    const size_t replications = replications_for(findings, index);
    struct record record = {0};

    record_settings(&record, &variant, findings->sizings != NULL);
    for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
        record_estimate(
            &record, metric, "",
            metric_estimate(results_for(findings, index), replications, metric),
            replications > 1 || !findings->run);
    for (enum metric metric = 0; findings->sweep && metric < METRIC_COUNT;
         metric++)
        record_estimate(&record, metric, "_diff",
                        sweep_difference(findings->sweep, index, 0, metric),
                        true);
    record_append(&record, &findings->setup->facts);
    record_number(&record, "replications", (double)replications);
    record_settings(&record, &variant, true); /* a given speed wins */
    if (findings->grid->fleet_count > 0)
        record_text(
            &record, setting_kinds[SETTING_FLEET].key,
            findings->grid->fleets[(size_t)variant.values[SETTING_FLEET]].name);
    if (findings->sweep)
        record_comparison(&record, findings->sweep, index);
    if (detail)
        record_thin_groups(&record, &detail->breakdown);
    if (findings->sizings)
        record_sizing(&record, &findings->sizings[index]);
    if (findings->plan)
        record_plan(&record, findings->plan);
    return record;
}

/* A member that is an array of small objects, one a line. */
struct list {
    FILE *out;
    struct record item;
    size_t count;
};

static struct list list_begin(FILE *out, const char *key)
{
    fprintf(out, ",\n  \"%s\": [", key);
    return (struct list){.out = out};
}

static void list_put(struct list *list)
{
    fputs(list->count++ ? ",\n    {" : "\n    {", list->out);
    record_put_json(list->out, &list->item, ", ");
    putc('}', list->out);
    record_clear(&list->item);
}

static void list_end(const struct list *list)
{
    fputs("\n  ]", list->out);
}

static void put_curve(FILE *out, const struct sizing *sizing)
{
    static const char *const stages[] = {"bracket", "resolve", "confirm"};
    struct list list = list_begin(out, "curve");

    for (const struct trial *trial = sizing->curve;
         trial < sizing->curve + sizing->curve_count; trial++) {
        record_number(&list.item, "taxis", trial->taxis);
        record_estimate(&list.item, METRIC_SERVICE_LEVEL, "", trial->level,
                        true);
        record_number(&list.item, "replications", (double)trial->replications);
        record_text(&list.item, "stage", stages[trial->stage]);
        list_put(&list);
    }
    list_end(&list);
}

static void put_hours(FILE *out, const struct breakdown *breakdown,
                      const struct shift_plan *plan)
{
    const struct service *hours = means_by(breakdown, BY_HOUR);
    struct list list = list_begin(out, "by_hour");

    for (size_t hour = 0; hour < HOURS_A_DAY; hour++) {
        if (hours[hour].requests == 0 && !plan)
            continue;
        record_number(&list.item, "hour", (double)hour);
        record_service(&list.item, &hours[hour]);
        if (plan) {
            record_number(&list.item, "starts",
                          starts_at(&plan->timetable, hour));
            record_number(&list.item, "on_duty",
                          on_duty_in(&plan->timetable, hour));
        }
        list_put(&list);
    }
    list_end(&list);
}

static void put_days(FILE *out, const struct breakdown *breakdown)
{
    const struct demand *demand = breakdown->scenario->demand;
    const struct grouping *grouping = &breakdown->scenario->grouping;
    const struct service *days = means_by(breakdown, BY_DAY);
    struct list list = list_begin(out, "by_day");

    for (size_t day = 0; day < count_groups(grouping, BY_DAY); day++) {
        const double midnight = (double)(grouping->first_day + day) * DAY;
        struct words date = say_date(demand, midnight);

        if (days[day].requests == 0)
            continue;
        if (demand->clock == CALENDAR_TIME) {
            write_moment(date.text, demand, midnight);
            date.text[strlen("2013-03-01")] = '\0';
        }
        record_text(&list.item, "day", date.text);
        record_service(&list.item, &days[day]);
        list_put(&list);
    }
    list_end(&list);
}

static void put_areas(FILE *out, const struct detail *detail)
{
    const struct demand *demand = detail->breakdown.scenario->demand;
    struct list list = list_begin(out, "by_zone");

    for (size_t i = 0; i < detail->areas.count; i++) {
        const struct ranked_area *ranked = &detail->areas.items[i];
        const struct area *area = &ranked->area;

        record_text(&list.item, "zone",
                    area->zone == NO_INDEX
                        ? say_square(demand, area).text
                        : demand->zones.items[area->zone].name);
        record_service(&list.item, &ranked->service);
        record_text(&list.item, "zone_name", name_of_area(demand, area));
        record_number(&list.item, "rank_by_share",
                      ranked->rank_by_share ? (double)ranked->rank_by_share
                                            : NAN);
        list_put(&list);
    }
    list_end(&list);
}

static void put_sites(FILE *out, const struct profile *profile)
{
    struct list list = list_begin(out, "by_charger");

    for (size_t site = 0; site < profile->site_count; site++) {
        record_site(&list.item, profile, site);
        list_put(&list);
    }
    list_end(&list);
}

void put_findings_json(FILE *out, const struct findings *findings)
{
    const size_t count = grid_size(findings->grid);
    const bool is_array = count > 1 || findings->sweep;

    fputs(is_array ? "[" : "", out);
    for (size_t i = 0; i < count; i++) {
        const struct detail *detail = detail_for(findings, i);
        struct record record = record_of(findings, i);

        fputs(i ? ", {\n  " : "{\n  ", out);
        record_put_json(out, &record, ",\n  ");
        record_clear(&record);
        if (findings->sizings)
            put_curve(out, &findings->sizings[i]);
        if (detail) {
            put_hours(out, &detail->breakdown, findings->plan);
            put_days(out, &detail->breakdown);
            put_areas(out, detail);
        }
        if (detail && is_electric(&detail->variant))
            put_sites(out, detail->profile);
        fputs("\n}", out);
    }
    fputs(is_array ? "]\n" : "\n", out);
}

void put_findings_csv(FILE *out, const struct findings *findings)
{
    for (size_t i = 0; i < grid_size(findings->grid); i++) {
        struct record record = record_of(findings, i);

        put_new_columns_last(&record);
        record_put_csv(out, &record, i == 0);
        record_clear(&record);
    }
}
