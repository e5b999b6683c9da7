/* The one table of result fields, from which every format is drawn. */
#ifndef OUTPUT_FIELDS_H
#define OUTPUT_FIELDS_H

#include "output/record.h"
#include "output/words.h"
#include "study/sweep.h"

enum unit {
    UNIT_COUNT,
    UNIT_SHARE,
    UNIT_SECONDS,
    UNIT_SPEED,
    UNIT_NUMBER,
    UNIT_CHOICE
};

struct field_kind {
    const char *key, *label;
    enum unit unit;
    const char *const *choices;
};

extern const struct field_kind metric_fields[METRIC_COUNT];
extern const struct field_kind setting_fields[SETTING_COUNT];

struct words say_value(const struct field_kind *kind, double value);
/* "90.1% (89.7% to 90.5%)", or the mean alone if there is no interval. */
struct words say_estimate(enum metric metric, struct estimate estimate);
struct words say_mean(const struct result results[], size_t count,
                      enum metric metric);
struct words say_setting(const struct variant *variant, enum setting setting);
/* The settings that the grid varies, but for one (or SETTING_COUNT). */
struct words say_variant(const struct grid *grid, const struct variant *variant,
                         enum setting except);

void record_value(struct record *record, const struct field_kind *kind,
                  const char *suffix, double value);
/* KEY`suffix` and, with `bounds`, KEY`suffix`_low and _high. */
void record_estimate(struct record *record, enum metric metric,
                     const char *suffix, struct estimate estimate, bool bounds);
void record_service(struct record *record, const struct service *service);

static inline double level_of_service(const struct service *service)
{
    return service->on_time / service->requests;
}

static inline double mean_wait(const struct service *service)
{
    return service->waited / (service->requests - service->lost);
}

#endif
