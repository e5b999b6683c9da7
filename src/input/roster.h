/* A fleet file: where each taxi starts, and when it works. */
#ifndef INPUT_ROSTER_H
#define INPUT_ROSTER_H

#include "input/demand.h"

enum { MOST_TAXIS = 1000000, LARGEST_BATTERY = 1000000, NOT_GIVEN = -1 };

struct shift {
    struct place place;
    double start, end;      /* infinite where not given */
    int seats, wheelchairs; /* NOT_GIVEN, or how many it has room for */
    double battery, charge; /* in kWh, and the share of it; NaN if not given */
    /*
     * A daily shift starts on these, a bit each from Sunday, and its times
     * count from that day's midnight. 0 for a shift that comes once.
     */
    unsigned weekdays;
};

/* One that is always on duty, in a vehicle that the settings describe. */
static inline struct shift open_shift(struct place place)
{
    return (struct shift){.place = place,
                          .start = -INFINITY,
                          .end = INFINITY,
                          .seats = NOT_GIVEN,
                          .wheelchairs = NOT_GIVEN,
                          .battery = NAN,
                          .charge = NAN};
}

static inline bool is_daily(const struct shift *shift)
{
    return shift->weekdays != 0;
}

/* Start as {0}; free `shifts` when done. */
struct roster {
    struct shift *shifts;
    size_t count, capacity;
};

/* `demand` is clean: it gives the clock and the kind of place. */
bool roster_read(struct roster *roster, const char *path,
                 const struct demand *demand,
                 const struct table_options *options, struct failure *failure);

/* Frees the array too. */
void rosters_free(struct roster rosters[], size_t count);
bool has_daily_shifts(const struct roster *roster);
bool has_batteries(const struct roster *roster);
uint64_t roster_fingerprint(uint64_t hash, const struct roster *roster);

#endif
