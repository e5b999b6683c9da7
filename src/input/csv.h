/* The one CSV reader: RFC 4180 records from a stream, in constant memory. */
#ifndef INPUT_CSV_H
#define INPUT_CSV_H

#include "input/cell.h"
#include "input/source.h"

#include <stdint.h>

enum { LONGEST_RECORD = 1 << 20, MOST_COLUMNS = 4096 };

struct csv {
    struct source source;
    struct failure *failure;
    char separator;

    /* The last record, until the next call. Its cells may need trimming. */
    struct cell *cells;
    size_t count;
    struct cell text; /* as it stands in the file */
    uint64_t line;
    bool unterminated; /* the file ends within it */

    char *buffer, *start, *end; /* unread bytes lie from start to end */
    char *unquoted;             /* cells whose doubled quotes were undone */
    size_t capacity, unquoted_capacity;
    bool exhausted;
    uint64_t next_line;
    uint64_t plain_from; /* the line at which to try the short cut again */
};

/* Close the reader even if opening fails. */
bool csv_open(struct csv *csv, const char *path, struct progress *progress,
              struct failure *failure);
/* Takes over a source, even one that failed to open; csv_close closes it. */
bool csv_adopt(struct csv *csv, const struct source *source,
               struct failure *failure);
void csv_close(struct csv *csv);

/* False at the end, or on a failure. */
bool csv_next(struct csv *csv);
/* Reads the next record but stays before it. A malformed one has no cells. */
bool csv_peek(struct csv *csv, char separator);
/* Shows the records of the next 64 KiB or so, and stays before them. */
bool csv_preview(struct csv *csv, void (*visit)(void *, const struct csv *),
                 void *context);
/* Reads one line as it is, whatever quotes it has. False as for csv_next. */
bool csv_next_line(struct csv *csv, struct cell *line);

static inline bool starts_sheet(const struct csv *csv)
{
    return csv->text.length >= strlen(SHEET_MARK) &&
           memcmp(csv->text.text, SHEET_MARK, strlen(SHEET_MARK)) == 0;
}

#endif
