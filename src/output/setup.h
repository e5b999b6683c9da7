/* What was read and what was assumed, as plain data that a shard can carry. */
#ifndef OUTPUT_SETUP_H
#define OUTPUT_SETUP_H

#include "output/fields.h"
#include "study/bound.h"
#include "study/shifts.h"
#include "study/sweep.h"

struct setup {
    struct record notes; /* for people: a label and a sentence each */
    struct record facts; /* for programs */
    /* For run and size; shards have no need of them. */
    char *assumptions;    /* those of every variant, or null */
    char *recorded_waits; /* in words, or null */
    bool has_trip_file;
};

/* What only the command line knows. */
struct provenance {
    const char *source; /* the files' names; null for the built-in city */
    const char *from, *to, *days;
    double longest_ride;
    uint64_t seed;
    bool fleet_is_derived, is_bound, may_replicate_less;
};

void setup_write(struct setup *setup, const struct scenario *scenario,
                 const struct grid *grid, const struct provenance *provenance);
void setup_free(struct setup *setup);

/* Whether a summary of the variant would state the setting. */
bool is_mentioned(const struct settings *variant, enum setting setting);
/* With a list of rules, what only this variant's assume; or null. Free it. */
char *own_assumptions(const struct grid *grid, const struct settings *variant);

/* What a command found. It has a sweep, a run, sizings or a bound. */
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
