/* The search for the smallest fleet that meets a service target. */
#ifndef STUDY_SIZING_H
#define STUDY_SIZING_H

#include "fleet/profile.h"
#include "study/sweep.h"

enum stage { STAGE_BRACKET, STAGE_RESOLVE, STAGE_CONFIRM };

struct trial {
    uint32_t taxis;
    enum stage stage;
    size_t replications;
    struct estimate level; /* overall, or of the worst hour */
};

struct sizing {
    struct settings variant; /* with the answer, or else the best tried */
    bool every_hour, reached;
    uint32_t fewest;  /* the smallest fleet that is not ruled out */
    uint32_t largest; /* tried */
    uint32_t peak;    /* of simultaneous rides */
    struct trial final;
    struct result *results;  /* of the final trial */
    struct run reported_run; /* its first replication */
    struct profile *profile; /* of that */
    struct trial *curve;     /* by fleet size */
    size_t curve_count, curve_capacity;
};

/* A typical search, for progress reports. */
size_t sizing_runs(size_t replications);
/* `observers` watch the run that is profiled. */
bool sizing_perform(struct sizing *sizing, const struct study *study,
                    const struct settings *variant, size_t replications,
                    bool every_hour, const struct observer *observers);
void sizing_free(struct sizing *sizing);

/* Of the trials at one size, the last is the best evidence. */
static inline bool trial_stands(const struct sizing *sizing, size_t index)
{
    return index + 1 == sizing->curve_count ||
           sizing->curve[index + 1].taxis != sizing->curve[index].taxis;
}

#endif
