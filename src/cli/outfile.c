#include "config.h"

#include "cli/outfile.h"

#include "base/memory.h"
#include "cli/complain.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUFFER_SIZE = 1 << 16 };

static const enum option_id output_options[OUTPUT_COUNT] = {
    [MAIN_OUTPUT] = OPT_OUTPUT,       [REPORT_OUTPUT] = OPT_REPORT,
    [RIDERS_OUTPUT] = OPT_RIDERS,     [EVENTS_OUTPUT] = OPT_EVENTS,
    [SKIPPED_OUTPUT] = OPT_SKIPPED,   [FLEET_OUTPUT] = OPT_WRITE_FLEET,
    [VEHICLES_OUTPUT] = OPT_VEHICLES,
};
static const int fatal_signals[] = {SIGHUP,  SIGINT,  SIGPIPE,
                                    SIGQUIT, SIGTERM, SIGXCPU};

/* Global because a signal handler must find them. */
static _Atomic(char *) temporaries[OUTPUT_COUNT];

void discard_outputs(void)
{
    for (size_t i = 0; i < OUTPUT_COUNT; i++)
        if (temporaries[i])
            unlink(temporaries[i]);
}

static void on_fatal_signal(int number)
{
    discard_outputs();
    signal(number, SIG_DFL);
    raise(number);
}

static void catch_signals(void)
{
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++) {
        struct sigaction action;

        sigaction(fatal_signals[i], NULL, &action);
        if (action.sa_handler == SIG_IGN) /* as under nohup */
            continue;
        action.sa_handler = on_fatal_signal;
        sigaction(fatal_signals[i], &action, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); /* a size limit is then a write error */
}

static void hold_signals(int how)
{
    sigset_t set;

    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaddset(&set, fatal_signals[i]);
    pthread_sigmask(how, &set, NULL);
}

static _Noreturn void die_writing(const char *name)
{
    struct failure failure = {0};

    record_failure(&failure, "cannot write %s: %s", name, strerror(errno));
    die(&failure);
}

static bool is_file(const struct stat *file, const char *path, int fd_if_dash)
{
    struct stat other;

    return path &&
           (strcmp(path, "-") == 0 ? fstat(fd_if_dash, &other)
                                   : stat(path, &other)) == 0 &&
           other.st_dev == file->st_dev && other.st_ino == file->st_ino;
}

static void protect_inputs(const struct arguments *arguments,
                           const struct stat *file, const char *name)
{
    static const enum option_id inputs[] = {OPT_TRAVEL_TIMES, OPT_ZONES,
                                            OPT_ROADS, OPT_CHARGERS,
                                            OPT_DISPATCH_PROGRAM};
    bool is_input = false;

    for (size_t i = 0; i < COUNT_OF(inputs); i++)
        is_input |= is_file(file, arguments->values[inputs[i]], STDIN_FILENO);
    for (size_t i = 0; i < arguments->file_count; i++)
        is_input |= is_file(file, arguments->files[i], STDIN_FILENO);
    for (size_t i = 0; i < arguments->fleet_count; i++)
        is_input |= is_file(file, arguments->fleets[i], STDIN_FILENO);
    if (is_input)
        die_of_usage(arguments, "%s is an input, and will not be overwritten",
                     name);
}

/* Where a link points, from the link's own folder; or null if it is no link. */
static char *follow_link(const char *path)
{
    char target[PATH_MAX];
    const ssize_t length = readlink(path, target, sizeof target);
    const char *slash = strrchr(path, '/');

    if (length <= 0)
        return NULL;
    return format_text("%.*s%.*s",
                       slash && *target != '/' ? (int)(slash + 1 - path) : 0,
                       path, (int)length, target);
}

/* The path with every link followed, whether or not the file exists yet. */
static char *resolve(const char *path)
{
    char *whole = realpath(path, NULL);

    if (whole || errno != ENOENT || !*path || path[strlen(path) - 1] == '/')
        return whole;

    char *target = follow_link(path); /* a loop of links is no ENOENT */
    if (target) {
        whole = resolve(target);
        free(target);
        return whole;
    }

    char *copies[] = {format_text("%s", path), format_text("%s", path)};
    char *folder = realpath(dirname(copies[0]), NULL);
    if (folder)
        whole = format_text("%s/%s", folder, basename(copies[1]));
    free(folder);
    free(copies[0]);
    free(copies[1]);
    return whole;
}

