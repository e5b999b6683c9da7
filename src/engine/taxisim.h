/* libtaxisim: a discrete-event simulation engine. See taxisim(3). */
#ifndef TAXISIM_H
#define TAXISIM_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ts_sim ts_sim;
typedef struct ts_event ts_event;
typedef struct ts_resource ts_resource;
typedef struct ts_store ts_store;
typedef struct ts_level ts_level;

/* The body of a callback or of a process. */
typedef void ts_action(ts_sim *sim, void *arg);

/* Why a blocking call returned. */
typedef enum {
    TS_OK,
    TS_TIMEOUT,
    TS_INTERRUPTED, /* ts_cause() gives the cause */
    TS_PREEMPTED,   /* ts_cause() gives the resource that was taken away */
    TS_MISUSED      /* outside a process only; ts_error() says how */
} ts_wake;

/* Why ts_run() returned. */
typedef enum {
    TS_FINISHED, /* nothing is pending and every process has ended */
    TS_PAUSED,   /* by `until` or ts_stop(), with events still pending */
    TS_BLOCKED,  /* nothing is pending, but processes still wait */
    TS_FAILED    /* misuse or lack of memory; see ts_error() */
} ts_status;

/* A handle that stays safe after its process ends. All zeros names none. */
typedef struct {
    struct ts_task *task;
    uint64_t serial;
} ts_process;

/* Simulations. Events run in order of (time, rank, sequence). */
ts_sim *ts_new(size_t stack_size);
void ts_free(ts_sim *sim);
void ts_reset(ts_sim *sim);
double ts_now(const ts_sim *sim);
ts_status ts_run(ts_sim *sim, double until);
double ts_peek(ts_sim *sim);
ts_status ts_step(ts_sim *sim);
void ts_stop(ts_sim *sim);
void ts_abort(ts_sim *sim, const char *reason);
const char *ts_error(const ts_sim *sim);
size_t ts_process_count(const ts_sim *sim);
void ts_at(ts_sim *sim, double when, ts_action *action, void *arg);
void ts_at_light(ts_sim *sim, double when, int rank, ts_action *action,
                 void *arg);

/* Processes. A timeout of INFINITY waits for ever; 0 never blocks. */
ts_process ts_spawn(ts_sim *sim, double when, int rank, ts_action *action,
                    void *arg);
ts_process ts_self(const ts_sim *sim);
bool ts_alive(ts_process process);
ts_wake ts_hold(ts_sim *sim, double delay);
ts_wake ts_hold_until(ts_sim *sim, double when);
bool ts_reschedule(ts_process process, double when);
ts_wake ts_join(ts_sim *sim, ts_process process, double timeout);
bool ts_interrupt(ts_process process, void *cause);
void *ts_cause(const ts_sim *sim);
ts_process ts_interrupter(const ts_sim *sim);
bool ts_kill(ts_process process);
void ts_set_result(ts_sim *sim, void *result);
void *ts_result(ts_process process);
void ts_set_name(ts_process process, const char *name);
const char *ts_name(ts_process process);

/* A tracer is told of everything that runs. */
typedef enum {
    TS_PROCESS_STARTS,
    TS_PROCESS_RESUMES,
    TS_PROCESS_ENDS,
    TS_PROCESS_KILLED,
    TS_CALLBACK_RUNS,
    TS_EVENT_FIRES
} ts_happening;

typedef void ts_tracer(const ts_sim *sim, ts_happening what, ts_process who,
                       void *arg);
void ts_trace(ts_sim *sim, ts_tracer *tracer, void *arg);

/* Events can be scheduled again and again. */
#define TS_ANY_MAX 32
ts_event *ts_event_new(ts_sim *sim);
void ts_event_free(ts_event *event);
void ts_event_on(ts_event *event, ts_action *action, void *arg);
void ts_event_schedule(ts_event *event, double when);
void ts_event_latch(ts_event *event, double when, void *value);
void ts_event_cancel(ts_event *event);
bool ts_event_fired(const ts_event *event);
void *ts_event_value(const ts_event *event);
ts_wake ts_event_wait(ts_event *event, double timeout);
ts_wake ts_event_wait_any(ts_sim *sim, ts_event *const events[], size_t count,
                          size_t *first, double timeout);

/* Resources serve the lowest priority number first, then the longest wait. */
ts_resource *ts_resource_new(ts_sim *sim, size_t units);
ts_wake ts_resource_acquire(ts_resource *resource, double timeout);
ts_wake ts_resource_request(ts_resource *resource, int priority,
                            double timeout);
ts_wake ts_resource_preempt(ts_resource *resource, int priority,
                            double timeout);
void ts_resource_release(ts_resource *resource);
void ts_resource_release_units(ts_resource *resource, size_t units);
size_t ts_resource_held(const ts_resource *resource, ts_process process);
size_t ts_resource_in_use(const ts_resource *resource);
size_t ts_resource_waiting(const ts_resource *resource);

