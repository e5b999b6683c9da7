#include "config.h"

#include "study/petrol.h"

#include "base/memory.h"
#include "study/line.h"

#include <stdlib.h>

/* Past this many times the fleet on petrol, it is not taxis that are short. */
enum { MOST_TIMES_PETROL = 2, FEW_TAXIS = 20 };

#define LOWEST_START 0.15 /* of the way from --charge-at to --charge-to */
/* Of the riders. A fleet that has gone flat ends no lower, but is no use. */
#define MOST_GIVEN_UP 0.1
#define LIKELY_TIMES_PETROL 1.05
enum { TAXIS_TO_MEASURE = 2000 }; /* in all the runs that judge one start */

static bool is_same_on_petrol(const struct settings *a,
                              const struct settings *b)
{
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        if (setting != SETTING_TAXIS && !setting_kinds[setting].is_electric &&
            !isnan(a->values[setting]) &&
            a->values[setting] != b->values[setting])
            return false;
    return true;
}

struct settings with_no_batteries(struct settings variant)
{
    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        if (setting_kinds[setting].is_electric)
            variant.values[setting] = NAN;
    return variant;
}

/* NaN if the target is out of reach. */
static double size_on_petrol(const struct study *study,
                             const struct sizing_task *electric)
{
    struct sizing_task task = *electric;
    struct sizing sizing;

    task.variant = with_no_batteries(task.variant);
    task.watchers = (struct watchers){0};
    task.wants_no_ranges = true;
    sizing_perform(&sizing, study, &task);

    const double taxis = sizing.reached ? (double)sizing.final.taxis : NAN;
    sizing_free(&sizing);
    return taxis;
}

/* What comes of a starting charge. */
struct ending {
    double drop; /* at most, likely, as a share of what the batteries hold */
    double served_share;
};

/* With few taxis, one charge more or less shows, so they need more runs. */
static struct ending ending_of(const struct study *study,
                               const struct settings *variant,
                               size_t replications)
{
    const double taxis = variant->values[SETTING_TAXIS];
    const double capacity = taxis * variant->values[SETTING_BATTERY];
    const size_t most = replications > 2 ? replications : 2;
    const size_t count =
        (size_t)clamp(TAXIS_TO_MEASURE / taxis, 2, (double)most);
    struct run *runs = allocate(count, sizeof *runs);
    ts_tally drops = {0};
    ts_tally served = {0};

    for (size_t i = 0; i < count; i++)
        runs[i] = run_of(variant, study->seed, i);
    study_perform(study, runs, count);
    for (size_t i = 0; i < count; i++) {
        const double *metrics = runs[i].result.metrics;

        observe(&drops, metrics[METRIC_ENERGY_BORROWED] / capacity);
        observe(&served, metrics[METRIC_SERVED_SHARE]);
    }
    free(runs);
    return (struct ending){drops.mean + sqrt(ts_tally_variance(&drops)) *
                                            margin_of_mean(most),
                           served.mean};
}

/*
 * A day that ends just after its peak ends low, however many taxis there are,
 * and the next would start there. Lowers the start to one that a fleet of this
 * size ends above. False, with no change, if it does already or none will do.
 */
static bool lower_start(const struct study *study, struct sizing_task *task,
                        double taxis)
{
    /* The end often sinks with the start, so each step goes further below. */
    static const double margins[] = {0.005, 0.02, 0.08, INFINITY};
    struct settings variant = task->variant;
    const double lowest =
        floor(100 * charge_along(&variant, LOWEST_START)) / 100;
    double *start = &variant.values[SETTING_START_CHARGE];
    double least_served = 0;

    variant.values[SETTING_TAXIS] = smaller(taxis, MOST_TAXIS);
    for (size_t steps = 0;; steps++) {
        const struct ending ending =
            ending_of(study, &variant, task->replications);
        const double end = start_charge_of(&variant) - ending.drop;

        if (ending.served_share < least_served || end < lowest)
            return false;
        if (!(ending.drop > 0)) {
            task->variant.values[SETTING_START_CHARGE] = *start;
            return steps > 0;
        }
        if (steps == COUNT_OF(margins))
            return false;
        least_served =
            larger(ending.served_share - MOST_GIVEN_UP, least_served);
        *start = larger(floor(100 * (end - margins[steps])) / 100, lowest);
    }
}

/* If only a loan rules out a smaller fleet, a lower start may let it pass. */
static void retry_lower(struct sizing *sizing, const struct study *study,
                        struct sizing_task task)
{
    const uint32_t on_loan = fewest_on_loan(sizing);
    struct sizing retry;

    if (on_loan == 0 || !lower_start(study, &task, on_loan))
        return;
    sizing_perform(&retry, study, &task);
    if (retry.reached &&
        (!sizing->reached || retry.final.taxis < sizing->final.taxis)) {
        sizing_free(sizing);
        *sizing = retry;
    } else {
        sizing_free(&retry);
    }
}

static void size_electric(struct sizing *sizing, const struct study *study,
                          struct sizing_task task, double on_petrol)
{
    const bool chooses_start =
        !isnan(on_petrol) && isnan(task.variant.values[SETTING_START_CHARGE]);
    const struct observer *observers = task.watchers.observers;

    task.watchers.observers = NULL; /* until it is known which run they see */
    if (!isnan(on_petrol))
        task.most_taxis = (uint32_t)smaller(
            MOST_TIMES_PETROL * on_petrol + task.variant.values[SETTING_PLUGS] +
                FEW_TAXIS,
            MOST_TAXIS);
    if (chooses_start)
        lower_start(study, &task, ceil(LIKELY_TIMES_PETROL * on_petrol));
    sizing_perform(sizing, study, &task);
    if (chooses_start)
        retry_lower(sizing, study, task);
    show_run(study, &sizing->detail.variant, observers);
    sizing->on_petrol = on_petrol;
}

bool size_beside_petrol(struct sizing sizings[], size_t index,
                        const struct study *study,
                        const struct sizing_task *task)
{
    size_t like = 0;

    if (!is_electric(&task->variant))
        return sizing_perform(&sizings[index], study, task);
    while (like < index &&
           !is_same_on_petrol(&task->variant, &sizings[like].detail.variant))
        like++;
    size_electric(&sizings[index], study, *task,
                  like < index ? sizings[like].on_petrol
                               : size_on_petrol(study, task));
    return !has_failed(study->failure);
}
