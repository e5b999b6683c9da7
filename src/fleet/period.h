/* Which trips a study replays, and which of them only warm the fleet up. */
#ifndef FLEET_PERIOD_H
#define FLEET_PERIOD_H

#include "base/calendar.h"
#include "input/demand.h"
#include "input/weekdays.h"

#define AUTOMATIC_WARMUP ((double)HOUR)
enum { SHORTEST_NIGHT = 6 }; /* hours; fewer may be empty by chance */

/* What the user asks for. */
struct period_choice {
    double from, to;
    double warmup;     /* taken out of the period; NaN puts an hour before it */
    unsigned weekdays; /* a bit each, from Sunday */
    bool spreads;      /* rounded times */
};

struct period {
    const struct demand *demand;
    size_t first, end;     /* the trips that count, if their weekdays do */
    size_t count;          /* of those that do */
    size_t first_replayed; /* the file's own warm-up starts here */
    /* The trips from `first` up to here are also replayed an hour early. */
    size_t copied_end;

    double warmup;
    double start;        /* of the run, when taxis come on duty */
    double counted_from; /* INFINITY for the first request that counts */
    /* A rounded time stands for any from `lead` before it, over `spread`. */
    double spread, lead;
    unsigned weekdays;
    int first_weekday; /* of the day that the demand's clock starts on */
};

/* The count is 0 if no trip is left. */
struct period period_of(const struct demand *demand,
                        struct period_choice choice);
/* How much of a stretch of time is on the weekdays that count. */
double seconds_on_weekdays(const struct period *period, double from, double to);

/* Days that are left out, up to the warm-up before the next that counts. */
struct gap {
    double start, end;
};

/* What is left of the next. Both are INFINITY if the period closes first. */
struct gap gap_after(const struct period *period, double time);
/*
 * The night that would follow the period, if it is a working day or more of a
 * file whose days have hours with hardly a request; else 0. It gives the period
 * closed time in proportion to its open time.
 */
double last_night(const struct period *period);

/* From Sunday. The time may be up to a week before the clock's 0. */
static inline unsigned weekday_at(const struct period *period, double time)
{
    return (unsigned)((uint64_t)(time / DAY + DAYS_A_WEEK) +
                      (unsigned)period->first_weekday) %
           DAYS_A_WEEK;
}

static inline bool weekday_counts(const struct period *period, double time)
{
    return period->weekdays == EVERY_WEEKDAY ||
           period->weekdays >> weekday_at(period, time) & 1;
}

/* Only the automatic one comes again after days that are left out. */
static inline double warmup_of_each_day(const struct period *period)
{
    return isinf(period->counted_from) ? period->warmup : 0;
}

static inline bool trip_counts(const struct period *period, size_t trip)
{
    return trip >= period->first &&
           weekday_counts(period, period->demand->trips[trip].time);
}

/* The earliest and latest that a request which counts can come. */
static inline double period_opens(const struct period *period)
{
    return period->demand->trips[period->first].time - period->lead;
}

static inline double period_closes(const struct period *period)
{
    return period->demand->trips[period->end - 1].time - period->lead +
           period->spread;
}

#endif
