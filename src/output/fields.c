#include "config.h"

#include "output/fields.h"

#include "base/memory.h"
#include "policy/rules.h"

static struct words say_quantity(enum quantity quantity, double value)
{
    switch (quantity) {
    case WHOLE:
        return say_count(value);
    case SHARE:
        return say_percent(value);
    case DURATION:
        return say_duration(value);
    case SPEED:
        return say_speed(value);
    case ENERGY:
        return say("%s kWh", say_count(value).text);
    case POWER:
        return say("%s kW", say_count(value).text);
    default:
        return fabs(value) < 999.995 ? say("%.2f", value) : say_count(value);
    }
}

struct words say_estimate(enum metric metric, struct estimate estimate)
{
    const enum quantity quantity = metric_kinds[metric].quantity;
    const struct words low = say_quantity(quantity, estimate.low);
    const struct words high = say_quantity(quantity, estimate.high);

    if (isnan(estimate.low) || strcmp(low.text, high.text) == 0)
        return say_quantity(quantity, estimate.mean);
    return say("%s (%s to %s)", say_quantity(quantity, estimate.mean).text,
               low.text, high.text);
}

struct words say_mean(const struct result results[], size_t count,
                      enum metric metric)
{
    return say_quantity(metric_kinds[metric].quantity,
                        metric_mean(results, count, metric));
}

/* What the user typed is not rounded. */
struct words say_setting(const struct settings *variant, enum setting setting)
{
    const enum quantity quantity = setting_kinds[setting].domain.quantity;
    const double value = variant->values[setting];

    switch (quantity) {
    case CHOICE:
    case RULE_CHOICE:
        return isnan(value) ? say("-") : choice_name(setting, (size_t)value);
    case SHARE:
        return say("%g%%", 100 * value);
    case NUMBER:
        return say("%g", value);
    case ENERGY:
        return say("%g kWh", value);
    case POWER:
        return say("%g kW", value);
    case CONSUMPTION:
        return say("%.4g kWh/100 km", value);
    case ALLOWANCE:
        return value < 0 ? say("%g%%", -100 * value) : say_duration(value);
    default:
        return say_quantity(quantity, value);
    }
}

struct words say_in_grid(const struct grid *grid,
                         const struct settings *variant, enum setting setting)
{
    if (setting == SETTING_FLEET)
        return say("%s", grid->fleets[(size_t)variant->values[setting]].name);
    return say_setting(variant, setting);
}

char *name_variant(const struct grid *grid, const struct settings *variant,
                   enum setting except)
{
    char *name = format_text("%s", "");

    for (enum setting setting = 0; setting < SETTING_COUNT; setting++) {
        if (setting == except || grid->lists[setting].count == 1)
            continue;

        const struct setting_kind *kind = &setting_kinds[setting];
        const struct words value = say_in_grid(grid, variant, setting);
        const bool is_one =
            kind->domain.quantity == WHOLE && variant->values[setting] == 1;
        const int singular =
            (int)strlen(kind->label) - is_one; /* drops an "s" */

        append_text(&name, "%s", *name ? ", " : "");
        if (kind->label_follows)
            append_text(&name, "%s %.*s", value.text, singular, kind->label);
        else
            append_text(&name, "%s %s", kind->label, value.text);
    }
    return name;
}

void record_quantity(struct record *record, const char *key,
                     enum quantity quantity, double value)
{
    if (quantity == DURATION)
        value = round(value * 1000) / 1000;
    record_number(record, key, quantity == SPEED ? value * 3.6 : value);
}

void record_setting(struct record *record, enum setting setting, double value)
{
    const struct setting_kind *kind = &setting_kinds[setting];

    if (is_choice(setting)) {
        record_text(record, kind->key,
                    choice_name(setting, (size_t)value).text);
    } else if (kind->domain.quantity == ALLOWANCE) {
        record_quantity(record, say("%s_s", kind->key).text, DURATION,
                        value < 0 ? NAN : value);
        record_quantity(record, say("%s_share", kind->key).text, SHARE,
                        value < 0 ? -value : NAN);
    } else {
        record_quantity(record, kind->key, kind->domain.quantity, value);
    }
}

void record_metric(struct record *record, enum metric metric,
                   const char *suffix, double value)
{
    const struct metric_kind *kind = &metric_kinds[metric];

    record_quantity(record, say("%s%s", kind->key, suffix).text, kind->quantity,
                    value);
}

void record_estimate(struct record *record, enum metric metric,
                     const char *suffix, struct estimate estimate, bool bounds)
{
    record_metric(record, metric, suffix, estimate.mean);
    if (!bounds)
        return;
    record_metric(record, metric, say("%s_low", suffix).text, estimate.low);
    record_metric(record, metric, say("%s_high", suffix).text, estimate.high);
}

void record_service(struct record *record, const struct service *service)
{
    record_metric(record, METRIC_REQUESTS, "", service->requests);
    record_metric(record, METRIC_SERVED, "", service->requests - service->lost);
    record_metric(record, METRIC_LOST, "", service->lost);
    record_metric(record, METRIC_SERVICE_LEVEL, "", level_of_service(service));
    record_metric(record, METRIC_WAIT_MEAN, "", mean_wait(service));
}
