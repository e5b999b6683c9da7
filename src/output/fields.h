/* Settings and results, in words and as fields of a record. */
#ifndef OUTPUT_FIELDS_H
#define OUTPUT_FIELDS_H

#include "output/record.h"
#include "output/words.h"
#include "study/sweep.h"

static inline double metric_mean(const struct result results[], size_t count,
                                 enum metric metric)
{
    return metric_estimate(results, count, metric).mean;
}

/* "90.1% (89.7% to 90.5%)", or the mean alone if there is no interval. */
struct words say_estimate(enum metric metric, struct estimate estimate);
struct words say_mean(const struct result results[], size_t count,
                      enum metric metric);
struct words say_setting(const struct settings *variant, enum setting setting);
/* The same, but a fleet file is given by its name. */
struct words say_in_grid(const struct grid *grid,
                         const struct settings *variant, enum setting setting);
/* The settings that vary, but for one (or SETTING_COUNT). Free it. */
char *name_variant(const struct grid *grid, const struct settings *variant,
                   enum setting except);

void record_quantity(struct record *record, const char *key,
                     enum quantity quantity, double value);
void record_setting(struct record *record, enum setting setting, double value);
void record_metric(struct record *record, enum metric metric,
                   const char *suffix, double value);
/* KEY`suffix` and, with `bounds`, KEY`suffix`_low and _high. */
void record_estimate(struct record *record, enum metric metric,
                     const char *suffix, struct estimate estimate, bool bounds);
void record_service(struct record *record, const struct service *service);

#endif
