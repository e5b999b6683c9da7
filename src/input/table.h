/* A CSV file as rows of roles: past its title, in its own conventions. */
#ifndef INPUT_TABLE_H
#define INPUT_TABLE_H

#include "input/columns.h"
#include "input/csv.h"
#include "input/values.h"

enum { MOST_ROWS = 200000000 };

/* What the user has said about a file. All may be left zero. */
struct table_options {
    const char *columns[TRIP_ROLES];
    enum date_order date_order;
    char decimal_mark;
    /* Where several files share a clock, even one day must be placed. */
    enum date_order likely_date_order;
    bool has_companions;
    struct progress *progress;
};

struct table {
    const char *name;
    struct failure *failure;
    struct columns columns;
    struct dialect dialect;

    /* The current row. `row` counts data rows from 0. */
    struct cell cells[ROLE_COUNT];
    uint64_t line;
    uint32_t row;
    bool replaying; /* it was postponed, and has come round again */

    struct csv csv;
    const struct table_options *options;
    size_t width;
    uint32_t rows;
    int roles[ROLE_COUNT], role_count; /* those present */
    FILE *postponed;
    char *replayed;
    size_t replayed_capacity;
    double first_day;
    bool several_days;
    struct doubt {
        uint64_t line;
        char value[41];
    } date_doubt, number_doubt;
};

/* Close the table even if opening fails. */
bool table_open(struct table *table, const char *path, enum table_kind kind,
                const struct table_options *options, struct failure *failure);
/* False if anything has failed since it was opened. */
bool table_close(struct table *table);

/* False at the end, or on a failure. */
bool table_next(struct table *table);

double table_number(struct table *table, int role);
double table_duration(struct table *table);
struct moment table_moment(struct table *table, int role);

/*
 * Call after reading a row's values and before using them. If true, one of
 * them depends on a convention that the file has yet to show, and the row will
 * come again after the last.
 */
bool table_postpone(struct table *table);

#define FAIL_ROW(table, format, ...)                                           \
    FAIL((table)->failure, "%s:%llu: " format, (table)->name,                  \
         (unsigned long long)(table)->line, __VA_ARGS__)

/* header.c: leaves the reader at the first data row. */
bool table_find_header(struct table *table, enum table_kind kind);

#endif
