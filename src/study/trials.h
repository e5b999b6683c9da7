/* Trials of fleet sizes, and two ways to home in on the target. */
#ifndef STUDY_TRIALS_H
#define STUDY_TRIALS_H

#include "study/line.h"
#include "study/sizing.h"

#define RESOLUTION 0.01
/* Service is straight over this share of the fleet, either side of a size. */
#define STRAIGHT_SPAN 0.025
/* Runs come in pairs, so that a second thread helps but changes nothing. */
enum { PAIR = 2 };

struct size_search {
    const struct study *study;
    struct sizing_task task;
    uint32_t limit;
    struct run *runs;     /* room for the replications of one fleet */
    struct trial *trials; /* by fleet size */
    size_t trial_count, trial_capacity;
};

struct run run_with(const struct size_search *search, double taxis,
                    size_t replication);
/* Performs the runs, and judges each by itself. */
void try_singly(const struct size_search *search, struct run runs[],
                struct trial trials[], size_t count);
/* Replicates on the search's own seeds, until the interval settles it. */
struct trial try_size(struct size_search *search, uint32_t taxis);
struct trial record_trial(struct size_search *search, enum stage stage,
                          struct trial trial);
/* After an error, every size passes. */
bool trial_passes(const struct size_search *search, const struct trial *trial);

/* By single runs, starting with those two sizes; 0 if even the limit fails. */
uint32_t guess_size(struct size_search *search, double lower, double upper);
/* The smallest fleet that passes on the search's own seeds, or 0. */
uint32_t resolve_size(struct size_search *search, uint32_t guess);

static inline struct reading reading_of(const struct size_search *search,
                                        const struct trial *trial)
{
    return (struct reading){trial->taxis,
                            shortfall_of(trial, &search->task.variant)};
}

/*
 * The share by which an answer lies above the crossing: the interval of all the
 * replications must clear the target, and then it is rounded up.
 */
static inline double headroom(const struct sizing_task *task,
                              const struct service_line *line)
{
    return line->noise * margin_of_mean(task->replications) + RESOLUTION / 2;
}

static inline uint32_t step_of(uint32_t taxis, double share)
{
    return (uint32_t)larger(floor(taxis * share), 1);
}

static inline uint32_t within_limit(const struct size_search *search,
                                    double taxis)
{
    return (uint32_t)clamp(taxis, 1, search->limit);
}

#endif
