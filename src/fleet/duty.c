#include "config.h"

#include "fleet/duty.h"

#include "base/minheap.h"

#include <stdlib.h>

struct duty duty_after(const struct shift *shift, const struct period *period,
                       double time)
{
    if (!is_daily(shift))
        return shift->end > time ? (struct duty){shift->start, shift->end}
                                 : (struct duty){INFINITY, INFINITY};

    double midnight = midnight_before(time) - DAY;
    while (midnight + shift->end <= time ||
           !(shift->weekdays >> weekday_at(period, midnight) & 1))
        midnight += DAY;
    return (struct duty){midnight + shift->start, midnight + shift->end};
}

uint32_t most_on_duty(const struct roster *roster, const struct period *period)
{
    struct minheap starts = {0}; /* each taxi's next, with its index */
    struct minheap ends = {0};
    size_t most = 0;

    for (size_t i = 0; i < roster->count; i++) {
        const struct shift *shift = &roster->shifts[i];

        minheap_push(&starts,
                     is_daily(shift)
                         ? duty_after(shift, period, period_opens(period)).start
                         : shift->start,
                     i);
    }
    while (starts.count > 0) {
        const struct keyed next = minheap_pop(&starts);
        const struct shift *shift = &roster->shifts[next.value];
        const double end = is_daily(shift)
                               ? next.key + (shift->end - shift->start)
                               : shift->end;

        if (is_daily(shift)) {
            if (next.key > period_closes(period))
                continue;
            minheap_push(&starts, duty_after(shift, period, end).start,
                         next.value);
        }
        minheap_push(&ends, end, 0);
        while (ends.count > 0 && ends.items[0].key <= next.key)
            minheap_pop(&ends);
        if (ends.count > most)
            most = ends.count;
    }
    free(starts.items);
    free(ends.items);
    return (uint32_t)most;
}

bool has_shifts_that_end(const struct roster *roster)
{
    for (size_t i = 0; i < roster->count; i++)
        if (isfinite(roster->shifts[i].end))
            return true;
    return false;
}
