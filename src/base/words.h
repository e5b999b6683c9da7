/* Figures in human units. */
#ifndef BASE_WORDS_H
#define BASE_WORDS_H

/*
 * A figure or a short phrase, returned by value so that calls can stand among
 * printf's arguments. Sentences and lists, which can be of any length, are
 * built with format_text.
 */
struct words {
    char text[120];
};

/* What does not fit ends in "...". */
struct words say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Each says "-" for NaN. A share is never 0% or 100% by rounding. */
struct words say_count(double count);      /* 24,496 */
struct words say_percent(double share);    /* 90.1% */
struct words say_duration(double seconds); /* 4 min 10 s */
struct words say_speed(double speed);      /* 11.9 km/h */
/* "1 taxi", "2,680 taxis" */
struct words say_many(double count, const char *noun);

#endif
