/* What the parts of the trip reader share. */
#ifndef INPUT_TRIP_READER_H
#define INPUT_TRIP_READER_H

#include "input/demand.h"
#include "input/timezone.h"

enum { MOST_COMPARED = 2000, MOST_STATUSES = 256 };

enum status { OTHER_STATUS, UNMET, NO_DEMAND };

/* What one file's times have shown, to be judged at its end. */
struct time_evidence {
    size_t kinds[CALENDAR_TIME + 1];
    /* Of the times of day and plain numbers, before a date is joined. */
    double earliest, latest;
    size_t undated, fractions, unlike_digits, round_numbers;
    size_t unlike_dotted, short_dotted; /* 6.75 is no clock's; 6.3 is 6.30 */
    /* Each sampled duration over the time between its own two times. */
    double ratios[MOST_COMPARED];
    size_t compared;
    /* Pairs of a time in UTC and one with no zone, and those far apart. */
    size_t mixed, mixed_apart;
    /* Whether durations such as 1.200 may have a mark for thousands. */
    struct example grouped;
    bool has_hundreds, rules_out_groups;
    uint64_t first_other_day;
    bool other_day_varies;
};

struct trip_reader {
    struct demand *demand;
    const struct trip_options *options;
    struct table table;
    size_t first_row; /* of this file */

    struct time_evidence evidence;
    size_t clocks[CALENDAR_TIME + 1]; /* how many times of each kind */
    struct offset_cache cache;
    struct row_values offsets; /* of the times that have one */
    int most_offset;

    struct keymap tract_index;

    size_t crowds; /* rows of this file whose party would fill a bus */
    bool has_status;
    /* What each status means is worked out once. */
    struct keymap status_index;
    enum status statuses[MOST_STATUSES];
};

/* One row's times in seconds; NaN where it has none. */
struct row_times {
    struct moment start; /* the request's, or else the pickup's */
    double ride, wait, boarding;
    double notice; /* of a booking, which starts at its earliest pickup; or 0 */
    bool is_notice_assumed;
};

/* times.c: call times_begin for each file, and times_end after the last. */
void times_begin(struct trip_reader *reader);
struct row_times times_read(struct trip_reader *reader);
/* Gives the request's time on the local clock. */
double times_keep(struct trip_reader *reader, const struct row_times *times,
                  uint32_t row);
void times_end(struct trip_reader *reader);

/* dates.c: the request's time from columns of hours, minutes and seconds. */
struct moment time_in_parts(struct table *table);
/* The request's time of day, on the date that the row gives, if any. */
struct moment date_start(struct trip_reader *reader, int role,
                         struct moment time);
/* Another time with no date: on its own column's, or next after `before`. */
struct moment date_later(struct table *table, int role, struct moment time,
                         const struct moment *before);
/* Fails if a date that has no role may well be that of the ride at `start`. */
void check_other_date(struct table *table, const struct moment *start);

/* status.c: whether the row was called off, or its rider let down. */
void status_begin(struct trip_reader *reader);
enum status status_read(struct trip_reader *reader);

/* unread.c: at the end of a file, deals with columns that gave nothing. */
bool check_columns(struct table *table);
/* time_checks.c: then refuses times that look misread. */
bool check_times(struct trip_reader *reader);

/* places.c: called like the functions of times.c. */
bool places_begin(struct trip_reader *reader);
void places_read(struct trip_reader *reader, struct point ends[2]);
void places_keep(struct trip_reader *reader, const struct point ends[2],
                 struct trip *trip);
void places_end(struct trip_reader *reader);

#endif
