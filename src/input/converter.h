/* Another program that turns a file into text. No shell is involved. */
#ifndef INPUT_CONVERTER_H
#define INPUT_CONVERTER_H

#include "base/failure.h"

#include <stdio.h>
#include <sys/types.h>

enum { MOST_ARGUMENTS = 16 };

/* An argument that stands for a name by which the file can be opened. */
#define THE_FILE "{}"

struct converter {
    const char *what;    /* the kind of file, as in "FILE is Parquet" */
    const char *package; /* Debian's, or where else to get the program */
    const char *command[MOST_ARGUMENTS];
};

/* A converter at work. Start as {0}. */
struct child {
    const char *program;
    pid_t pid;
    FILE *complaints; /* its standard error */
};

/* The file, as the child gets it and as messages name it. */
struct child_input {
    int fd;
    const char *path, *name;
};

/* Gives a descriptor from which to read the text, or -1. */
int child_start(struct child *child, const struct converter *converter,
                struct child_input input, struct failure *failure);
/* Call at the end of the text, which is whole only if this is true. */
bool child_finish(struct child *child, const char *name,
                  struct failure *failure);
void child_stop(struct child *child);

/* As tmpfile(3), but in TMPDIR. */
FILE *temporary_file(void);

#endif