/* Stores pass pointers, first in, first out. */
ts_store *ts_store_new(ts_sim *sim, size_t capacity);
ts_wake ts_store_put(ts_store *store, void *item, double timeout);
ts_wake ts_store_get(ts_store *store, void **item, double timeout);
size_t ts_store_count(const ts_store *store);

/* Levels hold an amount of something continuous. */
ts_level *ts_level_new(ts_sim *sim, double capacity, double amount);
ts_wake ts_level_put(ts_level *level, double amount, double timeout);
ts_wake ts_level_get(ts_level *level, double amount, double timeout);
double ts_level_amount(const ts_level *level);

/* One thing to wait for. Set one of the first five fields, or only `test`. */
typedef struct {
    ts_event *event;
    ts_process process;
    ts_resource *resource;
    ts_store *store;
    ts_level *level;

    double priority; /* in the queue, and of an item put; lowest first */
    size_t units;    /* of a resource; 0 is taken for 1 */
    bool preempt;
    bool put; /* into a store or a level, rather than get */
    void *item;
    double amount;
    bool (*filter)(const void *item, void *arg);
    bool (*test)(const ts_sim *sim, void *arg);
    void *arg;

    bool met; /* set by the wait */
} ts_want;

ts_wake ts_wait_any(ts_sim *sim, ts_want wants[], size_t count, double timeout);
ts_wake ts_wait_all(ts_sim *sim, ts_want wants[], size_t count, double timeout);

/* Random streams: each (seed, stream) pair gives an independent one. */
typedef struct {
    uint64_t state[4];
} ts_rng;

void ts_rng_seed(ts_rng *rng, uint64_t seed, uint64_t stream);
uint64_t ts_bits(ts_rng *rng);
uint64_t ts_below(ts_rng *rng, uint64_t bound);
size_t ts_discrete(ts_rng *rng, const double weights[], size_t count);
uint64_t ts_poisson(ts_rng *rng, double mean);
double ts_uniform(ts_rng *rng);
double ts_exponential(ts_rng *rng, double mean);
double ts_normal(ts_rng *rng, double mean, double deviation);
double ts_lognormal(ts_rng *rng, double log_mean, double log_deviation);
double ts_gamma(ts_rng *rng, double shape, double scale);
double ts_weibull(ts_rng *rng, double shape, double scale);
double ts_triangular(ts_rng *rng, double low, double mode, double high);
double ts_beta(ts_rng *rng, double alpha, double beta);
double ts_pareto(ts_rng *rng, double shape, double least);
double ts_empirical(ts_rng *rng, const double sorted[], size_t count);
uint64_t ts_binomial(ts_rng *rng, uint64_t trials, double chance);
uint64_t ts_geometric(ts_rng *rng, double chance);

/* A tally summarises observations. Start it as {0}, and read its fields. */
typedef struct {
    uint64_t count;
    double weight, mean, min, max;
    double squares; /* of the deviations from the mean */
    bool timed;     /* weighted by time, by a gauge */
} ts_tally;

void ts_tally_add(ts_tally *tally, double value);
void ts_tally_merge(ts_tally *tally, const ts_tally *other);
double ts_tally_variance(const ts_tally *tally);

/* The bounds are NaN for one observation, and the mean too for none. */
typedef struct {
    double mean, low, high;
} ts_interval;

ts_interval ts_tally_interval(const ts_tally *tally, double confidence);

/* A gauge summarises a value weighted by how long it held. Start it as {0}. */
typedef struct {
    ts_tally past;
    double value, since;
} ts_gauge;

void ts_gauge_set(ts_gauge *gauge, double now, double value);
ts_tally ts_gauge_tally(const ts_gauge *gauge, double now);

/* What a resource has seen since ts_resource_measure(). */
typedef struct {
    double utilisation;
    ts_tally in_use, waiting; /* over time */
    ts_tally waits;           /* of the requests that were granted */
} ts_usage;

void ts_resource_measure(ts_resource *resource);
ts_usage ts_resource_usage(const ts_resource *resource);

/* A sample keeps every observation. Start it as {0}. */
typedef struct {
    struct ts_observation *observations;
    size_t count, capacity;
    bool sorted;
} ts_sample;

bool ts_sample_add(ts_sample *sample, double value, double weight);
bool ts_sample_merge(ts_sample *sample, const ts_sample *other);
double ts_sample_quantile(ts_sample *sample, double share);
void ts_sample_histogram(const ts_sample *sample, const double edges[],
                         size_t count, double weights[]);
void ts_sample_free(ts_sample *sample);

/* Replications of a model, spread over threads. */
typedef struct {
    double (*trial)(ts_sim *sim, size_t index, void *arg);
    void *arg;
    size_t count;
    size_t threads, stack_size; /* 0 takes the default */

    ts_tally tally;       /* of what the trials returned */
    ts_interval interval; /* at 95% */
    char error[256];
} ts_study;

bool ts_replicate(ts_study *study);

#ifdef __cplusplus
}
#endif

#endif
