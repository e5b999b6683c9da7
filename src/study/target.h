/* Whether a fleet meets the service target, and how surely. */
#ifndef STUDY_TARGET_H
#define STUDY_TARGET_H

#include "study/breakdown.h"
#include "study/interval.h"

/* The groups that must each meet the target, beside the whole. */
struct strictness {
    bool every_hour, every_day, every_zone;
};

enum stage { STAGE_BRACKET, STAGE_RESOLVE, STAGE_CONFIRM };

/* Replications of one fleet. */
struct trial {
    uint32_t taxis;
    enum stage stage;
    size_t replications;
    struct estimate level; /* overall, or of the worst group that must pass */
    struct estimate lost;  /* as a share */
    struct estimate loan;  /* as mean_loan has it */
};

/* Borrowing this share of the energy used is chance, and gains no taxi. */
#define TRIFLING_LOAN 0.01

/* The share of the energy used that runs borrow; NaN with no batteries. */
double mean_loan(const struct result results[], size_t count);
bool must_pass(struct strictness strictness, enum group_kind kind);
/* The lower bound, or the mean of a single run. */
double floor_of(struct estimate share);
/* The level with the lowest bound, of the groups large enough; or NaN. */
struct estimate worst_group(const struct breakdown *breakdown,
                            enum group_kind kind);
/* `runs` are those in the breakdown. */
struct trial judge_runs(const struct run runs[],
                        const struct breakdown *breakdown,
                        struct strictness strictness);
/* Both hold for the whole interval, or for the mean of a single run. */
bool surely_passes(const struct trial *trial, const struct settings *target);
bool surely_fails(const struct trial *trial, const struct settings *target);
/* It would surely pass if it borrowed nothing. */
bool fails_only_by_loan(const struct trial *trial,
                        const struct settings *target);
/* Whether the mean of any group that must pass, or of the losses, fails. */
bool fails_on_average(const struct run runs[],
                      const struct breakdown *breakdown,
                      struct strictness strictness);
/* Below 0 if its means pass. It is nearly straight in the fleet's size. */
double shortfall_of(const struct trial *trial, const struct settings *target);

static inline bool borrows(const struct trial *trial)
{
    return trial->loan.mean > TRIFLING_LOAN;
}

static inline bool is_strict(struct strictness strictness)
{
    return strictness.every_hour || strictness.every_day ||
           strictness.every_zone;
}

#endif
