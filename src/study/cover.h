/* The cheapest daily shifts that put enough taxis on duty in each hour. */
#ifndef STUDY_COVER_H
#define STUDY_COVER_H

#include "base/calendar.h"

#include <stddef.h>

enum { MOST_LENGTHS = HOURS_A_DAY };

/* How many shifts of each length start at each hour of the day. */
struct timetable {
    double lengths[MOST_LENGTHS]; /* from an hour to a day, in seconds */
    size_t length_count;
    uint32_t starts[MOST_LENGTHS][HOURS_A_DAY];
};

/*
 * Sets the starts. With one length the result is the optimum; with several it
 * can be up to about a shift of each length above it. Of plans with the same
 * hours, it prefers one with fewer on duty at the peak.
 */
void cover_needs(struct timetable *timetable,
                 const uint32_t needs[HOURS_A_DAY]);

uint32_t starts_at(const struct timetable *timetable, size_t hour);
/* Through the whole of the hour. */
uint32_t on_duty_in(const struct timetable *timetable, size_t hour);
uint32_t shifts_of_length(const struct timetable *timetable, size_t length);
uint32_t shifts_a_day(const struct timetable *timetable);
double hours_a_day(const struct timetable *timetable);

#endif
