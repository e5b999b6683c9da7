/* A CSV file as rows of roles: past its title, in its own conventions. */
#ifndef INPUT_TABLE_H
#define INPUT_TABLE_H

#include "base/geo.h"
#include "input/csv.h"
#include "input/readings.h"
#include "input/values.h"

enum { MOST_ROWS = 200000000, MOST_SEATS = 1000 };

/* What the user has said about a file. All may be left zero. */
struct table_options {
    const char *columns[NAMED_ROLES];
    const struct file_unit *units[NAMED_ROLES];
    const struct file_unit *place_unit;
    const char *time_format;
    enum date_order date_order;
    char decimal_mark;
    /* Where several files share a clock, even one day must be placed. */
    enum date_order likely_date_order;
    bool has_companions;
    /* Travel is the user's own, and need not be like a real city's. */
    bool travel_is_given;
    bool has_plugs, zones_are_points;
    struct progress *progress;
    struct readings *readings; /* where each table tells how it was read */
};

struct column {
    char name[64];   /* or its position, if it has none */
    char sample[81]; /* the start of its first cell with a value */
    bool is_named, is_sampled, is_unreadable;
    bool has_bare_hours; /* such as 0700, which pass for seconds elsewhere */
};

/* A cell to quote in a message. */
struct example {
    uint64_t line; /* 0 for none */
    char value[41];
};

/* How the cells of one role have read so far. */
struct role_tally {
    uint32_t read, unread;
    unsigned layouts;
    struct example first_unread;
};

struct table {
    const char *name;
    enum table_kind kind;
    struct failure *failure;
    struct columns columns;
    struct dialect dialect;
    bool total_is_a_zone; /* set it where a row of that name is no sum */

    /* The current row. `row` counts data rows from 0. */
    struct cell cells[ROLE_COUNT];
    uint64_t line;
    uint32_t row;
    bool replaying; /* it was postponed, and has come round again */

    struct csv csv;
    const struct table_options *options;
    struct column *header;
    size_t column_count, width;
    char *header_text; /* to know it again, further down */
    size_t header_length;
    size_t other_sheets;
    const char *formats[ROLE_COUNT]; /* for strptime(3), or null */
    uint32_t rows;
    int roles[ROLE_COUNT], role_count; /* those present */
    struct role_tally tallies[ROLE_COUNT];

    FILE *postponed;
    char *replayed;
    size_t replayed_capacity;
    double first_day;
    bool several_days;
    struct example date_doubt, number_doubt;
};

/* Close the table even if opening fails. */
bool table_open(struct table *table, const char *path, enum table_kind kind,
                const struct table_options *options, struct failure *failure);
/* False if anything has failed since it was opened. */
bool table_close(struct table *table);
/* Leaves a role unused; or, if the user chose it, fails with the reason. */
bool table_drop(struct table *table, int role, const char *reason);

/* False at the end, or on a failure. */
bool table_next(struct table *table);

/*
 * Call after reading a row's values and before using them. If true, one of
 * them depends on a convention that the file has yet to show, and the row will
 * come again after the last.
 */
bool table_postpone(struct table *table);

/* cells.c: the current row's values, in seconds and metres; or NaN. */
double table_number(struct table *table, int role);
/* One that may have its unit after it, as "50 kW" has. */
double table_amount(struct table *table, int role, const char *unit);
/* "0.8" or "80%". */
double table_share(struct table *table, int role);
/* A whole number up to MOST_SEATS; yes and no are 1 and 0. */
double table_filled_count(struct table *table, int role);
/* 1 if the space type is a wheelchair's, and 0 if it is a seat. */
double table_space(struct table *table);
double table_duration(struct table *table);
struct moment table_moment(struct table *table, int role);
struct moment table_date(struct table *table, int role);
/* Counts a time that was read as unreadable after all. */
struct moment table_reject(struct table *table, int role);
/* Keeps a cell as the example, unless there is one already. */
void table_quote(const struct table *table, int role, struct example *example);
/* The coordinates at one end. */
struct point table_point(struct table *table, int end, bool in_metres);

static inline double table_count(struct table *table, int role)
{
    return table->cells[role].length ? table_filled_count(table, role) : NAN;
}

#define FAIL_ROW(table, format, ...)                                           \
    FAIL((table)->failure, "%s:%llu: " format, (table)->name,                  \
         (unsigned long long)(table)->line, __VA_ARGS__)

static inline const struct column *column_of(const struct table *table,
                                             int role)
{
    return &table->header[table->columns.position[role]];
}

/* cells.c: whether a cell is among words set off by commas, in any case. */
bool is_one_of(struct cell cell, const char *words);

/* header.c: leaves the reader at the first data row. */
bool table_find_header(struct table *table);
/* settle.c: corrects what the names suggest by what the first rows hold. */
bool table_settle_columns(struct table *table);
struct moment sample_moment(const struct column *column);
/* The first column without a role that passes a test; or ABSENT. */
int find_unused(const struct table *table, bool (*test)(const struct column *));

#endif
