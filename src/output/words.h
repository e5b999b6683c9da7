/* Figures in human units. */
#ifndef OUTPUT_WORDS_H
#define OUTPUT_WORDS_H

#include "fleet/profile.h"

/* Returned by value, so that calls can stand among printf's arguments. */
struct words {
    char text[120];
};

struct words say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Each says "-" for NaN. */
struct words say_count(double count); /* 24,496 */
struct words
say_percent(double share); /* 90.1%; never 0% or 100% by rounding */
struct words say_duration(double seconds); /* 4 min 10 s */
struct words say_speed(double speed);      /* 11.9 km/h */
/* "1 taxi", "2,680 taxis" */
struct words say_many(double count, const char *noun);

/* Times on the demand's clock. */
struct words say_day(const struct demand *demand,
                     double time); /* Fri 1 Mar 2013 */
struct words say_date(const struct demand *demand, double time);   /* 1 Mar */
struct words say_clock(double time);                               /* 08:30 */
struct words say_moment(const struct demand *demand, double time); /* both */
/* For files: ISO 8601 to the millisecond, or plain seconds. Gives the end. */
char *write_moment(char *out, const struct demand *demand, double time);

struct words say_area(const struct demand *demand, const struct area *area);

#endif
