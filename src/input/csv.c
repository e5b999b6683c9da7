#include "config.h"

#include "input/csv.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdlib.h>

enum { READ_SIZE = 1 << 16, WORD = sizeof(uint64_t) };

enum outcome { RECORD, NEEDS_MORE, OPEN_QUOTE, TOO_WIDE };

/* One attempt at a record. Nothing is changed until it is accepted. */
struct scan {
    char *at, *unquoted;
    uint64_t lines;
};

static inline bool is_line_end(char c)
{
    return c == '\n' || c == '\r';
}

static bool refill(struct csv *csv)
{
    const size_t kept = (size_t)(csv->end - csv->start);

    if (kept > LONGEST_RECORD)
        return FAIL(
            csv->failure,
            "%s:%" PRIu64 ": the row is longer than the limit of 1 MiB%s",
            csv->source.name, csv->next_line,
            memchr(csv->start, '"', kept) ? "; is a quote left open?" : "");
    if (kept > 0)
        memmove(csv->buffer, csv->start, kept);
    RESERVE(csv->buffer, csv->capacity, kept + READ_SIZE + WORD);
    RESERVE(csv->unquoted, csv->unquoted_capacity, kept + READ_SIZE);

    const ssize_t got =
        source_read(&csv->source, csv->buffer + kept, READ_SIZE, csv->failure);
    csv->start = csv->buffer;
    csv->end = csv->buffer + kept + (got > 0 ? got : 0);
    memset(csv->end, '\n', WORD); /* stops every scan */
    csv->exhausted = got <= 0;
    return got >= 0;
}

static void prepare(struct csv *csv, struct failure *failure)
{
    *csv = (struct csv){
        .failure = failure,
        .separator = ',',
        .cells = allocate(MOST_COLUMNS, sizeof *csv->cells),
        .next_line = 1,
    };
}

bool csv_open(struct csv *csv, const char *path, struct progress *progress,
              struct failure *failure)
{
    prepare(csv, failure);
    if (!source_open(&csv->source, path, progress, failure) || !refill(csv))
        return false;
    if (memcmp(csv->start, "\xef\xbb\xbf", 3) == 0)
        csv->start += 3;
    return true;
}

bool csv_adopt(struct csv *csv, const struct source *source,
               struct failure *failure)
{
    prepare(csv, failure);
    csv->source = *source;
    return !has_failed(failure) && refill(csv);
}

void csv_close(struct csv *csv)
{
    source_close(&csv->source);
    free(csv->cells);
    free(csv->buffer);
    free(csv->unquoted);
}

/* Looks at eight bytes at a time for the separator or a control character. */
static inline char *find_cell_end(char *at, char separator)
{
    const uint64_t ones = UINT64_MAX / 255;

    for (;;) {
        uint64_t word = 0;

        memcpy(&word, at, WORD);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
        word = __builtin_bswap64(word);
#endif
        const uint64_t other = word ^ ones * (unsigned char)separator;
        const uint64_t hits =
            (((other - ones) & ~other) | ((word - ones * ('\r' + 1)) & ~word)) &
            ones << 7;
        if (!hits) {
            at += WORD;
            continue;
        }
        at += __builtin_ctzll(hits) / 8;
        if (*at == separator || is_line_end(*at))
            return at;
        at++;
    }
}

static enum outcome scan_quoted(const struct csv *csv, struct scan *scan,
                                struct cell *cell)
{
    char *const text = scan->unquoted;
    char *at = scan->at + 1;
    uint64_t lines = 0;

    for (; at < csv->end && (*at != '"' || at[1] == '"'); at++) {
        at += *at == '"';
        lines += *at == '\n' || (*at == '\r' && at[1] != '\n');
        *scan->unquoted++ = *at;
    }
    if (at == csv->end && !csv->exhausted)
        return NEEDS_MORE;

    /* A stray quote must not swallow rows unnoticed. */
    const bool closed = at < csv->end;
    char *const end = find_cell_end(at + closed, csv->separator);
    const struct cell rest = {at + closed, (size_t)(end - at - closed)};
    if (lines > 0 && (!closed || cell_trim(rest).length > 0))
        return OPEN_QUOTE;

