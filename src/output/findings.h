/* What a command found, from which every kind of output is written. */
#ifndef OUTPUT_FINDINGS_H
#define OUTPUT_FINDINGS_H

#include "output/setup.h"
#include "study/bound.h"
#include "study/shifts.h"
#include "study/sweep.h"

/* It has a sweep, a run (perhaps of a plan), sizings or a bound. */
struct findings {
    const struct setup *setup;
    const struct grid *grid;
    const struct sweep *sweep;
    const struct detail *run;
    const struct sizing *sizings; /* one a variant */
    const struct bound *bound;
    const struct shift_plan *plan; /* which the run is of, or null */
};

/* Null for a sweep. */
static inline const struct detail *detail_for(const struct findings *findings,
                                              size_t variant)
{
    return findings->sizings ? &findings->sizings[variant].detail
                             : findings->run;
}

/* A search may confirm its answer with fewer than were asked for. */
static inline size_t replications_for(const struct findings *findings,
                                      size_t variant)
{
    return findings->sizings ? findings->sizings[variant].final.replications
                             : findings->grid->replications;
}

/* One a replication. */
static inline const struct result *results_for(const struct findings *findings,
                                               size_t variant)
{
    return findings->sweep ? sweep_results(findings->sweep, variant)
                           : detail_for(findings, variant)->results;
}

#endif
