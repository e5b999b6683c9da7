/* Brings a taxi on duty: when, and where. */
#include "config.h"

#include "fleet/electric.h"

#include "base/order.h"
#include "fleet/duty.h"

enum { WEEK = 7 * DAY };

static size_t count_early_requests(const struct period *period)
{
    const size_t first = period->first_replayed;
    const size_t first_hour =
        demand_find(period->demand, period->demand->trips[first].time + HOUR) -
        first;

    return (size_t)smaller(larger((double)first_hour, FEWEST_EARLY_REQUESTS),
                           (double)(period->end - first));
}

static bool share_a_factor(uint64_t a, uint64_t b)
{
    while (b > 0) {
        const uint64_t rest = a % b;

        a = b;
        b = rest;
    }
    return a > 1;
}

/* Steps of this size spread evenly over the items, and meet each one once. */
static uint64_t stride_over(uint64_t count)
{
    uint64_t stride = (uint64_t)(0.618 * (double)count);

    while (share_a_factor(stride, count))
        stride++;
    return stride;
}

/* A taxi's start does not depend on the fleet's size, so sizes compare well. */
struct shift shift_of(const struct fleet *fleet, uint32_t taxi)
{
    const struct period *period = &fleet->scenario->period;
    ts_rng rng;

    if (fleet->roster)
        return fleet->roster->shifts[taxi];
    ts_rng_seed(&rng, fleet->settings.seed, stream_of(DRAW_START, 0, 0));

    const uint64_t count = count_early_requests(period);
    const uint64_t place = ts_below(&rng, count) + taxi * stride_over(count);
    const size_t trip = period->first_replayed + (size_t)(place % count);
    struct shift shift = open_shift(period->demand->trips[trip].origin);
    shift.start = period->start;
    return shift;
}

static struct spot base_of(const struct taxi *taxi, const struct shift *shift)
{
    const struct travel *travel = &taxi->fleet->travel;
    const struct stream stream = {taxi->fleet->settings.seed,
                                  stream_of(DRAW_STAND, taxi->index, 0)};

    return travel->model->locate(travel, shift->place, stream);
}

/* Every daily shift comes round within a week. */
static double last_call(const struct fleet *fleet)
{
    return period_closes(&fleet->scenario->period) +
           smaller(patience_of(&fleet->settings), WEEK);
}

double prepare_first_shift(struct taxi *taxi, const struct shift *shift)
{
    const struct period *period = &taxi->fleet->scenario->period;

    taxi->spot = base_of(taxi, shift);
    if (!is_daily(shift)) {
        taxi->shift_end = shift->end;
        return larger(shift->start, smaller(period->start, FIRST_MIDNIGHT));
    }

    const struct duty duty = duty_after(shift, period, period->start);
    taxi->shift_end = duty.end;
    return larger(duty.start, period->start);
}

bool await_next_shift(struct taxi *taxi)
{
    struct fleet *fleet = taxi->fleet;
    const struct period *period = &fleet->scenario->period;
    const double now = ts_now(fleet->sim);

    if (!fleet->roster || !is_daily(&fleet->roster->shifts[taxi->index]))
        return false;

    const struct shift *shift = &fleet->roster->shifts[taxi->index];
    const struct duty duty = duty_after(shift, period, now);
    /* With no break between two shifts, it carries on from where it is. */
    const bool has_break = duty.start > now;
    if (has_break) {
        taxi->spot = base_of(taxi, shift);
        if (charges_off_duty(taxi))
            charge_off_duty(taxi, duty.start);
    }
    if (duty.start > last_call(fleet))
        return false;
    if (has_break)
        ts_hold_until(fleet->sim, duty.start);
    taxi->shift_end = duty.end;
    return ts_now(fleet->sim) <= period_closes(period) ||
           waiting_count(fleet) > 0;
}
