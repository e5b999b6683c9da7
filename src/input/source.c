#include "config.h"

#include "input/source.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char *
    *environ; /* NOLINT(readability-redundant-declaration): not everywhere */

enum { STRAY_ZERO_BYTES = 3 };

/* Files are known by their first bytes, since names mislead. */
static const struct kind {
    const char *magic, *what;
    const char *advice; /* how to convert what has no command */
    const char *command[6];
} kinds[] = {
    {"\x1f\x8b", "gzip data", NULL, {"gzip", "-dc"}},
    {"\x28\xb5\x2f\xfd", "Zstandard data", NULL, {"zstd", "-dcq"}},
    {"\xfd\x37zXZ", "xz data", NULL, {"xz", "-dc"}},
    {"BZh", "bzip2 data", NULL, {"bzip2", "-dc"}},
    {"PAR1",
     "Parquet",
     NULL,
     {"duckdb", "-init", "/dev/null", "-c",
      ("COPY (FROM read_parquet('/dev/stdin')) TO '/dev/stdout' (FORMAT csv, "
       "HEADER)")}},
    {"\xff\xfe",
     "UTF-16 text",
     "convert it with: iconv -f UTF-16 -t UTF-8",
     {0}},
    {"\xfe\xff",
     "UTF-16 text",
     "convert it with: iconv -f UTF-16 -t UTF-8",
     {0}},
    {"PK\x03\x04",
     "a workbook (.xlsx, .ods) or a zip archive",
     "save the sheet as CSV, or unzip it",
     {0}},
    {"\xd0\xcf\x11\xe0",
     "an Excel workbook (.xls)",
     "save the sheet as CSV",
     {0}},
    {"version https://git-lfs",
     "a Git LFS pointer, not the data",
     "fetch the data with: git lfs pull",
     {0}},
};

const char *source_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static bool fail_system(const struct source *source, struct failure *failure)
{
    return FAIL(failure, "%s: %s", source->name, strerror(errno));
}

static bool reap(struct source *source, struct failure *failure)
{
    int status = 0;
    char said[200] = "";

    waitpid(source->child, &status, 0);
    source->child = 0;
    if (WIFEXITED(status) && WEXITSTATUS(status) == 0)
        return true;
    rewind(source->complaints);
    while (fgets(said, sizeof said, source->complaints) &&
           (said[0] == '\n' || said[0] == '-'))
        continue;
    return FAIL(failure,
                "%s: %s failed, so the file may be damaged or cut short: %.*s",
                source->name, source->program, (int)strcspn(said, "\n"), said);
}

ssize_t source_read(struct source *source, char *buffer, size_t size,
                    struct failure *failure)
{
    ssize_t got = (ssize_t)source->head_size;

    if (got > 0) {
        memcpy(buffer, source->head, source->head_size);
        source->head_size = 0;
        return got;
    }
    if (source->progress)
        source->progress->done = (uint64_t)lseek(source->file, 0, SEEK_CUR);
    got = read(source->fd, buffer, size);
    if (got < 0)
        fail_system(source, failure);
    return got == 0 && source->child && !reap(source, failure) ? -1 : got;
}

static bool read_head(struct source *source, struct failure *failure)
{
    size_t size = 0;
    ssize_t got = 1;

    source->head_size = 0;
    while (got > 0 && size < sizeof source->head) {
        got = source_read(source, source->head + size,
                          sizeof source->head - size, failure);
        size += got > 0 ? (size_t)got : 0;
    }
    source->head_size = size;
    return got >= 0;
}

static const struct kind *identify(const struct source *source)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (source->head_size >= strlen(kinds[i].magic) &&
            memcmp(source->head, kinds[i].magic, strlen(kinds[i].magic)) == 0)
            return &kinds[i];
    return NULL;
}

static void replace_fd(struct source *source, int fd)
{
    close(source->fd);
    source->fd = fd;
}

