/* The search for the daily shifts that meet a target in the fewest hours. */
#ifndef STUDY_SHIFTS_H
#define STUDY_SHIFTS_H

#include "study/cover.h"
#include "study/sizing.h"

struct shift_plan {
    struct sizing flat; /* the fleet that holds with no shifts */
    /* The rest is of the last plan tried, and is empty if `flat` fell short. */
    bool reached;
    struct timetable timetable;
    unsigned weekdays;        /* that it serves, a bit each from Sunday */
    struct scenario scenario; /* with a roster for each replication */
    struct roster *rosters;   /* which differ in where the shifts start */
    size_t chosen;            /* the one that also passed by itself */
    struct trial final;
    struct detail detail;
    size_t plans_tried;
};

/* `plan->timetable` gives the lengths allowed, and the rest is zero. */
bool shifts_perform(struct shift_plan *plan, const struct study *study,
                    const struct sizing_task *task);
void shift_plan_free(struct shift_plan *plan);

/* The hours of the day that have requests, which the flat fleet must work. */
unsigned open_hours(const struct shift_plan *plan);

static inline double flat_hours_a_day(const struct shift_plan *plan)
{
    return (double)plan->flat.final.taxis * open_hours(plan);
}

/* As a share of those. Long shifts for a short day make it negative. */
static inline double plan_saving(const struct shift_plan *plan)
{
    return 1 - hours_a_day(&plan->timetable) / flat_hours_a_day(plan);
}

#endif
