#include "config.h"

#include "output/data.h"

#include "output/columns.h"

static void record_settings(struct record *record,
                            const struct settings *variant, bool sized)
{
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        if ((sized || setting_kinds[setting].scope != FOR_SIZING) &&
            !isnan(variant->values[setting]))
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
    record_truth(record, "every_hour", sizing->every_hour);
    if (sizing->every_hour)
        record_estimate(record, METRIC_SERVICE_LEVEL, "_worst_hour",
                        sizing->final.level, true);
}

static const struct result *results_of(const struct findings *findings,
                                       size_t index)
{
    return findings->sizings ? findings->sizings[index].results
                             : sweep_results(findings->sweep, index);
}

static struct record record_of(const struct findings *findings, size_t index)
{
    const struct sizing *sizing =
        findings->sizings ? &findings->sizings[index] : NULL;
    const struct settings variant =
        sizing ? sizing->variant : grid_variant(findings->grid, index);
    const size_t replications = findings->grid->replications;
    const bool compared = !sizing && !findings->profile;
    struct record record = {0};

    record_settings(&record, &variant, sizing != NULL);
    for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
        record_estimate(
            &record, metric, "",
            metric_estimate(results_of(findings, index), replications, metric),
            replications > 1 || !findings->profile);
    for (enum metric metric = 0; compared && metric < METRIC_COUNT; metric++)
        record_estimate(&record, metric, "_diff",
                        sweep_difference(findings->sweep, index, metric), true);
    record_append(&record, &findings->setup->facts);
    record_settings(&record, &variant, sizing != NULL); /* a given speed wins */
    if (sizing)
        record_sizing(&record, sizing);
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

static void put_hours(FILE *out, const struct result results[], size_t count)
{
    struct list list = list_begin(out, "by_hour");
    struct service hours[HOURS_A_DAY];

    mean_hours(results, count, hours);
    for (int hour = 0; hour < HOURS_A_DAY; hour++) {
        if (hours[hour].requests == 0)
            continue;
        record_number(&list.item, "hour", hour);
        record_service(&list.item, &hours[hour]);
        list_put(&list);
    }
    list_end(&list);
}

static void put_profile(FILE *out, const struct profile *profile)
{
    const struct demand *demand = profile->scenario->demand;
    struct list list = list_begin(out, "by_day");

    for (size_t day = 0; day < profile->day_count; day++) {
        const double midnight = (double)(profile->first_day + day) * DAY;
        struct words date = say_date(demand, midnight);

        if (profile->days[day].requests == 0)
            continue;
        if (demand->clock == CALENDAR_TIME) {
            write_moment(date.text, demand, midnight);
            date.text[strlen("2013-03-01")] = '\0';
        }
        record_text(&list.item, "day", date.text);
        record_service(&list.item, &profile->days[day]);
        list_put(&list);
    }
    list_end(&list);

    list = list_begin(out, "by_zone");
    for (size_t i = 0; i < profile->area_count; i++) {
        const struct area *area = &profile->areas[i];

        record_text(&list.item, "zone",
                    area->zone == NO_INDEX
                        ? say_area(demand, area).text
                        : demand->zones.items[area->zone].name);
        record_service(&list.item, &area->service);
        list_put(&list);
    }
    list_end(&list);
}

void put_findings_json(FILE *out, const struct findings *findings)
{
    const size_t count = grid_size(findings->grid);
    const bool is_array =
        count > 1 || (!findings->sizings && !findings->profile);

    fputs(is_array ? "[" : "", out);
    for (size_t i = 0; i < count; i++) {
        const struct profile *profile = findings->sizings
                                            ? findings->sizings[i].profile
                                            : findings->profile;
        struct record record = record_of(findings, i);

        fputs(i ? ", {\n  " : "{\n  ", out);
        record_put_json(out, &record, ",\n  ");
        record_clear(&record);
        if (findings->sizings)
            put_curve(out, &findings->sizings[i]);
        if (profile) {
            put_hours(out, results_of(findings, i),
                      findings->grid->replications);
            put_profile(out, profile);
        }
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
