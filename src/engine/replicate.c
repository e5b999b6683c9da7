/* Replications on threads. No result depends on how many threads there are. */
#include "config.h"

#include "taxisim.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct batch {
    const ts_study *study;
    double *results;
    atomic_size_t next;
};

struct worker {
    struct batch *batch;
    pthread_t thread;
    ts_sim *sim;  /* left as it is if a trial fails */
    size_t index; /* of its latest trial */
};

static void *work(void *arg)
{
    struct worker *worker = arg;
    struct batch *batch = worker->batch;
    const ts_study *study = batch->study;

    while ((worker->index = batch->next++) < study->count) {
        batch->results[worker->index] =
            study->trial(worker->sim, worker->index, study->arg);
        if (ts_error(worker->sim)) {
            batch->next = study->count;
            break;
        }
        ts_reset(worker->sim);
    }
    return NULL;
}

/* Gives the number that took part. The calling thread is the first. */
static size_t employ(struct worker workers[], size_t wanted,
                     struct batch *batch)
{
    size_t started = 0;

    for (; started < wanted; started++) {
        struct worker *worker = &workers[started];

        worker->batch = batch;
        worker->sim = ts_new(batch->study->stack_size);
        if (!worker->sim ||
            (started > 0 &&
             pthread_create(&worker->thread, NULL, work, worker) != 0)) {
            ts_free(worker->sim);
            break;
        }
    }
    if (started > 0)
        work(&workers[0]);
    for (size_t i = 1; i < started; i++)
        pthread_join(workers[i].thread, NULL);
    return started;
}

/* Trials start in order, so the first to fail is the same on any threads. */
static void dismiss(struct worker workers[], size_t count, ts_study *study)
{
    size_t first_failed = SIZE_MAX;

    for (size_t i = 0; i < count; i++) {
        const char *error = ts_error(workers[i].sim);

        if (error && workers[i].index < first_failed) {
            first_failed = workers[i].index;
            snprintf(study->error, sizeof study->error, "replication %zu: %s",
                     first_failed, error);
        }
        ts_free(workers[i].sim);
    }
}

static size_t threads_for(const ts_study *study)
{
    size_t threads = study->threads;

    if (threads == 0) {
        const long processors = sysconf(_SC_NPROCESSORS_ONLN);

        threads = processors > 1 ? (size_t)processors : 1;
    }
    return threads < study->count ? threads : study->count;
}

static void perform(ts_study *study)
{
    const size_t threads = threads_for(study);
    struct batch batch = {study, calloc(study->count, sizeof(double)), 0};
    struct worker *workers = calloc(threads, sizeof *workers);
    const size_t started =
        workers && batch.results ? employ(workers, threads, &batch) : 0;

    if (started == 0)
        snprintf(study->error, sizeof study->error,
                 "ts_replicate: out of memory, or the stack size is absurd");
    dismiss(workers, started, study);
    for (size_t i = 0; started > 0 && !*study->error && i < study->count; i++)
        if (!isnan(batch.results[i]))
            ts_tally_add(&study->tally, batch.results[i]);
    free(workers);
    free(batch.results);
}

bool ts_replicate(ts_study *study)
{
    study->tally = (ts_tally){0};
    study->error[0] = '\0';
    if (!study->trial)
        snprintf(study->error, sizeof study->error,
                 "ts_replicate: the trial is null");
    else if (study->count > 0)
        perform(study);
    study->interval = ts_tally_interval(&study->tally, 0.95);
    return !*study->error;
}
