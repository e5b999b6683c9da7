/* What the parts of the trip reader share. */
#ifndef INPUT_TRIP_READER_H
#define INPUT_TRIP_READER_H

#include "input/demand.h"
#include "input/timezone.h"

enum { MOST_COMPARED = 2000 };

/* What one file's times have shown, to be judged at its end. */
struct time_evidence {
    size_t kinds[CALENDAR_TIME + 1];
    /* Of the times of day and plain numbers, before a date is joined. */
    double earliest, latest;
    size_t undated, fractions, like_hhmm, round_hundreds;
    /* Each sampled duration over the time between its own two times. */
    double ratios[MOST_COMPARED];
    size_t compared;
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
};

/* One row's times in seconds; NaN where it has none. */
struct row_times {
    struct moment start; /* the request's, or else the pickup's */
    double ride, wait, boarding;
};

/* times.c: call times_begin for each file, and times_end after the last. */
void times_begin(struct trip_reader *reader);
struct row_times times_read(struct trip_reader *reader);
/* Gives the request's time on the local clock. */
double times_keep(struct trip_reader *reader, const struct row_times *times,
                  uint32_t row);
void times_end(struct trip_reader *reader);

/* time_checks.c: at the end of a file, refuses times that look misread. */
bool check_times(struct trip_reader *reader);

/* places.c: likewise. */
bool places_begin(struct trip_reader *reader);
void places_read(struct trip_reader *reader, struct point ends[2]);
void places_keep(struct trip_reader *reader, const struct point ends[2],
                 struct trip *trip);
void places_end(struct trip_reader *reader);

#endif