    memcpy(scan->unquoted, rest.text, rest.length);
    scan->unquoted += rest.length;
    *cell = (struct cell){text, (size_t)(scan->unquoted - text)};
    scan->lines += lines;
    scan->at = end;
    return RECORD;
}

__attribute__((always_inline)) static inline enum outcome
scan_record(struct csv *csv, struct scan *scan)
{
    const char separator = csv->separator;
    struct cell *cell = csv->cells;
    char *at = csv->start;

    *scan = (struct scan){.unquoted = csv->unquoted, .lines = 1};
    for (;; at++) {
        while (*at == ' ')
            at++;
        if (*at == '"') {
            scan->at = at;
            const enum outcome outcome = scan_quoted(csv, scan, cell);
            if (outcome != RECORD)
                return outcome;
            at = scan->at;
        } else {
            cell->text = at;
            at = find_cell_end(at, separator);
            cell->length = (size_t)(at - cell->text);
        }
        cell++;
        if (*at != separator)
            break;
        if (cell == csv->cells + MOST_COLUMNS)
            return TOO_WIDE;
    }
    /* A carriage return may yet be followed by a line feed. */
    if (at + (*at == '\r') >= csv->end && !csv->exhausted)
        return NEEDS_MORE;

    csv->count = (size_t)(cell - csv->cells);
    csv->text = (struct cell){csv->start, (size_t)(at - csv->start)};
    csv->unterminated = at == csv->end;
    at += *at == '\r' && at[1] == '\n' ? 2 : 1;
    scan->at = at < csv->end ? at : csv->end;
    return RECORD;
}

static bool read_record(struct csv *csv, bool peeking)
{
    struct scan scan;
    enum outcome outcome = NEEDS_MORE;

    csv->line = csv->next_line;
    while ((outcome = scan_record(csv, &scan)) == NEEDS_MORE)
        if (!refill(csv))
            return false;
    if (csv->start == csv->end)
        return false;

    if (outcome == TOO_WIDE)
        return FAIL(csv->failure,
                    "%s:%" PRIu64 ": more than the limit of %d columns",
                    csv->source.name, csv->line, MOST_COLUMNS);
    if (outcome == OPEN_QUOTE) {
        csv->count = 0;
        return peeking ||
               FAIL(csv->failure, "%s:%" PRIu64 ": a quote is left open",
                    csv->source.name, csv->line);
    }
    if (!peeking) {
        csv->start = scan.at;
        csv->next_line += scan.lines;
    }
    return true;
}

bool csv_next(struct csv *csv)
{
    return read_record(csv, false);
}

bool csv_peek(struct csv *csv, char separator)
{
    csv->separator = separator;
    return read_record(csv, true);
}

bool csv_preview(struct csv *csv, void (*visit)(void *, const struct csv *),
                 void *context)
{
    while (csv->end - csv->start < READ_SIZE && !csv->exhausted)
        if (!refill(csv))
            return false;
    csv_peek(csv, csv->separator); /* the first record may be longer still */

    struct csv ahead = *csv;
    for (struct scan scan;
         ahead.start < ahead.end && scan_record(&ahead, &scan) == RECORD;
         ahead.start = scan.at)
        visit(context, &ahead);
    return !has_failed(csv->failure);
}

bool csv_next_line(struct csv *csv, struct cell *line)
{
    char *end = find_cell_end(csv->start, '\n');

    while (end + (*end == '\r') >= csv->end && !csv->exhausted) {
        if (!refill(csv))
            return false;
        end = find_cell_end(csv->start, '\n');
    }
    if (csv->start == csv->end)
        return false;
    *line = (struct cell){csv->start, (size_t)(end - csv->start)};
    csv->line = csv->next_line++;
    end += *end == '\r' && end[1] == '\n' ? 2 : 1;
    csv->start = end < csv->end ? end : csv->end;
    return true;
}
