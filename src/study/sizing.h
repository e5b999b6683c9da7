/* The search for the smallest fleet that meets a service target. */
#ifndef STUDY_SIZING_H
#define STUDY_SIZING_H

#include "study/detail.h"
#include "study/target.h"

/* How much quicker or slower empty drives may really be. */
#define TRAVEL_DOUBT 0.25

struct sizing {
    struct strictness strictness;
    bool reached;
    struct trial final;   /* at the answer, or else the best fleet tried */
    struct detail detail; /* of that */
    uint32_t fewest;      /* the smallest fleet that is not ruled out */
    uint32_t largest;     /* tried */
    uint32_t peak;        /* of simultaneous rides */
    /* The answers at either end of TRAVEL_DOUBT; NaN if out of reach. */
    double optimistic, pessimistic;
    double on_petrol; /* an electric fleet's answer without batteries; or NaN */
    struct trial *curve; /* by fleet size */
    size_t curve_count;
};

struct sizing_task {
    struct settings variant;
    size_t replications;
    uint32_t most_taxis; /* that are worth trying, or 0 if that is not known */
    struct strictness strictness;
    struct watchers watchers; /* of the run that is reported */
    bool wants_no_ranges;     /* which take most of the runs */
    bool may_confirm_briefly; /* with fewer replications, if those settle it */
};

/* A typical search, for progress reports. */
size_t sizing_runs(size_t replications);
bool sizing_perform(struct sizing *sizing, const struct study *study,
                    const struct sizing_task *task);
void sizing_free(struct sizing *sizing);
/* The smallest fleet, below any answer, that only a loan rules out; or 0. */
uint32_t fewest_on_loan(const struct sizing *sizing);

/* Of the trials at one size, the last is the best evidence. */
static inline bool trial_stands(const struct sizing *sizing, size_t index)
{
    return index + 1 == sizing->curve_count ||
           sizing->curve[index + 1].taxis != sizing->curve[index].taxis;
}

#endif
