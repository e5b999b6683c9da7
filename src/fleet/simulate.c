/* Sets a run up, feeds it requests, and takes it down. */
#include "config.h"

#include "fleet/electric.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>

/* For a part of a party, which is cut to fit some taxi. */
static bool may_lack_room(const struct fleet *fleet, struct load room)
{
    const uint16_t *seats_with = fleet->arrivals.due.rooms.seats_with;

    if (room.passengers == 0 || room.passengers < seats_with[0])
        return true;
    return fleet->scenario->demand->wheelchairs.count > 0 &&
           (room.wheelchairs == 0 || (room.wheelchairs < MOST_PLACES &&
                                      seats_with[room.wheelchairs + 1] > 0));
}

static void hire_taxis(struct fleet *fleet)
{
    for (uint32_t i = 0; i < fleet->taxi_count; i++) {
        const struct shift shift = shift_of(fleet, i);
        struct taxi *taxi = &fleet->taxis[i];

        *taxi = (struct taxi){
            .fleet = fleet,
            .index = i,
            .key = i,
            .state = TAXI_OFF,
            .room = room_in(&fleet->arrivals.due.rooms, i),
            .booking = NO_INDEX,
        };
        fleet->has_restrictions |= may_lack_room(fleet, taxi->room);
        taxi->process = ts_spawn(fleet->sim, prepare_first_shift(taxi, &shift),
                                 (int)i, taxi_life, taxi);
    }
}

static void start_rules(struct fleet *fleet, const struct policy *policy)
{
    for (size_t i = 0; i < policy->count; i++) {
        const struct rule *rule = policy->rules[i];

        if (rule->on_booking && fleet->scenario->demand->longest_notice == 0)
            continue;
        if (rule->needs_batteries && !fleet->electric)
            continue;
        fleet->rules[fleet->rule_count++] =
            (struct active_rule){rule, NULL, fleet};
        fleet->ranks_by_idle_time |= rule->ranks_by_idle_time;
        fleet->shares_rides |= rule->shares_rides;
        if (rule->begin)
            fleet->rules[fleet->rule_count - 1].state = rule->begin(fleet);
    }
}

static void begin(struct fleet *fleet, const struct run *run,
                  struct service groups[])
{
    travel_open_memo(&fleet->ride_travel);
    fleet->travel = fleet->ride_travel;
    travel_stretch(&fleet->travel, fleet->settings.values[SETTING_EMPTY_TIME]);
    arrivals_begin(fleet);
    fleet->ledger =
        ledger_open(fleet->scenario, fleet->taxi_count, groups, run->observers);
    fleet->taxis = allocate(fleet->taxi_count, sizeof *fleet->taxis);
    available_init(fleet);
    riders_init(fleet);
    hire_taxis(fleet);
    if (is_electric(&fleet->settings))
        electric_begin(fleet);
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
    ts_reset(fleet->sim);

    struct result result = ledger_close(&fleet->ledger, &fleet->settings);
    if (fleet->electric)
        electric_end(fleet, result.metrics);
    free(fleet->taxis);
    travel_close_memo(&fleet->ride_travel);
    return result;
}

bool simulate(ts_sim *sim, const struct scenario *scenario, struct run *run,
              struct failure *failure)
{
    struct fleet fleet = {
        .sim = sim,
        .failure = failure,
        .scenario = scenario,
        .settings = run->settings,
        .ride_travel = travel_for(scenario, &run->settings),
        .models_rides = run->settings.values[SETTING_RIDES] == RIDES_MODELLED,
        .roster = roster_for(scenario, &run->settings),
        .taxi_count = count_vehicles(scenario, &run->settings),
    };
    struct service *groups =
        run->groups
            ? run->groups
            : allocate(scenario->grouping.first[GROUP_KINDS], sizeof *groups);

    /* Rules keep a record for every vehicle, on duty or not. */
    fleet.settings.values[SETTING_TAXIS] = fleet.taxi_count;
    begin(&fleet, run, groups);
    if (!has_failed(failure) && ts_run(sim, INFINITY) == TS_FAILED)
        record_failure(failure, "%s", ts_error(sim));
    run->result = finish(&fleet);

    const bool ok = !has_failed(failure);
    assert(!ok ||
           run->result.metrics[METRIC_REQUESTS] == fleet.ledger.requests);
    if (!run->groups)
        free(groups);
    return ok;
}
