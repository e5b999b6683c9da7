/* A row of named values, from which JSON, CSV and shards are written. */
#ifndef OUTPUT_RECORD_H
#define OUTPUT_RECORD_H

#include <stdbool.h>
#include <stdio.h>

struct field {
    char *key;
    char *value;  /* empty for null */
    bool is_text; /* and not JSON: a number, a truth value, a list */
};

/* Start as {0}. */
struct record {
    struct field *fields;
    size_t count, capacity;
};

/* Replaces a field with the same key. */
void record_add(struct record *record, const char *key, const char *value,
                bool is_text);
/* What is not finite is null. */
void record_number(struct record *record, const char *key, double value);
/* Adds to the text under a key, after a semicolon if there is some already. */
void record_clause(struct record *record, const char *key, const char *format,
                   ...) __attribute__((format(printf, 3, 4)));
/* The value under a key, or null. */
const char *record_find(const struct record *record, const char *key);
void record_append(struct record *record, const struct record *more);
void record_clear(struct record *record);

static inline void record_text(struct record *record, const char *key,
                               const char *text)
{
    record_add(record, key, text ? text : "", text != NULL);
}

static inline void record_truth(struct record *record, const char *key,
                                bool truth)
{
    record_add(record, key, truth ? "true" : "false", false);
}

/* The members of an object, without its braces. */
void record_put_json(FILE *out, const struct record *record,
                     const char *separator);
/* Leaves out objects and lists. */
void record_put_csv(FILE *out, const struct record *record, bool with_header);

#endif
