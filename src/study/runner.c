#include "config.h"

#include "study/runner.h"

#include "base/memory.h"

enum { PROGRESS_STEP = 1024 }; /* requests; a shared counter is slow to touch */

struct batch {
    const struct study *study;
    struct run *runs;
    atomic_bool failed; /* whoever sets it writes the study's failure */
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

    if (outcome->request.number % PROGRESS_STEP == 0)
        progress->done++;
}

static double perform_run(ts_sim *sim, size_t index, void *arg)
{
    struct batch *batch = arg;
    const struct study *study = batch->study;
    struct run run = batch->runs[index];
    struct failure failure = {0};
    const struct observer counter = {.outcome = count_progress,
                                     .context = study->progress,
                                     .next = run.observers};

    if (study->progress)
        run.observers = &counter;
    if (!simulate(sim, study->scenario, &run, &failure)) {
        if (!atomic_exchange(&batch->failed, true))
            *study->failure = failure;
        ts_abort(sim, "the run failed");
    }
    batch->runs[index].result = run.result;
    return NAN; /* a run has many results, which its caller tallies */
}

bool study_perform(const struct study *study, struct run runs[], size_t count)
{
    struct batch batch = {study, runs, false};
    ts_study replications = {.trial = perform_run,
                             .arg = &batch,
                             .count = count,
                             .threads = study->threads};

    if (!ts_replicate(&replications) && !batch.failed)
        out_of_memory();
    return !has_failed(study->failure);
}
