#include "config.h"

#include "output/csv_order.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Those of release 1.0. A result's also stands for its bounds and _diff. */
static const char *const released_keys[] = {
    "taxis",
    "dispatch",
    "reposition",
    "batch_interval_s",
    "patience_s",
    "boarding_s",
    "within_s",
    "speed_km_h",
    "scale",
    "share",
    "requests",
    "served",
    "lost",
    "service_level",
    "served_share",
    "wait_mean_s",
    "wait_p50_s",
    "wait_p90_s",
    "wait_p99_s",
    "wait_max_s",
    "occupied_share",
    "pickup_share",
    "reposition_share",
    "idle_share",
    "empty_driving_share",
    "taxi_hours",
    "revenue_per_taxi_hour",
    "rows",
    "rows_repaired",
    "rows_skipped",
    "repaired_unknown_place",
    "skipped_no_time",
    "skipped_ride_not_positive",
    "skipped_ride_too_long",
    "skipped_no_place_or_ride",
    "skipped_stray_date",
    "rows_outside_period",
    "warmup_s",
    "spread_s",
    "travel_model",
    "fit_median_error",
    "fit_median_ratio",
    "from",
    "to",
    "max_ride_s",
    "seed",
    "replications",
    "reached",
    "taxis_simulated",
    "peak_rides",
    "every_hour",
    "service_level_worst_hour",
};

static bool is_released(const char *key)
{
    static const char *const endings[] = {"",      "_low",      "_high",
                                          "_diff", "_diff_low", "_diff_high"};

    for (size_t i = 0; i < COUNT_OF(released_keys); i++) {
        const size_t length = strlen(released_keys[i]);

        if (strncmp(key, released_keys[i], length) != 0)
            continue;
        for (size_t ending = 0; ending < COUNT_OF(endings); ending++)
            if (strcmp(key + length, endings[ending]) == 0)
                return true;
    }
    return false;
}

void put_new_columns_last(struct record *record)
{
    struct field *newer = allocate(record->count, sizeof *newer);
    size_t released = 0;

    for (size_t i = 0; i < record->count; i++) {
        if (is_released(record->fields[i].key))
            record->fields[released++] = record->fields[i];
        else
            newer[i - released] = record->fields[i];
    }
    memcpy(record->fields + released, newer,
           (record->count - released) * sizeof *newer);
    free(newer);
}
