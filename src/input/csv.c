#include "config.h"

#include "input/csv.h"

#include "base/memory.h"
#include "input/word.h"

#include <inttypes.h>
#include <stdlib.h>

enum { READ_SIZE = 1 << 16, SLOW_LINES = 16 };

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

static inline char *find_cell_end(char *at, char separator)
{
    for (;;) {
        const uint64_t word = load_word(at);
        const uint64_t hits =
            bytes_equal(word, separator) | bytes_below(word, '\r' + 1);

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

/*
 * Splits a line that has no quote, as nearly all have none, a word at a time.
 * False for any other line, with nothing changed but the cells.
 */
static inline bool split_plain_line(struct csv *csv)
{
    const char separator = csv->separator;
    const char *const line_end =
        memchr(csv->start, '\n', (size_t)(csv->end - csv->start) + 1);
    const char *start = csv->start;
    struct cell *cell = csv->cells;

    if (line_end == csv->end || line_end - start >= MOST_COLUMNS)
        return false;

    const size_t length =
        (size_t)(line_end - start) - (line_end > start && line_end[-1] == '\r');
    const char *const end = start + length;
    if (memchr(start, '"', length) || memchr(start, '\r', length))
        return false;
    csv->text = (struct cell){start, length};
    for (const char *word = start; word < end; word += WORD) {
        uint64_t hits = bytes_equal(load_word(word), separator);

        if (end - word < WORD)
            hits &= UINT64_MAX >> 8 * (WORD - (end - word));
        for (; hits; hits &= hits - 1) {
            const char *at = word + (unsigned)__builtin_ctzll(hits) / 8;

            *cell++ = (struct cell){start, (size_t)(at - start)};
            start = at + 1;
        }
    }
    *cell++ = (struct cell){start, (size_t)(end - start)};
    csv->count = (size_t)(cell - csv->cells);
    csv->unterminated = false;
    csv->start += line_end + 1 - csv->start;
    csv->line = csv->next_line++;
    return true;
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
    /* A file that has failed the short cut will most likely do so again. */
    if (csv->next_line >= csv->plain_from) {
        if (split_plain_line(csv))
            return true;
        csv->plain_from = csv->next_line + SLOW_LINES;
    }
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