/* A pipe cannot take back the bytes that were read, and Parquet must seek. */
static bool return_to_start(struct source *source, struct failure *failure)
{
    if (lseek(source->fd, -(off_t)source->head_size, SEEK_CUR) >= 0)
        return true;

    FILE *copy = tmpfile();
    char buffer[1 << 16];
    ssize_t got = 0;
    if (!copy)
        return fail_system(source, failure);
    while ((got = source_read(source, buffer, sizeof buffer, failure)) > 0 &&
           fwrite(buffer, (size_t)got, 1, copy) == 1)
        continue;

    const bool ok =
        (got == 0 && fflush(copy) == 0) || fail_system(source, failure);
    replace_fd(source, dup(fileno(copy)));
    fclose(copy);
    lseek(source->fd, 0, SEEK_SET);
    return ok;
}

/* DuckDB writes zoned times in the local zone, which must change nothing. */
static const char **environment_in_utc(void)
{
    size_t count = 0;

    while (environ[count])
        count++;

    const char **variables = allocate(count + 2, sizeof *variables);
    const char **next = variables;
    *next++ = "TZ=UTC";
    for (size_t i = 0; i < count; i++)
        if (strncmp(environ[i], "TZ=", 3) != 0)
            *next++ = environ[i];
    return variables;
}

/* posix_spawn changes none of its strings, but predates const. */
static char *const *for_spawn(const char *const *strings)
{
    const union {
        const char *const *constant;
        char *const *historic;
    } both = {strings};

    return both.historic;
}

static bool start_program(struct source *source, const struct kind *kind,
                          struct failure *failure)
{
    posix_spawn_file_actions_t actions;
    int ends[2];

    source->program = kind->command[0];
    source->complaints = tmpfile();
    if (!source->complaints || pipe(ends) != 0)
        return fail_system(source, failure);

    const char **variables = environment_in_utc();
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, source->fd, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(source->complaints),
                                     STDERR_FILENO);
    posix_spawn_file_actions_addclose(&actions, ends[0]);
    const int error =
        posix_spawnp(&source->child, source->program, &actions, NULL,
                     for_spawn(kind->command), for_spawn(variables));
    posix_spawn_file_actions_destroy(&actions);
    free(variables);
    close(ends[1]);
    replace_fd(source, ends[0]);
    if (error == 0)
        return true;
    source->child = 0;
    return FAIL(failure, "%s is %s; install the program %s to read it (%s)",
                source->name, kind->what, source->program, strerror(error));
}

static size_t count_zero_bytes(const struct source *source)
{
    size_t count = 0;

    for (size_t i = 0; i < source->head_size; i++)
        count += source->head[i] == '\0';
    return count;
}

bool source_open(struct source *source, const char *path,
                 struct progress *progress, struct failure *failure)
{
    *source = (struct source){
        .name = source_name(path),
        .fd = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY),
        .file = -1,
    };
    if (source->fd < 0)
        return fail_system(source, failure);

    struct stat status;
    if (progress && fstat(source->fd, &status) == 0 &&
        S_ISREG(status.st_mode)) {
        source->file = dup(source->fd);
        source->progress = progress;
        progress_begin(progress, "reading", (uint64_t)status.st_size);
    }
    if (!read_head(source, failure))
        return false;

    const struct kind *kind = identify(source);
    if (kind && kind->command[0]) {
        if (!return_to_start(source, failure) ||
            !start_program(source, kind, failure) ||
            !read_head(source, failure))
            return false;
        kind = identify(source);
    }
    if (kind)
        return FAIL(failure, "%s %s %s; %s", source->name,
                    source->program ? "holds" : "is", kind->what,
                    kind->advice ? kind->advice : "unpack it first");
    if (count_zero_bytes(source) > STRAY_ZERO_BYTES)
        return FAIL(failure,
                    "%s is binary data or UTF-16 text, not CSV; unpack it, or "
                    "convert it with: iconv -f UTF-16LE -t UTF-8",
                    source->name);
    return true;
}

void source_close(struct source *source)
{
    if (source->child) {
        kill(source->child, SIGKILL);
        waitpid(source->child, NULL, 0);
    }
    if (source->complaints)
        fclose(source->complaints);
    if (source->file >= 0)
        close(source->file);
    if (source->fd >= 0)
        close(source->fd);
}
