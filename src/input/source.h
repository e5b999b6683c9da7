/* A file's bytes, through another program if it is compressed or Parquet. */
#ifndef INPUT_SOURCE_H
#define INPUT_SOURCE_H

#include "base/failure.h"
#include "base/progress.h"

#include <stdio.h>
#include <sys/types.h>

struct source {
    const char *name; /* for messages */
    int fd;
    int file; /* the file itself, whose offset shows how far reading has got */
    struct progress *progress;
    const char *program;
    pid_t child;
    FILE *complaints; /* the program's standard error */
    char head[512];   /* read early, to learn what the file is */
    size_t head_size;
};

/* "-" is standard input. Close the source even if opening fails. */
bool source_open(struct source *source, const char *path,
                 struct progress *progress, struct failure *failure);
/* `size` is at least that of `head`. 0 at the end, and -1 on failure. */
ssize_t source_read(struct source *source, char *buffer, size_t size,
                    struct failure *failure);
void source_close(struct source *source);

const char *source_name(const char *path);

#endif
