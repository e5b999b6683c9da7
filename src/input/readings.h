/* Which column of each file served for what, to show to the user. */
#ifndef INPUT_READINGS_H
#define INPUT_READINGS_H

#include "input/columns.h"

#include <stdint.h>

struct unused_column {
    char *name;
    bool may_matter; /* the summary is to name it */
};

struct file_reading {
    enum table_kind kind;
    char *names[ROLE_COUNT];       /* null for a role that no column served */
    const char *units[ROLE_COUNT]; /* "min", "degrees", "date"...; or null */
    /* Cells that were taken as empty, though their rows were kept. */
    size_t unread[ROLE_COUNT];
    uint64_t first_unread[ROLE_COUNT]; /* a line */
    struct unused_column *unused;
    size_t unused_count;
    size_t other_sheets; /* of a workbook, left out as they lack the header */
};

/* Start as {0}. */
struct readings {
    struct file_reading *files;
    size_t count, capacity;
};

struct table;
/* Call when the table has been read to its end. */
void readings_add(struct readings *readings, const struct table *table);
void readings_free(struct readings *readings);

#endif
