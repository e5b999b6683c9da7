#include "config.h"

#include "study/petrol.h"

#include "base/memory.h"

/* Past this many times the fleet on petrol, it is not taxis that are short. */
enum { MOST_TIMES_PETROL = 2, FEW_TAXIS = 20 };
enum { MOST_STARTS = 4 }; /* that are tried */
#define LOWEST_START 0.15 /* of the way from --charge-at to --charge-to */
#define LIKELY_TIMES_PETROL 1.05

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

/* NaN if the target is out of reach. */
static double size_on_petrol(const struct study *study,
                             const struct sizing_task *electric)
{
    struct sizing_task task = *electric;
    struct sizing sizing;

    for (enum setting setting = 0; setting < SETTING_COUNT; setting++)
        if (setting_kinds[setting].is_electric)
            task.variant.values[setting] = NAN;
    task.watchers = (struct watchers){0};
    task.wants_no_ranges = true;
    sizing_perform(&sizing, study, &task);

    const double taxis = sizing.reached ? (double)sizing.final.taxis : NAN;
    sizing_free(&sizing);
    return taxis;
}

/* As a share of what the batteries can hold; below 0 for a gain. */
static double drop_in_charge(const struct study *study,
                             const struct settings *variant)
{
    const double capacity =
        variant->values[SETTING_TAXIS] * variant->values[SETTING_BATTERY];
    struct run runs[] = {run_of(variant, study->seed, 0),
                         run_of(variant, study->seed, 1)};

    study_perform(study, runs, COUNT_OF(runs));
    return (runs[0].result.metrics[METRIC_ENERGY_BORROWED] +
            runs[1].result.metrics[METRIC_ENERGY_BORROWED]) /
           2 / capacity;
}

/*
 * A day that ends just after its peak ends low, however many taxis there are,
 * and the next would start there. Gives a start that the period ends above, or
 * NaN if the usual one will do or none does.
 */
static double lasting_start(const struct study *study, struct settings variant,
                            double taxis)
{
    double *start = &variant.values[SETTING_START_CHARGE];
    double next = charge_along(&variant, STARTING_SPAN / 2);

    variant.values[SETTING_TAXIS] = taxis;
    for (int i = 0;
         i < MOST_STARTS && next >= charge_along(&variant, LOWEST_START); i++) {
        const double drop = drop_in_charge(study, &variant);

        if (!(drop > 0))
            return *start;
        next = floor(100 * (next - drop) - 0.5) / 100;
        *start = next;
    }
    return NAN;
}

bool size_beside_petrol(struct sizing sizings[], size_t index,
                        const struct study *study,
                        const struct sizing_task *task)
{
    struct sizing_task electric = *task;
    size_t like = 0;

    if (!is_electric(&task->variant))
        return sizing_perform(&sizings[index], study, task);
    while (like < index &&
           !is_same_on_petrol(&task->variant, &sizings[like].detail.variant))
        like++;

    const double on_petrol =
        like < index ? sizings[like].on_petrol : size_on_petrol(study, task);
    if (!isnan(on_petrol))
        electric.most_taxis = (uint32_t)smaller(
            MOST_TIMES_PETROL * on_petrol +
                task->variant.values[SETTING_PLUGS] + FEW_TAXIS,
            MOST_TAXIS);
    if (!isnan(on_petrol) && isnan(task->variant.values[SETTING_START_CHARGE]))
        electric.variant.values[SETTING_START_CHARGE] = lasting_start(
            study, task->variant,
            smaller(ceil(LIKELY_TIMES_PETROL * on_petrol), MOST_TAXIS));

    const bool ok = sizing_perform(&sizings[index], study, &electric);
    sizings[index].on_petrol = on_petrol;
    return ok;
}
