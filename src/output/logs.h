/* CSV files with a row for each request, state change, flawed row or trip. */
#ifndef OUTPUT_LOGS_H
#define OUTPUT_LOGS_H

#include "fleet/observer.h"
#include "input/city.h"

/* Outcomes wait here for earlier ones. */
struct rider_log {
    FILE *out;
    const struct demand *demand;
    struct outcome *ring;
    size_t size, next;
};

struct event_log {
    FILE *out;
    const struct demand *demand;
};

/* Each writes its header. */
struct observer rider_log_begin(struct rider_log *log, FILE *out,
                                const struct demand *demand);
struct observer event_log_begin(struct event_log *log, FILE *out,
                                const struct demand *demand);
/* One that is all zeros may be freed too. */
void rider_log_free(struct rider_log *log);

void put_flawed_rows(FILE *out, const struct demand *demand);
void put_city(FILE *out, const struct city *city);

#endif
