/* The checks on a plan, seen by a rule that proposes what no real one would. */
#include "world.h"

/* clang-format off */
#define UP(id) {.kind = STOP_PICKUP, .rider = (id)}
#define OFF(id) {.kind = STOP_DROPOFF, .rider = (id)}
#define STAND {.kind = STOP_STAND, .at.point = {0, 50}}

/* Riders 0 and 1 are 10 s and 20 s from taxi 0. Taxi 1 is not yet on duty. */
static const struct proposal {
    uint32_t taxi, count;
    struct stop stops[4];
    double patience;
    enum refusal refusal;
    double waits[2];
} proposals[] = {
    {0, 2, {UP(1), OFF(1)}, 20, ACCEPTED, {NAN, 20}},
    {0, 4, {UP(0), OFF(0), UP(1), OFF(1)}, INFINITY, NO_SEAT, {NAN, NAN}},
    {0, 1, {STAND}, 20, ACCEPTED, {NAN, NAN}},
    {0, 2, {UP(1), OFF(1)}, 19.5, TOO_LATE, {NAN, NAN}},

    {0, 4, {UP(0), UP(1), OFF(0), OFF(1)}, INFINITY, NO_SEAT, {NAN, NAN}},
    {0, 4, {UP(0), OFF(0), UP(0), OFF(0)}, INFINITY, STOPS_OUT_OF_ORDER,
     {NAN, NAN}},
    {0, 2, {UP(2), OFF(2)}, INFINITY, RIDER_NOT_WAITING, {NAN, NAN}},
    {0, 2, {OFF(0), UP(0)}, INFINITY, STOPS_OUT_OF_ORDER, {NAN, NAN}},
    {0, 2, {UP(0), OFF(1)}, INFINITY, STOPS_OUT_OF_ORDER, {NAN, NAN}},
    {0, 1, {UP(0)}, INFINITY, STOPS_OUT_OF_ORDER, {NAN, NAN}},
    {0, 3, {STAND, UP(0), OFF(0)}, INFINITY, STOPS_OUT_OF_ORDER, {NAN, NAN}},
    {0, 0, {STAND}, INFINITY, STOPS_OUT_OF_ORDER, {NAN, NAN}},
    {1, 2, {UP(0), OFF(0)}, INFINITY, TAXI_NOT_AVAILABLE, {NAN, NAN}},
    {2, 2, {UP(0), OFF(0)}, INFINITY, TAXI_NOT_AVAILABLE, {NAN, NAN}},
};
/* clang-format on */

/* The seed names the proposal. */
static void propose(struct fleet *fleet, void *state, uint32_t rider)
{
    const struct proposal *proposal = &proposals[fleet_settings(fleet)->seed];
    const struct stop other[] = {UP(0), OFF(0)};

    (void)state;
    if (rider == 0)
        return;
    ck_assert_int_eq(
        fleet_assign(fleet, proposal->taxi, proposal->stops, proposal->count),
        proposal->refusal);
    if (fleet_taxis(fleet)[0].state == TAXI_PICKUP)
        ck_assert_int_eq(fleet_assign(fleet, 0, other, 2), TAXI_NOT_AVAILABLE);
}

static void check_secrecy(struct fleet *fleet, void *state,
                          const struct taxi *taxi, enum taxi_state before)
{
    (void)fleet;
    (void)state;
    (void)before;
    ck_assert(taxi->state != TAXI_OCCUPIED || isinf(taxi->leg.end));
}

START_TEST(a_plan_is_carried_out_or_refused_whole)
{
    static const struct rule proposer = {.on_request = propose,
                                         .on_change = check_secrecy};
    const struct proposal *proposal = &proposals[_i];
    struct run run = {.settings = plain_settings(2, proposal->patience, 0),
                      .policy = {{&proposer}, 1}};
    struct world *world = world_new();

    fputs("request_time,duration,origin_x,origin_y,dest_x,dest_y\n"
          "0,70,100,0,1000,0\n"
          "0,70,200,0,0,0\n",
          world->trips);
    fputs("x,y,shift_start\n0,0,\n0,0,5\n", world->fleet);
    ck_assert(world_load(world));
    run.settings.values[SETTING_SPEED] = 10;
    run.settings.seed = (uint64_t)_i;

    struct recording recording = world_run_with(world, run, true);
    ck_assert_uint_eq(recording.outcome_count, 2);
    for (size_t i = 0; i < 2; i++)
        if (isnan(proposal->waits[i]))
            ck_assert_uint_eq(recording.outcomes[i].taxi, 0);
        else
            ck_assert_double_eq(recording.outcomes[i].wait, proposal->waits[i]);
    /* With no plan, the two taxis only come on duty. */
    ck_assert((recording.change_count == 2) == (proposal->refusal != ACCEPTED));
    recording_free(&recording);
    world_free(world);
}
END_TEST

void add_plans_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_plan_is_carried_out_or_refused_whole, 0,
                        CASES(proposals));
}
