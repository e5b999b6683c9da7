#include "config.h"

#include "study/petrol.h"

/* Past this many times the fleet on petrol, it is not taxis that are short. */
enum { MOST_TIMES_PETROL = 2, FEW_TAXIS = 20 };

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

    const bool ok = sizing_perform(&sizings[index], study, &electric);
    sizings[index].on_petrol = on_petrol;
    return ok;
}
