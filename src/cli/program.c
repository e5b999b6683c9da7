/* Checks --dispatch-program before the trips take their time to load. */
#include "config.h"

#include "cli/job.h"

#include "cli/convert.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A program can be run without being readable, and then gives 0. */
static uint64_t fingerprint_of(const char *path)
{
    FILE *file = fopen(path, "rb");
    char block[BUFSIZ];
    uint64_t hash = 0;

    if (!file)
        return 0;
    while (!feof(file) && !ferror(file))
        hash = hash_bytes(hash, block, fread(block, 1, sizeof block, file));
    fclose(file);
    return hash;
}

void load_program(struct job *job)
{
    const char *path = job->arguments->values[OPT_DISPATCH_PROGRAM];
    const double timeout =
        option_value(job->arguments, OPT_DISPATCH_TIMEOUT,
                     (struct domain){DURATION, 0.001, INFINITY});
    struct stat file;

    if (!path)
        return;
    if (stat(path, &file) != 0)
        record_failure(&job->failure, "dispatch program %s: %s%s", path,
                       strerror(errno),
                       strchr(path, ' ') ? "; it is one file, with no "
                                           "arguments"
                                         : "");
    else if (!S_ISREG(file.st_mode))
        record_failure(&job->failure, "dispatch program %s is not a file",
                       path);
    else if (access(path, X_OK) != 0)
        record_failure(&job->failure,
                       "dispatch program %s is not executable; chmod +x makes "
                       "it so",
                       path);
    job_check(job);
    /* If our parent left it ignored, the program's status would be lost. */
    signal(SIGCHLD, SIG_DFL);
    job->scenario.program =
        (struct dispatch_program){path, timeout, fingerprint_of(path)};
}
