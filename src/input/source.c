#include "config.h"

#include "input/source.h"

#include "input/containers.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STRAY_ZERO_BYTES = 3, MOST_CONVERSIONS = 3 };

const char *source_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static bool fail_system(const struct source *source, struct failure *failure)
{
    return FAIL(failure, "%s: %s", source->name, strerror(errno));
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
    if (got == 0 && source->child.pid &&
        !child_finish(&source->child, source->name, failure))
        return -1;
    return got;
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

    FILE *copy = temporary_file();
    char buffer[1 << 16];
    ssize_t got = 0;
    if (!copy)
        return FAIL(failure, "%s: temporary file: %s", source->name,
                    strerror(errno));
    source->path = NULL;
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

bool source_convert(struct source *source, const struct converter *converter,
                    struct failure *failure)
{
    if (!return_to_start(source, failure))
        return false;

    /* From the root, a name cannot pass for an option or a URL. */
    char *path = source->path ? realpath(source->path, NULL) : NULL;
    const struct child_input input = {source->fd, path ? path : "/dev/stdin",
                                      source->name};
    const int text = child_start(&source->child, converter, input, failure);
    free(path);
    replace_fd(source, text);
    return text >= 0 && read_head(source, failure);
}

static size_t count_zero_bytes(const struct source *source)
{
    size_t count = 0;

    for (size_t i = 0; i < source->head_size; i++)
        count += source->head[i] == '\0';
    return count;
}

bool source_open_raw(struct source *source, const char *path,
                     struct progress *progress, struct failure *failure)
{
    *source = (struct source){
        .name = source_name(path),
        .fd = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY),
        .path = strcmp(path, "-") == 0 ? NULL : path,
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
    return read_head(source, failure);
}

bool source_open(struct source *source, const char *path,
                 struct progress *progress, struct failure *failure)
{
    if (!source_open_raw(source, path, progress, failure))
        return false;

    for (int depth = 0;; depth++) {
        const struct container *container =
            identify_container((struct cell){source->head, source->head_size});

        if (!container)
            break;
        if (container->advice || depth == MOST_CONVERSIONS)
            return FAIL(failure, "%s %s %s; %s", source->name,
                        depth ? "holds" : "is", container->converter.what,
                        container->advice ? container->advice
                                          : "unpack it first");
        source->has_sheets = container->has_sheets;
        if (!source_convert(source, &container->converter, failure))
            return false;
    }
    if (count_zero_bytes(source) > STRAY_ZERO_BYTES)
        return FAIL(failure,
                    "%s is binary data or UTF-16 text, not CSV; unpack it, or "
                    "convert it with: iconv -f UTF-16LE -t UTF-8",
                    source->name);
    return true;
}

void source_close(struct source *source)
{
    child_stop(&source->child);
    if (source->file >= 0)
        close(source->file);
    if (source->fd >= 0)
        close(source->fd);
}
