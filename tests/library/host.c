/* host PLUGIN: a thread and a signal outlive the plug-in. Exits with 42. */
#include "config.h"

#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

static pthread_barrier_t barrier;
static double (*simulate)(void);

static void on_fault(int number)
{
    (void)number;
    _exit(42);
}

static void *outlive(void *end)
{
    *(double *)end = simulate();
    pthread_barrier_wait(&barrier); /* has simulated */
    pthread_barrier_wait(&barrier); /* is unloaded */
    return NULL;
}

int main(int argc, char *argv[])
{
    signal(SIGSEGV, on_fault);
    pthread_barrier_init(&barrier, NULL, 2);
    for (int load = 0; load < 2; load++) {
        void *plugin = dlopen(argv[argc - 1], RTLD_NOW);
        pthread_t thread;
        double end = 0;

        if (!plugin)
            return 1;
        *(void **)&simulate = dlsym(plugin, "simulate");
        pthread_create(&thread, NULL, outlive, &end);
        pthread_barrier_wait(&barrier);
        dlclose(plugin);
        pthread_barrier_wait(&barrier);
        pthread_join(thread, NULL);
        if (end != 8)
            return 2;
    }
    raise(SIGSEGV);
    return 3;
}
