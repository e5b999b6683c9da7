/* A file's bytes, through another program if they are not plain text. */
#ifndef INPUT_SOURCE_H
#define INPUT_SOURCE_H

#include "base/progress.h"
#include "input/converter.h"

#define SHEET_MARK "-------- " /* as xlsx2csv writes it */

struct source {
    const char *name; /* for messages */
    const char *path; /* null if the bytes are in no named file */
    int fd;
    int file; /* the file itself, whose offset shows how far reading has got */
    struct progress *progress;
    struct child child;
    bool has_sheets; /* a line that starts with SHEET_MARK comes before each */
    char head[512];  /* read early, to learn what the file is */
    size_t head_size;
};

/* "-" is standard input. Close the source even if opening fails. */
bool source_open(struct source *source, const char *path,
                 struct progress *progress, struct failure *failure);
/* The same, but the bytes stay as they are. `head` holds the first. */
bool source_open_raw(struct source *source, const char *path,
                     struct progress *progress, struct failure *failure);
/*
 * Before any reading: from now on, the source gives what the converter prints.
 * That gets a file that can seek, as standard input and as THE_FILE.
 */
bool source_convert(struct source *source, const struct converter *converter,
                    struct failure *failure);
/* `size` is at least that of `head`. 0 at the end, and -1 on failure. */
ssize_t source_read(struct source *source, char *buffer, size_t size,
                    struct failure *failure);
void source_close(struct source *source);

const char *source_name(const char *path);

#endif
