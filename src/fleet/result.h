/* What comes out of a run. */
#ifndef FLEET_RESULT_H
#define FLEET_RESULT_H

#include "base/calendar.h"
#include "base/quantity.h"

enum metric {
#define METRIC(id, ...) id,
#include "fleet/metrics.def"
#undef METRIC
    METRIC_COUNT
};

struct metric_kind {
    const char *key;        /* in JSON, CSV and shards */
    enum quantity quantity; /* only a NUMBER can be negative */
};

extern const struct metric_kind metric_kinds[METRIC_COUNT];

/* How some group of requests fared. */
struct service {
    double requests, on_time, lost, waited;
};

struct result {
    double metrics[METRIC_COUNT]; /* NaN where there is nothing to measure */
};

static inline void service_join(struct service *sum, const struct service *part)
{
    sum->requests += part->requests;
    sum->on_time += part->on_time;
    sum->lost += part->lost;
    sum->waited += part->waited;
}

static inline double level_of_service(const struct service *service)
{
    return service->on_time / service->requests;
}

static inline double badly_served(const struct service *service)
{
    return service->requests - service->on_time;
}

static inline double mean_wait(const struct service *service)
{
    return service->waited / (service->requests - service->lost);
}

#endif
