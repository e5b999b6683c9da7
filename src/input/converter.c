#include "config.h"

#include "input/converter.h"

#include "base/memory.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* NOLINTNEXTLINE(readability-redundant-declaration): not everywhere */
extern char **environ;

FILE *temporary_file(void)
{
    const char *folder = getenv("TMPDIR");
    char *path =
        format_text("%s/taxisim-XXXXXX", folder && *folder ? folder : "/tmp");
    const int fd = mkstemp(path);

    if (fd >= 0)
        unlink(path);
    free(path);
    return fd >= 0 ? fdopen(fd, "w+") : NULL;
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

/* Gives 0, or the number of the error. */
static int spawn(struct child *child, const struct converter *converter,
                 struct child_input input, const int pipe_ends[2])
{
    const char *command[MOST_ARGUMENTS + 1] = {0};
    const char **variables = environment_in_utc();
    posix_spawn_file_actions_t actions;

    for (size_t i = 0; i < MOST_ARGUMENTS && converter->command[i]; i++)
        command[i] = strcmp(converter->command[i], THE_FILE) == 0
                         ? input.path
                         : converter->command[i];
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input.fd, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, pipe_ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(child->complaints),
                                     STDERR_FILENO);
    posix_spawn_file_actions_addclose(&actions, pipe_ends[0]);

    const int error = posix_spawnp(&child->pid, child->program, &actions, NULL,
                                   for_spawn(command), for_spawn(variables));
    posix_spawn_file_actions_destroy(&actions);
    free(variables);
    return error;
}

int child_start(struct child *child, const struct converter *converter,
                struct child_input input, struct failure *failure)
{
    int pipe_ends[2];

    /* If our parent left it ignored, the child's status would be lost. */
    signal(SIGCHLD, SIG_DFL);
    child_stop(child);
    *child = (struct child){.program = converter->command[0],
                            .complaints = temporary_file()};
    if (!child->complaints || pipe(pipe_ends) != 0) {
        record_failure(failure, "%s: temporary file: %s", input.name,
                       strerror(errno));
        return -1;
    }

    const int error = spawn(child, converter, input, pipe_ends);
    close(pipe_ends[1]);
    if (error == 0)
        return pipe_ends[0];
    close(pipe_ends[0]);
    child->pid = 0;
    record_failure(failure,
                   "%s is %s; install the program %s to read it (%s).\nIt is "
                   "in the package %s.",
                   input.name, converter->what, child->program, strerror(error),
                   converter->package);
    return -1;
}

bool child_finish(struct child *child, const char *name,
                  struct failure *failure)
{
    int status = 0;
    char said[200] = "";
    const bool ended = waitpid(child->pid, &status, 0) == child->pid;

    child->pid = 0;
    if (ended && WIFEXITED(status) && WEXITSTATUS(status) == 0)
        return true;
    rewind(child->complaints);
    while (fgets(said, sizeof said, child->complaints) &&
           (said[0] == '\n' || said[0] == '-'))
        continue;
    return FAIL(failure,
                "%s: %s failed, so the file may be damaged or cut short: %.*s",
                name, child->program, (int)strcspn(said, "\n"), said);
}

void child_stop(struct child *child)
{
    if (child->pid) {
        kill(child->pid, SIGKILL);
        waitpid(child->pid, NULL, 0);
    }
    if (child->complaints)
        fclose(child->complaints);
    *child = (struct child){0};
}