static FILE *open_temporary(struct outputs *outputs, enum output_id id,
                            const struct stat *old)
{
    const char *target = outputs->targets[id] = resolve(outputs->names[id]);
    const mode_t mask = umask(0);

    umask(mask);
    if (!target || (old && access(target, W_OK) != 0))
        return NULL;

    char *temporary = format_text("%.*s/.taxisim-XXXXXX",
                                  (int)(strrchr(target, '/') - target), target);
    hold_signals(SIG_BLOCK);
    const int fd = mkstemp(temporary);
    temporaries[id] = temporary;
    hold_signals(SIG_UNBLOCK);
    if (fd < 0)
        return NULL;
    fchmod(fd, old ? old->st_mode & 0777 : 0666 & ~mask);
    return fdopen(fd, "w");
}

/* The N of /dev/fd/N, or -1. */
static int descriptor_named(const char *name)
{
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};

    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (strncmp(name, folders[i], strlen(folders[i])) == 0)
            return (int)strtol(name + strlen(folders[i]), NULL, 10);
    return -1;
}

static FILE *open_output(struct outputs *outputs, enum output_id id,
                         const struct arguments *arguments)
{
    const char *name = outputs->names[id];
    struct stat file;

    if (strcmp(name, "-") == 0)
        return stdout;
    if (stat(name, &file) != 0)
        return open_temporary(outputs, id, NULL);
    if (S_ISREG(file.st_mode))
        protect_inputs(arguments, &file, name);
    if (strcmp(name, "/dev/null") != 0 && is_file(&file, "-", STDOUT_FILENO))
        return stdout;
    /* What the shell has opened, perhaps to append to, is written as it is. */
    if (S_ISREG(file.st_mode) && is_file(&file, "-", STDERR_FILENO))
        return stderr;
    if (descriptor_named(name) >= 0)
        return fdopen(dup(descriptor_named(name)), "w");
    /* A device or a pipe cannot be replaced, only written. */
    return S_ISREG(file.st_mode) ? open_temporary(outputs, id, &file)
                                 : fopen(name, "w");
}

void open_outputs(struct outputs *outputs, const struct arguments *arguments)
{
    bool stdout_taken = false;

    *outputs = (struct outputs){0};
    catch_signals();
    for (enum output_id id = 0; id < OUTPUT_COUNT; id++) {
        const char *name = outputs->names[id] =
            arguments->values[output_options[id]];

        if (!name)
            continue;
        outputs->files[id] = open_output(outputs, id, arguments);
        if (!outputs->files[id])
            die_writing(name);
        for (enum output_id other = 0; other < id; other++)
            if (outputs->files[other] == outputs->files[id] ||
                (outputs->targets[id] && outputs->targets[other] &&
                 strcmp(outputs->targets[id], outputs->targets[other]) == 0))
                die_of_usage(arguments, "--%s and --%s both write to %s",
                             option_kind(output_options[other]).name,
                             option_kind(output_options[id]).name, name);
        stdout_taken |= outputs->files[id] == stdout;
    }
    /* The summary gives way to a file on standard output. */
    if (!outputs->files[MAIN_OUTPUT])
        outputs->files[MAIN_OUTPUT] = stdout_taken ? stderr : stdout;

    outputs->buffers = allocate(OUTPUT_COUNT, BUFFER_SIZE);
    for (size_t id = 0; id < OUTPUT_COUNT; id++)
        if (outputs->files[id] && outputs->files[id] != stderr &&
            !isatty(fileno(outputs->files[id])))
            setvbuf(outputs->files[id], outputs->buffers + id * BUFFER_SIZE,
                    _IOFBF, BUFFER_SIZE);
}

void commit_outputs(struct outputs *outputs)
{
    for (enum output_id id = 0; id < OUTPUT_COUNT; id++) {
        FILE *file = outputs->files[id];

        if (file && (fflush(file) != 0 || ferror(file) ||
                     (outputs->targets[id] && fsync(fileno(file)) != 0) ||
                     (file != stderr && fclose(file) != 0)))
            die_writing(outputs->names[id] ? outputs->names[id]
                                           : "standard output");
    }
    free(outputs->buffers);
    hold_signals(SIG_BLOCK);
    for (enum output_id id = 0; id < OUTPUT_COUNT; id++) {
        if (outputs->targets[id] &&
            rename(temporaries[id], outputs->targets[id]) != 0)
            die_writing(outputs->names[id]);
        free(atomic_exchange(&temporaries[id], NULL));
        free(outputs->targets[id]);
    }
    hold_signals(SIG_UNBLOCK);
}
