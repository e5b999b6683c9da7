/* Sets a run up, feeds it requests, and takes it down. */
#include "config.h"

#include "fleet/fleet.h"

#include "base/memory.h"
#include "base/order.h"

#include <assert.h>
#include <stdlib.h>

enum { FEWEST_EARLY_REQUESTS = 200 };

/* A taxi's start does not depend on the fleet's size, so sizes compare well. */
static struct shift shift_of(const struct fleet *fleet, uint32_t index,
                             size_t early_requests)
{
    const struct scenario *scenario = fleet->scenario;
    ts_rng rng;

    if (scenario->roster)
        return scenario->roster->shifts[index];
    ts_rng_seed(&rng, fleet->settings.seed, stream_of(DRAW_START, index, 0));

    const size_t trip =
        scenario->period.first_replayed + ts_below(&rng, early_requests);
    return (struct shift){scenario->demand->trips[trip].origin,
                          scenario->period.start, INFINITY, NOT_GIVEN,
                          NOT_GIVEN};
}

static void hire_taxis(struct fleet *fleet)
{
    const struct scenario *scenario = fleet->scenario;
    const struct travel *travel = &fleet->travel;
    const double earliest = smaller(scenario->period.start, FIRST_MIDNIGHT);
    const size_t first = scenario->period.first_replayed;
    const size_t first_hour =
        demand_find(scenario->demand,
                    scenario->demand->trips[first].time + HOUR) -
        first;
    const size_t early =
        (size_t)smaller(larger((double)first_hour, FEWEST_EARLY_REQUESTS),
                        (double)(scenario->period.end - first));

    for (uint32_t i = 0; i < fleet->taxi_count; i++) {
        const struct shift shift = shift_of(fleet, i, early);
        const struct stream stream = {fleet->settings.seed,
                                      stream_of(DRAW_STAND, i, 0)};
        struct taxi *taxi = &fleet->taxis[i];

        *taxi = (struct taxi){
            .fleet = fleet,
            .index = i,
            .key = i,
            .state = TAXI_OFF,
            .spot = travel->model->locate(travel, shift.place, stream),
            .room = room_in(&fleet->arrivals.due.rooms, i),
            .shift_end = shift.end,
            .booking = NO_INDEX,
        };
        fleet->has_restrictions |=
            taxi->room.passengers < fleet->arrivals.due.rooms.largest ||
            taxi->room.passengers == 0 ||
            (taxi->room.wheelchairs == 0 &&
             scenario->demand->wheelchairs.count > 0);
        taxi->process = ts_spawn(fleet->sim, larger(shift.start, earliest),
                                 (int)i, taxi_life, taxi);
    }
}

static void start_rules(struct fleet *fleet, const struct policy *policy)
{
    for (size_t i = 0; i < policy->count; i++) {
        const struct rule *rule = policy->rules[i];

        if (rule->on_booking && fleet->scenario->demand->longest_notice == 0)
            continue;
        fleet->rules[fleet->rule_count++] =
            (struct active_rule){rule, NULL, fleet};
        fleet->ranks_by_idle_time |= rule->ranks_by_idle_time;
        fleet->shares_rides |= rule->shares_rides;
        if (rule->begin)
            fleet->rules[fleet->rule_count - 1].state = rule->begin(fleet);
    }
}

static void stretch_empty_drives(struct travel *travel, double factor)
{
    travel->usual_speed /= factor;
    for (size_t hour = 0; hour < HOURS_A_DAY; hour++)
        travel->speeds[hour] /= factor;
}

static void begin(struct fleet *fleet, const struct run *run,
                  struct service groups[])
{
    fleet->travel = fleet->ride_travel;
    stretch_empty_drives(&fleet->travel,
                         fleet->settings.values[SETTING_EMPTY_TIME]);
    arrivals_begin(fleet);
    fleet->ledger =
        ledger_open(fleet->scenario, fleet->taxi_count, groups, run->observers);
    fleet->taxis = allocate(fleet->taxi_count, sizeof *fleet->taxis);
    available_init(fleet);
    riders_init(fleet);
    hire_taxis(fleet);
    start_rules(fleet, &run->policy);
    assert(fleet->models_rides || !fleet->shares_rides);
}

static struct result finish(struct fleet *fleet)
{
    /* Nothing more can happen, so whoever still waits is lost. */
    while (waiting_count(fleet) > 0)
        rider_leave(fleet, waiting_oldest(fleet), NULL);
    for (size_t i = 0; i < fleet->rule_count; i++)
        if (fleet->rules[i].rule->end)
            fleet->rules[i].rule->end(fleet->rules[i].state);
    for (uint32_t i = 0; i < fleet->taxi_count; i++)
        free(fleet->taxis[i].plan.stops);
    riders_free(fleet);
    available_free(fleet);
    arrivals_end(fleet);
    free(fleet->proposal.stops);
    free(fleet->taxis);
    ts_reset(fleet->sim);
    return ledger_close(&fleet->ledger, fleet->settings.values[SETTING_SHARE]);
}

bool simulate(ts_sim *sim, const struct scenario *scenario, struct run *run,
              struct failure *failure)
{
    struct fleet fleet = {
        .sim = sim,
        .scenario = scenario,
        .settings = run->settings,
        .ride_travel = travel_for(scenario, &run->settings),
        .models_rides = run->settings.values[SETTING_RIDES] == RIDES_MODELLED,
        .taxi_count = (uint32_t)run->settings.values[SETTING_TAXIS],
    };
    struct service *groups =
        run->groups
            ? run->groups
            : allocate(scenario->grouping.first[GROUP_KINDS], sizeof *groups);

    begin(&fleet, run, groups);

    const bool ok = ts_run(sim, INFINITY) != TS_FAILED ||
                    FAIL(failure, "%s", ts_error(sim));
    run->result = finish(&fleet);
    assert(!ok ||
           run->result.metrics[METRIC_REQUESTS] == fleet.ledger.requests);
    if (!run->groups)
        free(groups);
    return ok;
}
