/*
 * Drives the engine's stacks to their limits, for stacks.sh:
 *   stacks KERNEL PROCESSES ACT
 * KERNEL is "real", "old" (no guard markers) or "lying" (it claims to have
 * them). Once PROCESSES are alive, one more process does ACT.
 */
#include "config.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <taxisim.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/syscall.h>

/* Linked in place of the C library's, so the engine needs no test switch. */
int madvise(void *address, size_t length, int advice)
{
    const char *kernel = getenv("KERNEL");

    if (!kernel || strcmp(kernel, "real") == 0)
        return (int)syscall(SYS_madvise, address, length, advice);
    errno = EINVAL;
    return strcmp(kernel, "old") == 0 ? -1 : 0;
}
#endif

static int descend(long kib)
{
    volatile char frame[1000];

    frame[0] = 1;
    return kib > 0 ? descend(kib - 1) + frame[0] : 0;
}

static void sleeper(ts_sim *sim, void *woken)
{
    ts_hold(sim, 2);
    ++*(long *)woken;
}

static void actor(ts_sim *sim, void *arg)
{
    const char *act = arg;

    if (strcmp(act, "crash") == 0)
        raise(SIGSEGV);
    descend(strtol(act, NULL, 10));
    ts_hold(sim, 2);
}

static void own_handler(int number)
{
    _exit(number == SIGSEGV ? 42 : 43);
}

int main(int argc, char *argv[])
{
    if (argc != 4)
        return 2;
    setenv("KERNEL", argv[1], 1);
    if (getenv("OWN_HANDLER"))
        signal(SIGSEGV, own_handler);

    const long count = strtol(argv[2], NULL, 10);
    ts_sim *sim = ts_new(0);
    long woken = 0;

    for (long i = 0; i < count; i++)
        ts_spawn(sim, 0, 0, sleeper, &woken);
    ts_spawn(sim, 1, 0, actor, argv[3]);

    const ts_status status = ts_run(sim, INFINITY);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    if (status == TS_FAILED)
        fprintf(stderr, "%s\n", ts_error(sim));
    else
        printf("%ld %ld\n", woken, usage.ru_maxrss);
    ts_free(sim);
    return status != TS_FINISHED;
}
