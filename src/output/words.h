/* Times and places in words. */
#ifndef OUTPUT_WORDS_H
#define OUTPUT_WORDS_H

#include "base/words.h"
#include "fleet/groups.h"

/* Times on the demand's clock: "1 Mar", "Fri 1 Mar 2013" and "08:30". */
struct words say_date(const struct demand *demand, double time);
struct words say_day(const struct demand *demand, double time);
struct words say_clock(double time);
/* The day and the clock. */
struct words say_moment(const struct demand *demand, double time);
/* For files: ISO 8601 to the millisecond, or plain seconds. Gives the end. */
char *write_moment(char *out, const struct demand *demand, double time);

/* A square takes that of the outline around its middle. Null for none. */
const char *name_of_area(const struct demand *demand, const struct area *area);
/* Of an area that is no zone: "(40.750, -73.990)". */
struct words say_square(const struct demand *demand, const struct area *area);
struct words say_area(const struct demand *demand, const struct area *area);
/* "08:00: 412 requests, 91.3% on time" */
struct words say_level(struct words name, const struct service *service);

/* A forwarded report has no need of the sender's folders. */
const char *without_folders(const char *path);
/* The header of a place in a file, such as "lat,lon". */
const char *place_columns(const struct demand *demand);

#endif
