/* Times and places in words. */
#ifndef OUTPUT_WORDS_H
#define OUTPUT_WORDS_H

#include "base/words.h"
#include "fleet/groups.h"

/* Times on the demand's clock: "1 Mar", "Fri 1 Mar 2013" and "08:30". */
struct words say_date(const struct demand *demand, double time);
struct words say_day(const struct demand *demand, double time);
struct words say_clock(double time);
/* "Mar 2013", of a demand that has dates. */
struct words say_month(const struct demand *demand, double time);
/* The day and the clock. */
struct words say_moment(const struct demand *demand, double time);
/* For files: ISO 8601 to the millisecond, or plain seconds. Gives the end. */
char *write_moment(char *out, const struct demand *demand, double time);

/* "Mon-Wed Fri", from a bit a day, as a fleet file's days are read. */
struct words say_weekdays(unsigned weekdays);
/* As say_duration(), but whole days are "16 days". */
struct words say_span(double seconds);
/* "3 to 5", or "3" if the ends are the same. */
struct words say_between(double low, double high);
/* A sentence to add to the caption of a chart over time, or "". */
const char *when_bookings_count(const struct demand *demand);

/* A square takes that of the outline around its middle. Null for none. */
const char *name_of_area(const struct demand *demand, const struct area *area);
/* Of an area that is no zone: "(40.750, -73.990)". */
struct words say_square(const struct demand *demand, const struct area *area);
struct words say_area(const struct demand *demand, const struct area *area);
/* "08:00: 412 requests, 91.3% on time" */
struct words say_level(struct words name, const struct service *service);

/* Each adds a clause, which may be null, and frees it: "; so" or " So." */
void add_clause(char **text, char *clause);
void add_sentence(char **text, char *clause);

/* A forwarded report has no need of the sender's folders. */
const char *without_folders(const char *path);
/* The header of a place in a file, such as "lat,lon". */
const char *place_columns(const struct demand *demand);

#endif
