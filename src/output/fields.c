#include "config.h"

#include "output/fields.h"

const struct field_kind metric_fields[METRIC_COUNT] = {
    [METRIC_REQUESTS] = {"requests", "requests", UNIT_COUNT, NULL},
    [METRIC_SERVED] = {"served", "served", UNIT_COUNT, NULL},
    [METRIC_LOST] = {"lost", "lost", UNIT_COUNT, NULL},
    [METRIC_SERVICE_LEVEL] = {"service_level", "on time", UNIT_SHARE, NULL},
    [METRIC_SERVED_SHARE] = {"served_share", "share served", UNIT_SHARE, NULL},
    [METRIC_WAIT_MEAN] = {"wait_mean_s", "mean wait", UNIT_SECONDS, NULL},
    [METRIC_WAIT_P50] = {"wait_p50_s", "median wait", UNIT_SECONDS, NULL},
    [METRIC_WAIT_P90] = {"wait_p90_s", "90th percentile wait", UNIT_SECONDS,
                         NULL},
    [METRIC_WAIT_P99] = {"wait_p99_s", "99th percentile wait", UNIT_SECONDS,
                         NULL},
    [METRIC_WAIT_MAX] = {"wait_max_s", "longest wait", UNIT_SECONDS, NULL},
    [METRIC_OCCUPIED_SHARE] = {"occupied_share", "occupied", UNIT_SHARE, NULL},
    [METRIC_PICKUP_SHARE] = {"pickup_share", "fetching", UNIT_SHARE, NULL},
    [METRIC_REPOSITION_SHARE] = {"reposition_share", "repositioning",
                                 UNIT_SHARE, NULL},
    [METRIC_IDLE_SHARE] = {"idle_share", "idle", UNIT_SHARE, NULL},
    [METRIC_EMPTY_SHARE] = {"empty_driving_share", "driving empty", UNIT_SHARE,
                            NULL},
    [METRIC_TAXI_HOURS] = {"taxi_hours", "taxi-hours", UNIT_COUNT, NULL},
    [METRIC_REVENUE] = {"revenue_per_taxi_hour", "fares per taxi-hour",
                        UNIT_NUMBER, NULL},
};

const struct field_kind setting_fields[SETTING_COUNT] = {
    [SETTING_TAXIS] = {"taxis", "taxis", UNIT_COUNT, NULL},
    [SETTING_DISPATCH] = {"dispatch", "dispatch", UNIT_CHOICE, dispatch_names},
    [SETTING_REPOSITION] = {"reposition", "reposition", UNIT_CHOICE,
                            reposition_names},
    [SETTING_BATCH_INTERVAL] = {"batch_interval_s", "batch interval",
                                UNIT_SECONDS, NULL},
    [SETTING_PATIENCE] = {"patience_s", "patience", UNIT_SECONDS, NULL},
    [SETTING_BOARDING] = {"boarding_s", "boarding", UNIT_SECONDS, NULL},
    [SETTING_WITHIN] = {"within_s", "within", UNIT_SECONDS, NULL},
    [SETTING_SPEED] = {"speed_km_h", "speed", UNIT_SPEED, NULL},
    [SETTING_SCALE] = {"scale", "scale", UNIT_NUMBER, NULL},
    [SETTING_SHARE] = {"share", "target", UNIT_SHARE, NULL},
};

struct words say_value(const struct field_kind *kind, double value)
{
    switch (kind->unit) {
    case UNIT_COUNT:
        return say_count(value);
    case UNIT_SHARE:
        return say_percent(value);
    case UNIT_SECONDS:
        return say_duration(value);
    case UNIT_SPEED:
        return say_speed(value);
    case UNIT_CHOICE:
        return say("%s", kind->choices[(size_t)value]);
    default:
        return isnan(value) ? say("-") : say("%.2f", value);
    }
}

struct words say_estimate(enum metric metric, struct estimate estimate)
{
    const struct field_kind *kind = &metric_fields[metric];

    if (isnan(estimate.low))
        return say_value(kind, estimate.mean);
    return say("%s (%s to %s)", say_value(kind, estimate.mean).text,
               say_value(kind, estimate.low).text,
               say_value(kind, estimate.high).text);
}

struct words say_mean(const struct result results[], size_t count,
                      enum metric metric)
{
    return say_value(&metric_fields[metric],
                     metric_estimate(results, count, metric).mean);
}

/* What the user typed is not rounded. */
struct words say_setting(const struct variant *variant, enum setting setting)
{
    const double value = variant->values[setting];

    if (setting == SETTING_SHARE)
        return say("%g%%", 100 * value);
    return setting == SETTING_SCALE
               ? say("%g", value)
               : say_value(&setting_fields[setting], value);
}

struct words say_variant(const struct grid *grid, const struct variant *variant,
                         enum setting except)
{
    struct words words = {""};

    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        const struct words value = say_setting(variant, setting);
        const bool one_taxi =
            setting == SETTING_TAXIS && variant->values[setting] == 1;
        const char *label = one_taxi ? "taxi" : setting_fields[setting].label;
        const bool label_last =
            setting == SETTING_TAXIS || setting == SETTING_DISPATCH;

        if (setting != except && grid->lists[setting].count > 1)
            words = say("%s%s%s %s", words.text, words.text[0] ? ", " : "",
                        label_last ? value.text : label,
                        label_last ? label : value.text);
    }
    return words;
}

void record_value(struct record *record, const struct field_kind *kind,
                  const char *suffix, double value)
{
    const struct words key = say("%s%s", kind->key, suffix);

    if (kind->unit == UNIT_CHOICE)
        record_text(record, key.text, kind->choices[(size_t)value]);
    else if (kind->unit == UNIT_SECONDS)
        record_number(record, key.text, round(value * 1000) / 1000);
    else
        record_number(record, key.text,
                      kind->unit == UNIT_SPEED ? value * 3.6 : value);
}

void record_estimate(struct record *record, enum metric metric,
                     const char *suffix, struct estimate estimate, bool bounds)
{
    record_value(record, &metric_fields[metric], suffix, estimate.mean);
    if (!bounds)
        return;
    record_value(record, &metric_fields[metric], say("%s_low", suffix).text,
                 estimate.low);
    record_value(record, &metric_fields[metric], say("%s_high", suffix).text,
                 estimate.high);
}

void record_service(struct record *record, const struct service *service)
{
    record_value(record, &metric_fields[METRIC_REQUESTS], "",
                 service->requests);
    record_value(record, &metric_fields[METRIC_SERVED], "",
                 service->requests - service->lost);
    record_value(record, &metric_fields[METRIC_LOST], "", service->lost);
    record_value(record, &metric_fields[METRIC_SERVICE_LEVEL], "",
                 level_of_service(service));
    record_value(record, &metric_fields[METRIC_WAIT_MEAN], "",
                 mean_wait(service));
}
