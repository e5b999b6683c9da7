#include "config.h"

#include "study/runner.h"

#include "base/memory.h"

#include <pthread.h>
#include <stdlib.h>

enum { PROGRESS_STEP = 1024 }; /* requests; a shared counter is slow to touch */

struct queue {
    const struct study *study;
    struct run *runs;
    size_t count;
    atomic_size_t next;
};

struct worker {
    struct queue *queue;
    pthread_t thread;
    struct failure failure;
};

uint64_t study_effort(const struct study *study, double scale)
{
    return (uint64_t)((double)study->scenario->period.count * scale /
                      PROGRESS_STEP) +
           1;
}

static void count_progress(void *context, const struct outcome *outcome)
{
    struct progress *progress = context;

    if (outcome->number % PROGRESS_STEP == 0)
        progress->done++;
}

static void *work(void *arg)
{
    struct worker *worker = arg;
    struct queue *queue = worker->queue;
    const struct study *study = queue->study;
    ts_sim *sim = ts_new(0);

    if (!sim)
        out_of_memory();
    for (size_t i = queue->next++; i < queue->count; i = queue->next++) {
        struct run run = queue->runs[i];
        const struct observer counter = {count_progress, NULL, study->progress,
                                         run.observers};

        if (study->progress)
            run.observers = &counter;
        if (!simulate(sim, study->scenario, &run, &worker->failure))
            queue->next = queue->count;
        queue->runs[i].result = run.result;
    }
    ts_free(sim);
    return NULL;
}

bool study_perform(const struct study *study, struct run runs[], size_t count)
{
    struct queue queue = {study, runs, count, 0};
    struct worker *workers = allocate(study->threads, sizeof *workers);
    size_t started = 1; /* this thread is the first */

    for (size_t i = 0; i < study->threads; i++)
        workers[i].queue = &queue;
    while (started < study->threads && started < count &&
           pthread_create(&workers[started].thread, NULL, work,
                          &workers[started]) == 0)
        started++;
    work(&workers[0]);
    for (size_t i = 0; i < started; i++) {
        if (i > 0)
            pthread_join(workers[i].thread, NULL);
        if (has_failed(&workers[i].failure))
            *study->failure = workers[i].failure;
    }
    free(workers);
    return !has_failed(study->failure);
}
