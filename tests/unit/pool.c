/* Each choice of the pooling rule, against trying every insertion in full. */
#include "world.h"

#include "policy/insertion.h"
#include "policy/rules.h"

#include <string.h>

enum { LONGEST_PLAN = 64 };

struct route {
    struct stop stops[LONGEST_PLAN];
    uint32_t count;
};

static struct route route_of(const struct taxi *taxi)
{
    struct route route = {.count = 0};

    for (uint32_t i = taxi->plan.next; i < taxi->plan.count; i++)
        route.stops[route.count++] = taxi->plan.stops[i];
    return route;
}

static void insert(struct route *route, uint32_t at, struct stop stop)
{
    if (route->count >= LONGEST_PLAN) /* ck_assert would log every pass */
        ck_abort_msg("a plan has %u stops", route->count);
    memmove(&route->stops[at + 1], &route->stops[at],
            (route->count++ - at) * sizeof stop);
    route->stops[at] = stop;
}

static bool is_late(const struct fleet *fleet, const struct rider *rider,
                    double picked_up, double now)
{
    const double *values = fleet_settings(fleet)->values;
    const double alone =
        values[SETTING_BOARDING] +
        fleet_drive(fleet, &rider->request.origin, &rider->request.dest)
            .seconds;

    return now - picked_up - alone > values[SETTING_MAX_DETOUR] + 1e-6 ||
           now - rider->request.time - alone > values[SETTING_MAX_DELAY] + 1e-6;
}

/* Drives it stop by stop. Infinite if it breaks a limit. */
static double cost_of(struct fleet *fleet, const struct taxi *taxi,
                      const struct route *route, bool keeps_course)
{
    const struct position start = fleet_position(fleet, taxi->index);
    double picked_up[LONGEST_PLAN] = {0};
    double now = fleet_now(fleet);
    double cost = 0;
    int aboard = taxi->aboard.passengers;

    for (uint32_t i = 0; i < route->count; i++) {
        const struct stop *stop = &route->stops[i];
        const struct rider *rider = &fleet_riders(fleet)[stop->rider];
        double drive =
            fleet_drive(fleet, i > 0 ? &stop[-1].at : &start.spot, &stop->at)
                .seconds;
        double since = rider->picked_up;

        if (i == 0)
            drive = keeps_course ? taxi->leg.end - now : start.delay + drive;
        now += drive;
        cost += drive;
        if (stop->kind == STOP_PICKUP) {
            if (now > rider->request.deadline + 1e-9 ||
                ++aboard > taxi->room.passengers)
                return INFINITY;
            picked_up[i] = now;
            now += fleet_settings(fleet)->values[SETTING_BOARDING];
            continue;
        }
        for (uint32_t j = 0; j < i; j++)
            if (route->stops[j].rider == stop->rider)
                since = picked_up[j];
        if (isinf(now) || is_late(fleet, rider, since, now))
            return INFINITY;
        aboard--;
        cost += RIDER_WEIGHT * now;
    }
    return cost;
}

static double least_added(struct fleet *fleet, const struct taxi *taxi,
                          uint32_t rider)
{
    const struct request *request = &fleet_riders(fleet)[rider].request;
    const struct route old = route_of(taxi);
    double least = INFINITY;

    if (taxi->state == TAXI_OFF || fleet_now(fleet) >= taxi->shift_end ||
        old.count >= 2U * MOST_RIDERS_A_SEAT * taxi->room.passengers)
        return INFINITY;
    for (uint32_t up = 0; up <= old.count; up++)
        for (uint32_t off = up + 1; off <= old.count + 1; off++) {
            struct route route = old;

            insert(&route, up,
                   (struct stop){.kind = STOP_PICKUP,
                                 .rider = rider,
                                 .at = request->origin});
            insert(&route, off,
                   (struct stop){.kind = STOP_DROPOFF,
                                 .rider = rider,
                                 .at = request->dest});
            least = fmin(least, cost_of(fleet, taxi, &route, up > 0));
        }
    return least - cost_of(fleet, taxi, &old, true);
}

static double fleet_cost(struct fleet *fleet)
{
    double cost = 0;

    for (size_t i = 0; i < (size_t)fleet_settings(fleet)->values[SETTING_TAXIS];
         i++) {
        const struct taxi *taxi = &fleet_taxis(fleet)[i];

        if (has_stops(taxi)) {
            const struct route route = route_of(taxi);

            cost += cost_of(fleet, taxi, &route, true);
        }
    }
    return cost;
}

static void check_choice(struct fleet *fleet, void *state, uint32_t rider)
{
    const double before = fleet_cost(fleet);
    double least = INFINITY;

    for (size_t i = 0; i < (size_t)fleet_settings(fleet)->values[SETTING_TAXIS];
         i++)
        least = fmin(least, least_added(fleet, &fleet_taxis(fleet)[i], rider));
    pool_rule.on_request(fleet, state, rider);
    ck_assert(isfinite(before));
    ck_assert(isfinite(least) ==
              (fleet_riders(fleet)[rider].state == RIDER_ASSIGNED));
    if (isfinite(least))
        ck_assert_double_eq_tol(fleet_cost(fleet) - before, least, 1e-4);
}

START_TEST(a_rider_joins_the_plan_where_that_costs_least)
{
    struct rule checked = pool_rule;
    struct run run = {.policy = {{&checked}, 1}};
    struct world *world = random_world(_i % 3 == 0 ? GRID_WORLD : ROAD_WORLD,
                                       (uint64_t)_i, &run.settings);
    double *values = run.settings.values;

    checked.on_request = check_choice;
    values[SETTING_RIDES] = RIDES_MODELLED;
    values[SETTING_SEATS] = 1 + _i % 5 % 3;
    values[SETTING_MAX_DETOUR] = _i % 7 < 3 ? 100 : INFINITY;
    values[SETTING_MAX_DELAY] = _i % 7 % 2 ? 400 : INFINITY;

    struct recording recording = world_run_with(world, run, false);
    ck_assert_uint_eq(recording.outcome_count, world->demand.count);
    recording_free(&recording);
    world_free(world);
}
END_TEST

void add_pool_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_rider_joins_the_plan_where_that_costs_least, 0,
                        48);
}
